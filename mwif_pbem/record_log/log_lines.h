#pragma once

// The log as numbered lines. Every player who holds the same packets gets the same numbers.

#include "common/journal/charter.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

struct LogLine {
  std::int64_t number = 0;
  std::int64_t transaction = 0;  ///< 0 for a code that has none.
  Entry entry;

  /// The published form: "E1512, ULMv, T1000, P2, U199, H2010, H2011".
  [[nodiscard]] std::string text() const;
};

using LogLines = std::vector<LogLine>;

/// How many entries and transactions a log has.
struct LogLength {
  std::int64_t entries = 0;
  std::int64_t transactions = 0;

  MWIF_FIELDS(entries, transactions)
};

/// Hands out entry and transaction numbers. It refers to the catalog, which must outlive it.
class Numbering {
 public:
  explicit Numbering(const Catalog& catalog, LogLength length = {})
      : catalog_(&catalog), length_(length) {}

  [[nodiscard]] const LogLength& length() const { return length_; }

  /// The entries that every log starts with, for a game that began with so many players.
  [[nodiscard]] LogLines opening(const Charter& charter, std::size_t players);
  /// A line for each item.
  [[nodiscard]] LogLines of(Seat author, const Items& items);
  [[nodiscard]] LogLine of(Entry entry);

 private:
  [[nodiscard]] LogLine in(std::int64_t& transaction, Entry entry);

  const Catalog* catalog_;
  LogLength length_;
};

/// A message as `Note` entries, one for each line.
[[nodiscard]] Items note_items(std::string_view message);

}  // namespace mwif
