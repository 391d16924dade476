#pragma once

#include "mwif_pbem/record_log/packet.h"

namespace mwif {

/// Checks a packet's items in order: each entry against the catalog, and each roll that an entry
/// reports against the server's. Such fields use up their step's rolls in order.
class EntryCheck {
 public:
  EntryCheck(const EntryReader& reader, std::string phasing, ThrowFinder find)
      : reader_(reader), phasing_(std::move(phasing)), find_(std::move(find)) {}

  void check(const Item& item);

 private:
  void use_roll(const std::string& field, const RollSource& source, const std::string& reported);

  EntryReader reader_;
  std::string phasing_;
  ThrowFinder find_;
  std::vector<Throw> unused_;
};

}  // namespace mwif
