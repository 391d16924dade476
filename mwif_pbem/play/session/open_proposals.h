#pragma once

// The disputes and proposals that are open. None of it needs the network.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/folder/section.h"

namespace mwif {

struct PendingDispute {
  Serial number = 0;
  Seat from;
  std::string reason;
  std::optional<Path> evidence;  ///< It is there once the dispute's email has been received.
};

[[nodiscard]] std::vector<PendingDispute> pending_disputes(const Folder& folder);

struct PendingProposal {
  Serial number = 0;  ///< 0 for a move, which no journal holds yet.
  Seat from;
  Proposal proposal;
  std::string text;  ///< "end the game".
  Seats consents;
  Seats awaited;
  Time notice_ends;
};

/// There can be a move and one other. The move comes first.
[[nodiscard]] std::vector<PendingProposal> pending_proposals(const Folder& folder);

/// Those who only watch have none.
[[nodiscard]] bool has_say(const Folder& folder, const PendingProposal& open);
/// Whether one of those lacks this player's answer.
[[nodiscard]] bool owes_answer(const Folder& folder);

/// What the open amendment would add to the log. Nothing until its email has been received.
[[nodiscard]] std::optional<Section> pending_amendment(const Folder& folder);

/// Writes out its attachments, so that they can be looked at before a consent.
void save_proposed_files(Folder& folder, const Progress& progress = unwatched);

}  // namespace mwif
