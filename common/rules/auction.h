#pragma once

// Sealed bidding for powers. The charter's seats start with one lot each, and the bids deal the
// lots again.

#include "common/rules/machine.h"

namespace mwif {

/// The name under which a bid for that lot is stated.
[[nodiscard]] std::string lot_name(const Strings& lot);

/// The numbers that finishing `phase` takes: its own, or in an auction a bid for each lot.
[[nodiscard]] std::vector<Number> numbers_of(const Table& table, const Phase& phase);

[[nodiscard]] int bid_for(const Stated& bids, const Strings& lot);

struct Bidder {
  Stated bids;
  std::string luck;  ///< Of two equal bids, the one with the lower luck goes first.
};

/// Each seat's lot. The highest bid of all wins first, and so on among the seats and lots left.
[[nodiscard]] std::vector<Strings> deal_lots(const std::vector<Strings>& lots,
                                             const std::vector<Bidder>& bidders);

}  // namespace mwif
