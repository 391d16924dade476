#pragma once

// `play`: a player's commands in a refereed game.

#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/record_log/referee.h"

namespace mwif {

struct RefusedCommand {
  std::int64_t index = 0;
  std::string command;  ///< Its action.
  std::string message;
  std::string hint;
  Prose advice{};  ///< `hint`, with its actions as data. It is not stored.
  MWIF_FIELDS(index, command, message, hint)
};

struct Played {
  std::vector<Piece> pieces;  ///< Those that were affected, as they now are.
  std::vector<RefusedCommand> errors;
  Strings notifications;
};

/// Refuses a game that has none.
[[nodiscard]] const Referee& referee_in(const Folder& folder);

/// The list of commands in a batch's JSON. Refuses a batch for another game or player.
[[nodiscard]] Json commands_in_batch(const Folder& folder, const Json& batch);

/// Makes the rolls that are due, and then carries out all commands that are legal. `given` is typed
/// text, or a batch's list. Until `forget_commands`, the same call goes on where this one stopped.
[[nodiscard]] Played play_commands(Session& session, const Json& given);
void forget_commands(Folder& folder);

/// In the shape that answers a batch.
[[nodiscard]] Json answer_json(const Folder& folder, const Played& played);
/// That of the last `play_commands`, until `forget_commands`.
[[nodiscard]] Json last_answer_json(const Folder& folder);

}  // namespace mwif
