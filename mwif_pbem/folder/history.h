#pragma once

// The record log as this player can read it, run through the processor.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/folder/section.h"

namespace mwif::history {

/// Processes the chapters that have become whole since the last call, and writes out their
/// attachments. They are told as this player's pieces sense them.
[[nodiscard]] std::vector<Section> turn_pages(Folder& folder, const Progress& progress = unwatched);
/// The same, for more than could be held at once.
void turn_pages(Folder& folder, const Progress& progress, const std::function<void(Section)>& take);

/// After every few throws, stores what the draft's final part amounts to, and the board after it.
void sum_up_draft(Folder& folder);

/// After a rewind: brings the stored board back to the end of what is left of the log.
void turn_back(Folder& folder);

/// The last entry that no rewind has undone since `forget_cut`, if there has been one.
[[nodiscard]] std::optional<std::int64_t> cut(const Folder& folder);
void forget_cut(Folder& folder);

/// A processor that has been through the shared log, as far as it is whole.
[[nodiscard]] Processor shared(const Folder& folder);

/// Takes `processor` on from there through this player's sealed packet and draft.
std::vector<Section> unshared(const Folder& folder, Processor& processor);

/// A processor that has been through those too. Its words have the names that were added in play.
[[nodiscard]] Processor present(const Folder& folder);
/// Its board, as this player sees it now.
[[nodiscard]] Board present_board(const Folder& folder);

/// In a refereed game, rejects the first illegal move in those of these packets that are new to the
/// log.
void judge(const Folder& folder, const std::vector<Serial>& packets);
/// The side whose sensors limit what this player is shown of a refereed board, or "".
[[nodiscard]] std::string viewing_side(const Folder& folder);

/// Is given each section with the board after it, and returns whether to go on.
using Visitor = std::function<bool(Section&, const Board&)>;

/// Visits every section from the charter's to the draft.
void walk(const Folder& folder, const Visitor& visit);

/// Where a reader's interest begins.
struct Start {
  int turn = 0;
  std::int64_t entry = 0;
  std::int64_t places = 0;  ///< So many are never visited.
};

/// The same, but it can leave out sections that come before `start`.
void walk_from(const Folder& folder, const Start& start, const Visitor& visit);

}  // namespace mwif::history
