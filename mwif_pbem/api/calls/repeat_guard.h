#pragma once

// A second `undo` takes back more, and a second `done` finishes the next phase. A player whose call
// was cut short cannot know whether it had taken place, and is told to make it again. So the folder
// holds a note of such a call, in the file `unreported`, until its result has reached them.

#include "mwif_pbem/api/reply.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::api {

/// Ends a call that must ask first.
struct Unconfirmed : std::exception {
  explicit Unconfirmed(Confirmation asked) : confirmation(std::move(asked)) {}

  Confirmation confirmation;
};

/// A call that does more each time.
struct Guarded {
  std::string call;
  std::string arguments{};
  std::vector<Path> files{};  ///< A file that has been edited since makes it another call.
  bool secret = false;
  std::function<void(const Folder&)> on_repeat{};
};

/// Every member of a request that tells one call from another.
template <class... Members>
[[nodiscard]] std::string arguments_of(const Members&... members) {
  return (encode(members) + ...);
}

/// Changes whenever one of the files does.
[[nodiscard]] std::string stamp_of(const std::vector<Path>& files);

/// Changes with the phase, and with each event, draft, plan or message of this player's.
[[nodiscard]] std::string point_in(const Folder& folder);

/// Runs `work`, unless the same call took place and never said so. Then it does only what was left
/// undone.
[[nodiscard]] std::optional<Repeat> run_once(Session& session, const Guarded& guarded,
                                             const std::string& encoding,
                                             const std::function<void()>& work);

/// The result of that `call` has reached the player.
void mark_reported(Folder& folder, const std::string& call);

/// Any other call that writes shows that the player has moved on.
void forget_unreported(Folder& folder);

}  // namespace mwif::api
