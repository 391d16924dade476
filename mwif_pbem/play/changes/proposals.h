#pragma once

// Changing a running game. Each of these first brings the journal up to date. Run again after a
// lost reply, it finds its own event, and makes no second.

#include "mwif_pbem/play/session/open_proposals.h"
#include "mwif_pbem/play/turn/draft_files.h"
#include "mwif_pbem/record_log/log_file.h"

namespace mwif {

/// Pauses the game, and returns the dispute's number. Without `evidence` it sends the newest false
/// email that the folder has kept, unless an earlier dispute has.
Serial dispute(Session& session, const std::string& reason, const std::optional<Path>& evidence);
void withdraw_dispute(Session& session);

/// What every proposal can have.
struct Plea {
  std::string reason;
  Seats missing;
};

[[nodiscard]] Proposal proposal_of(Cure cure, const Plea& plea);

/// For the cures that need nothing more: resume, end and concede.
void propose(Session& session, Cure cure, const Plea& plea);

/// With `skip` the game then goes on from there.
void propose_amendment(Session& session, const WrittenEntries& entries,
                       const std::vector<Path>& attachments, const Plea& plea,
                       Packing packing = Packing::where_needed,
                       const std::optional<Skip>& skip = {});

/// To the start of the latest phase with that label, or of the one that `event` opened.
void propose_rewind(Session& session, const std::string& phase, Serial event, const Plea& plea);

/// To just before this player's latest `done`, or their latest in the phase with that label or
/// name.
void propose_reopening(Session& session, const std::string& phase, const Plea& plea);

/// An empty name or address stays as it is. Where the seat has rolled in this phase, the proposal
/// also rewinds to the phase's start.
void propose_reseat(Session& session, Substitute substitute, const Plea& plea);

/// In a sealed phase that the seat has yet to finish, it can also rewind to the phase's start.
void propose_removal(Session& session, Seat seat, const Plea& plea);
void withdraw_proposal(Session& session);
/// For a spectator or an eliminated player, who then gets no more mail. Returns false where they
/// had left.
bool leave_game(Session& session);

enum class Answered : std::uint8_t { now, before, server_accepted };

/// Answers the proposal with that `number`, or with 0 the one that the folder has already shown.
/// After its notice, a second consent puts it into effect.
Answered answer_proposal(Session& session, Serial number, bool declines);

/// Returns false where the game already had that address.
bool change_address(Session& session, const std::string& address);

/// The two public keys in what `mwif-pbem key` prints.
[[nodiscard]] PlayerKeys read_player_keys(const std::string& text);

}  // namespace mwif
