#pragma once

#include "common/rules/machine.h"

namespace mwif {

/// The id of a roll or draw for something that the sequence does not list.
inline constexpr std::string_view free_step = "free";
inline constexpr std::string_view free_step_title = "Free roll (off-sequence)";
inline constexpr std::string_view free_question_title = "Free question";
/// The id of a draw of the chits that a player has earned in the other side's phases.
inline constexpr std::string_view owed_step = "owed";
inline constexpr std::string_view owed_step_title = "Earned chits";
/// The id of a draw that picks the chits which a player has lost.
inline constexpr std::string_view forfeit_step = "forfeit";
inline constexpr std::string_view forfeit_step_title = "Lost chits";

/// A step as a phase holds it.
struct OpenStep {
  std::string id;     ///< "11.7.5", or "9.6/X.2.3" for one that hangs under another.
  std::string title;  ///< "Ground strike / Bombardment".
  /// The place of its numbered step in the phase, from 1. Those in any order share the first one's.
  /// It is 0 for a step for any time that the phase does not list.
  int rank = 0;
  const Step* step = nullptr;

  /// What can be typed in place of its id: "ground-strike/bombardment".
  [[nodiscard]] std::string word() const;
};

/// Whether the step `id` is one of `parents`, a sub-step of one, or hangs under one.
[[nodiscard]] bool is_under_any(const std::string& id, const Strings& parents);

/// Every step of the phase at `position` that this game has, in order.
[[nodiscard]] std::vector<OpenStep> open_steps(const Table& table, const Position& position);

enum class Wanted : std::uint8_t { dice, question };

/// The step with dice or a question that `typed` names, by id or by word. Where there is none, the
/// error says why: another phase, an option that is off, no dice, or a likely misspelling.
[[nodiscard]] OpenStep find_step(const Table& table, const Position& position,
                                 std::string_view typed, Wanted what = Wanted::dice);

}  // namespace mwif
