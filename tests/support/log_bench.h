#pragma once

// The record log's processor with no game around it.

#include "mwif_pbem/record_log/processor.h"
#include "mwif_pbem/record_log/units.h"
#include "tests/support/check.h"

namespace mwif::test {

/// Anna (P1) plays Germany and Italy, and Boris (P2) the USSR. The Axis is phasing.
class LogBench {
 public:
  /// `units` is a set-up file's text.
  explicit LogBench(std::string_view units = {}, std::vector<int> options = {});
  LogBench(const LogBench&) = delete;
  LogBench(LogBench&&) = delete;
  LogBench& operator=(const LogBench&) = delete;
  LogBench& operator=(LogBench&&) = delete;
  ~LogBench() = default;

  [[nodiscard]] const Vocabulary& words() const { return processor_->words(); }
  [[nodiscard]] Processor& processor() { return *processor_; }
  [[nodiscard]] const Board& board() const { return processor_->board(); }

  /// The item of a roll that gave `total`.
  [[nodiscard]] Item roll(const std::string& step, const std::string& subject, int total,
                          int round = 1);
  /// The item of a typed line. One that starts with + joins the transaction before it.
  [[nodiscard]] Item typed(std::string_view line) const;

  /// Checks and processes one packet.
  Transactions play(const Items& items, Seat author = Seat(0), const std::string& phase = "L1");
  Transactions play_lines(const Strings& lines, Seat author = Seat(0));

  /// "Germany: H2010, disrupted", or "absent".
  [[nodiscard]] std::string where(std::string_view id) const;

 private:
  Setup setup_;
  Units units_;
  std::vector<Throw> throws_;
  std::optional<Processor> processor_;
};

[[nodiscard]] const Ruleset& wif();
[[nodiscard]] const Catalog& wif_catalog();

/// Every flag, as "E2 late: it belongs to...".
[[nodiscard]] Strings flags_in(const Transactions& transactions);

}  // namespace mwif::test
