#pragma once

// The packet that a player is building. Its final part is rebuilt from what the server has
// receipted, so a restored folder has no other version of it. Only the loose end is stored as such.

#include "mwif_pbem/folder/news.h"

namespace mwif::draft {

/// What has been added since the last throw, and can still be undone.
struct Loose {
  Format format;
  Items items;
  std::string transaction;  ///< The number that the last entry was typed with.
  std::string begun_in;     ///< The label of the phase in which the first item was added.
  std::optional<Digest> phase;

  MWIF_FIELDS(format, items, transaction, begun_in, phase)
};

[[nodiscard]] Loose loose(const Folder& folder);
void set_loose(Folder& folder, const Loose& loose);

/// A packet before its first item. Its salt is derived, so a restored folder finds the same chain.
[[nodiscard]] Packet blank(const Identity& author, const GameId& game, Seat seat,
                           const Digest& phase, const Digest& log);
/// This player's, for the present phase.
[[nodiscard]] Packet blank(const Folder& folder);

/// The present phase's packet as far as throws have made it final. It reads them all, and
/// `FinalMoves` only the last few.
[[nodiscard]] Packet committed(const Folder& folder);
/// The same with the loose items after it.
[[nodiscard]] Packet whole(const Folder& folder);

/// `items`, encrypted for the server to keep with a request.
[[nodiscard]] Blob lodge(const Identity& author, const Items& items);
/// Those that came with one of this player's events.
[[nodiscard]] Items lodged_with(const Folder& folder, Serial serial);

/// Brings the draft into line with one of this player's events, whose lodged items are stored.
/// A draft that conflicts with them is set aside. After `done` it stores the packet.
void reconcile(Folder& folder, const Event& own, News& news);

/// Stores the packet of this player's `done`, if the folder has all that they lodged for it.
void store_own_packet(Folder& folder, const Event& own);

/// Makes what a `done` had added loose again, if the folder has it.
void take_back(Folder& folder, Serial done);

/// Returns whether there were any loose items.
bool put_loose_aside(Folder& folder);

/// Whether the folder has all that `committed` needs. It can lack some for good where both it and
/// the server have been put back to old copies.
[[nodiscard]] bool is_at_hand(const Folder& folder);
/// Refuses where it lacks them for good.
void check_not_lost(const Folder& folder);

/// What to tell a player whose folder is not so.
[[nodiscard]] Prose loss_in_words();

/// The drafts that were set aside, oldest first.
[[nodiscard]] std::vector<Items> set_aside(const Folder& folder);

}  // namespace mwif::draft
