#pragma once

// This player's standing orders: lodging and rehearsing them.

#include "common/rules/assistant.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif {

[[nodiscard]] Orders read_orders_file(const Folder& folder, const Path& file, Strings& notices);

struct LodgedOrders {
  Orders orders;
  Serial serial = 0;      ///< 0 where none were ever lodged.
  bool in_force = false;  ///< Otherwise they count from the next phase.
};

/// The newest that this player has lodged, or once the game is over any other.
[[nodiscard]] LodgedOrders lodged_orders(const Folder& folder, std::optional<Seat> whose = {});

LodgedOrders lodge_orders(Session& session, const Orders& orders);

struct Rehearsal {
  const Step* step = nullptr;
  Ruling ruling;
};

/// What `orders` would answer to an ask as a player gives it. It can also state the facts that the
/// server gives, such as the turn.
[[nodiscard]] Rehearsal rehearse(const Folder& folder, const Orders& orders, Purpose purpose);

}  // namespace mwif
