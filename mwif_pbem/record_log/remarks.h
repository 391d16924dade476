#pragma once

// What a reader should know about a packet's entries and rolls.

#include <set>

#include "common/rules/steps.h"
#include "mwif_pbem/record_log/roll_ties.h"

namespace mwif {

/// Those from `broken_chain` to `empty_log` are of VASSAL files.
enum class FlagKind : std::uint8_t {
  no_effect,
  late,
  unknown_code,
  unused_roll,
  repeated_roll,
  broken_chain,
  own_dice,
  other_module,
  other_version,
  empty_log,
  overtaken,
  voided,
  other_list
};
constexpr std::array<std::string_view, 13> names(FlagKind /*tag*/) {
  return {"no-effect",    "late",     "unknown-code", "unused-roll",   "repeated-roll",
          "broken-chain", "own-dice", "other-module", "other-version", "empty-log",
          "overtaken",    "voided",   "other-list"};
}

struct Flag {
  FlagKind kind{};
  std::string message;

  /// Whether it can be the sign of a cheat. The others are of slips.
  [[nodiscard]] bool is_grave() const;

  MWIF_FIELDS(kind, message)
};

using Flags = std::vector<Flag>;

/// The steps that a phase has in this game, whichever side is phasing.
[[nodiscard]] std::vector<OpenStep> steps_of_phase(const Table& table, const std::string& phase);

using StepsByPhase = std::map<std::string, std::vector<OpenStep>>;

/// Is shown one packet's throws and entries in order.
class Remarks {
 public:
  /// Those of one game can share `known`, and then work a phase's steps out once.
  Remarks(Vocabulary words, std::string phase,
          std::shared_ptr<StepsByPhase> known = std::make_shared<StepsByPhase>())
      : words_(std::move(words)), phase_(std::move(phase)), known_(std::move(known)) {}

  [[nodiscard]] Flags on(const Throw& thrown);
  [[nodiscard]] Flags on(const Entry& entry);

  /// The throws so far that bear on an entry's flags. Shown only those, it flags entries alike.
  [[nodiscard]] std::vector<Serial> landmarks() const;

 private:
  /// A throw's subject, as it is compared with others.
  struct Subject {
    explicit Subject(const std::string& typed);
    /// "H2012", "2012" and "2012 again" are alike. "H2012 Axis" and "H2012 Allies" are not.
    [[nodiscard]] bool is_like(const Subject& other) const;

    std::string bare;
    std::string digits;
  };

  struct Seen {
    Throw thrown;
    Subject subject;
  };

  /// The place in the phase of the last open step that is under one of `steps`.
  [[nodiscard]] std::optional<std::size_t> last_under(const Strings& steps);
  /// These four need `open_`.
  [[nodiscard]] std::size_t place_of(const std::string& step) const;
  /// The innermost step whose rounds the one at that place goes by, or "".
  [[nodiscard]] std::string loop_at(std::size_t place) const;
  /// Whether play can come back to the step at `place` from the one at `later`.
  [[nodiscard]] bool can_return(std::size_t place, std::size_t later) const;
  /// The earlier roll of the same combat that this ask should have come before, or the reverse.
  [[nodiscard]] const Throw* out_of_order(const Throw& thrown, const Subject& subject) const;

  Vocabulary words_;
  std::string phase_;
  std::shared_ptr<StepsByPhase> known_;
  const std::vector<OpenStep>* open_ = nullptr;  ///< In `known_`.
  std::vector<Seen> throws_;
  std::optional<std::pair<std::size_t, std::size_t>> furthest_;  ///< Into `open_` and `throws_`.
  std::set<std::string> unknown_;
};

}  // namespace mwif
