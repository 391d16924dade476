#pragma once

#include "mwif_pbem/game/http_client.h"
#include "mwif_pbem/game/news.h"

namespace mwif {

/// The name of the folder's secret that holds the invitation's seat key until the seat is taken.
inline constexpr std::string_view ticket_secret = "ticket";

/// The request that is stored and has no receipt yet.
[[nodiscard]] std::optional<wire::Submission> pending_request(const Folder& folder);

/// Whether the folder holds all that the server keeps for this player's own events.
[[nodiscard]] bool has_own_records(const Folder& folder);

/// A folder's dealings with its dice server, which it trusts in nothing. It refers to both
/// arguments, which must outlive it.
class Link {
 public:
  Link(Folder& folder, News& news);

  /// Brings the journal up to date.
  void catch_up();

  /// Once the game is over, brings every opening that the server has kept back.
  void collect_release();

  /// Stores a request. From here on it is this or nothing: `settle` repeats the same bytes.
  void stage(const wire::Submission& submission);

  /// Sends the stored request, if there is one, until it has a receipt or a refusal that this
  /// player's own rules agree with. Returns its event, or throws that refusal.
  std::optional<Event> settle();

 private:
  [[nodiscard]] std::optional<Error> own_objection(const wire::Submission& submission) const;

  [[nodiscard]] Signed<wire::Refusal> refusal_in(const wire::Reply& reply,
                                                 const Request& request) const;
  void take_reply(const wire::Reply& reply, const wire::Submission& submission);
  void absorb(const wire::Record& record);
  void keep_secrets(const wire::Record& record);
  void keep_own(const wire::Record& record);
  [[nodiscard]] CheckedEvent checked(const Event& event) const;

  Folder* folder_;
  News* news_;
  HttpClient http_;
};

}  // namespace mwif
