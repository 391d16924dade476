#pragma once

#include <deque>

#include "mwif_pbem/record_log/log_file.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

/// An entry as it would come back from an exported log.
[[nodiscard]] std::string comparable(const Entry& entry);

/// Follows a file through the log's packets, and counts how much of its start they hold. A packet
/// can hold entries that the file lacks.
class Alignment {
 public:
  /// `reader` is the player whose file it is.
  Alignment(const Vocabulary& words, Seat reader, const WrittenEntries& entries);

  /// Must be given the packets in the log's order.
  void follow(const Items& items, Seat author);

  [[nodiscard]] std::size_t held() const { return held_; }
  /// Whether the reader's own packets hold `entry` after the last one that the file has.
  [[nodiscard]] bool has_passed_over(const Entry& entry) const;

 private:
  struct Waiting {
    Strings texts;
    bool own = false;
  };

  bool take(const Waiting& packet);

  Seat reader_;
  Strings texts_;
  std::vector<bool> foreign_;  ///< By entry: only the other side could have written it.
  std::size_t held_ = 0;
  /// The last few packets that the file has not reached. Sealed ones can come in any order.
  std::deque<Waiting> waiting_;
  Strings passed_over_;
};

}  // namespace mwif
