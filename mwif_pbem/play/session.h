#pragma once

#include "mwif_pbem/game/link.h"
#include "mwif_pbem/post/inbox.h"

namespace mwif {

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

  /// Verifies and applies saved mail. An email that is refused goes to `news().problems`, and
  /// does not stop the others.
  std::vector<inbox::Arrival> receive(const std::vector<Path>& files);

  /// Sends a request, and does all that follows from its event. `alongside` runs in the
  /// transaction that stores the request.
  Event send(const wire::Submission& submission, const std::function<void()>& alongside = [] {});

  /// Does what can now be done offline: held mail, attachments, and the emails that are due.
  std::vector<inbox::Arrival> tidy();

  /// Refuses unless this player is due, and holds every earlier packet.
  void check_can_act() const;

 private:
  Folder folder_;
  News* news_;
  Link link_;
};

/// "Anna's email for Sep/Oct 1939, S1 Set-up", for each player whose packets are missing.
[[nodiscard]] Strings missing_emails(const Folder& folder, const record::Reach& reach);

}  // namespace mwif
