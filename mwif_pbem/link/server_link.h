#pragma once

#include <variant>

#include "common/journal/checked_event.h"
#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/folder/own_requests.h"
#include "mwif_pbem/link/server_queries.h"

namespace mwif {

/// A folder's dealings with its dice server, which it trusts in nothing. It refers to the folder
/// and the news, which must outlive it.
class Link {
 public:
  /// It follows the game from server to server, unless it is given `another`.
  Link(Folder& folder, News& news, std::optional<ServerPin> another = {});

  /// Brings the journal up to date, and heals a server that has less of it.
  void catch_up();

  /// Only reads what `another` server has of the game, if it has any.
  void look_ahead();

  /// The sides for which a restored server was waiting, at the last `catch_up`.
  [[nodiscard]] const Strings& unheard() const { return unheard_; }

  /// Once the game is over, brings every opening that the server has kept back.
  void collect_release();

  /// Stores a request. From here on it is this or nothing: `settle` repeats the same bytes.
  void stage(const wire::Submission& submission);

  /// Sends the stored request, if there is one, until it has a receipt or a refusal that this
  /// player's own rules agree with. Returns its event, or throws that refusal.
  std::optional<Event> settle();

  /// The same for a change, which reveals nothing. So it is not stored, and does not wait for a
  /// stored request: that may be the very thing to be cured.
  Event submit(const wire::Submission& submission);

 private:
  [[nodiscard]] const ServerPin& server() const;
  [[nodiscard]] HttpClient& http();
  [[nodiscard]] wire::Reply ask_for_journal(Serial from);
  wire::Page read_page(const wire::Reply& reply);
  [[nodiscard]] bool is_behind(const wire::Page& page) const;
  void heal(Serial newest, bool again);
  void fill_gaps(int debtors);
  [[nodiscard]] std::variant<Event, Error> deliver(const wire::Submission& submission);
  [[nodiscard]] std::optional<Error> own_objection(const wire::Submission& submission) const;
  [[nodiscard]] Signed<wire::Refusal> refusal_in(const wire::Reply& reply, const Request& request);
  void take_reply(const wire::Reply& reply, const wire::Submission& submission);
  void refresh();

  Folder* folder_;
  News* news_;
  std::optional<ServerPin> another_;
  std::optional<HttpClient> http_;
  Serial http_since_ = 0;  ///< The move that `http_` was made for.
  Strings unheard_;
  bool paging_ = false;  ///< The last page that was read has more after it.
};

}  // namespace mwif
