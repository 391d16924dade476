#pragma once

#include "mwif_pbem/link/server_link.h"
#include "mwif_pbem/play/session/missing_mail.h"
#include "mwif_pbem/post/in/inbox.h"
#include "mwif_pbem/post/in/mail_sorter.h"
#include "mwif_pbem/settings/home.h"

namespace mwif {

/// What a pile of mail has brought.
struct Haul {
  std::vector<inbox::Arrival> arrivals;
  std::size_t passed_over = 0;
  std::optional<mailbox::Tally> tally;  ///< Where a mailbox was read to its end.
};

/// A game's folder, open for play. The functions in this folder work on one.
class Session {
 public:
  /// `news` gathers what happens on the way, and must outlive the session.
  Session(const Path& path, const Identity& identity, News& news, Use use = Use::write);

  [[nodiscard]] Folder& folder() { return folder_; }
  [[nodiscard]] const Folder& folder() const { return folder_; }
  [[nodiscard]] News& news() { return *news_; }

  /// Finishes a request that an earlier command left unanswered, and brings the journal up to
  /// date. Returns that request's event, if there was one and it stood.
  std::optional<Event> fetch();

  /// Only brings the journal up to date, and leaves an unanswered request as it is.
  void refresh();

  /// Reads the journal from a server that the game may have moved to. Its events prove that or
  /// fail.
  void look_at(const std::string& url);

  /// Verifies and applies saved mail: files, mboxes, folders, or "-" for the standard input. An
  /// email that is refused goes to `news().problems`, and does not stop the others.
  Haul receive(const std::vector<Path>& files);

  /// The same with what is new in the player's mailbox, or with `rescan` all that is there. A
  /// mailbox that fails goes to `news().problems` too.
  Haul collect(const mail::Account& account, bool rescan);

  /// The same with what the dice server holds, in a game whose emails it carries.
  Haul collect_carried(bool rescan);

  /// Sends a request, and does all that follows from its event. `alongside` runs in the
  /// transaction that stores the request.
  Event send(const wire::Submission& submission, const std::function<void()>& alongside = [] {});

  /// The same for a change to the game.
  Event submit(const wire::Submission& submission);

  /// Takes the held mail whose time has come, which it returns, and runs the jobs of follow_up.h.
  std::vector<inbox::Arrival> tidy();

  /// From now on an email that cannot be written goes to `news().problems`, and stops nothing.
  void let_emails_wait() { emails_can_wait_ = true; }

  /// Refuses unless this player is due, and holds every earlier packet.
  void check_can_act() const;

 private:
  [[nodiscard]] std::optional<Event> finish_pending();
  void write_emails();

  /// Receives what `bring` hands to the sorter.
  void sort(Haul& haul, const std::function<void(Sorter&)>& bring);

  Folder folder_;
  News* news_;
  Link link_;
  bool emails_can_wait_ = false;
};

/// The key that the server shows. Rejects another than `server` gives.
[[nodiscard]] PublicKey key_of_server(const ServerSetting& server);
/// The same, with the newest semantics that the server can host.
[[nodiscard]] wire::ServerInfo offer_of_server(const ServerSetting& server);

}  // namespace mwif
