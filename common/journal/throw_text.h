#pragma once

// Rolls and draws as people read them, and the check of an email's text against them.

#include "common/journal/event.h"

namespace mwif {

/// A roll or a draw. While it is sealed from the reader it has neither purpose nor result.
struct Throw {
  Serial serial = 0;
  Seat seat;
  std::string player;
  Kind kind{};
  std::optional<Purpose> purpose;
  std::optional<Result> result;

  [[nodiscard]] int total() const;
};

/// The throw in `event`, opened where `openings` allow. An open one is recomputed, and rejected
/// if false.
[[nodiscard]] Throw throw_of(const Event& event, const Openings& openings);

/// "Land combat, H2012, round 2".
[[nodiscard]] std::string label_of(const Throw& open);
/// "7 + 9 = 16", or the items drawn.
[[nodiscard]] std::string result_of(const Throw& open);
/// The sentence that stands for it in every email: "Roll #14: Anna, step ...".
[[nodiscard]] std::string line_of(const Throw& thrown);

/// Whether `text` holds something that starts like such a sentence.
[[nodiscard]] bool mentions_throw(std::string_view text);

/// Rejects `text` unless it holds each of `lines`. Wrapping and quoting marks make no difference.
void check_lines_held(std::string_view text, const Strings& lines);

/// Rejects `text` if anything in it but `lines` looks like a throw numbered `first` or above.
void check_no_other_lines(std::string_view text, const Strings& lines, Serial first);

}  // namespace mwif
