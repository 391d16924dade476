#pragma once

// Ties the rolls that a packet's entries report to the server's receipts, and the cards that
// they play to those that were laid down.

#include "mwif_pbem/record_log/packet.h"

namespace mwif {

/// An open roll, or one target's share of it, that no entry has reported yet.
struct UnusedRoll {
  Serial serial = 0;
  std::string step;
  int total = 0;
  std::string label;

  MWIF_FIELDS(serial, step, total, label)
};

/// All that a packet's items so far mean for the checks of its later ones.
struct Reckoning {
  std::vector<UnusedRoll> unused;
  Strings reported_steps;
  Strings cards;  ///< Discarded or put out of play, and not yet played.
  int sweeps = 0;
  int listings = 0;

  MWIF_FIELDS(unused, reported_steps, cards, sweeps, listings)
};

/// Is shown one packet's items in order. A roll field uses up its step's rolls in order.
class RollTies {
 public:
  explicit RollTies(std::string phasing, Reckoning so_far = {})
      : phasing_(std::move(phasing)), so_far_(std::move(so_far)) {}

  [[nodiscard]] const Reckoning& so_far() const { return so_far_; }
  /// `check_entries` for the items that come next.
  void check(const Vocabulary& words, Seat author, const Items& items, const ThrowFinder& find);

  void add(const Throw& thrown);
  /// The rolls that the entry reports. Refuses a value that is not the server's.
  std::vector<Serial> tie(const Catalog& catalog, const Entry& entry);
  /// The rolls so far that no entry has reported, though entries report others of their step.
  /// A player who reports none of a step's rolls picks none either.
  [[nodiscard]] std::vector<Serial> unused(const Catalog& catalog) const;

 private:
  Serial void_roll(const std::string& number);
  Serial use_roll(const std::string& field, const RollSource& source, const std::string& reported);
  void use_card(const std::string& face);

  std::string phasing_;
  Reckoning so_far_;
};

/// Refuses a packet's items unless a player could have added each entry, and each roll that one
/// reports or discloses is the server's.
void check_entries(const Vocabulary& words, Seat author, const Items& items,
                   const std::string& phasing, const ThrowFinder& find);

}  // namespace mwif
