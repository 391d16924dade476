#pragma once

// An email's text and subject are not signed. This holds them against what is. Wrapping, quoting
// marks and curly quotes make no difference.

#include "common/journal/throw_text.h"

namespace mwif {

/// Rejects a text that gives other dice for one of `throws`. It passes over `signed_lines`.
void check_dice_in(std::string_view text, const std::vector<Throw>& throws,
                   const Strings& signed_lines);

/// What the signed parts of an email give for its text.
struct GivenText {
  Strings required{};  ///< The lines that it should hold.
  std::string sign_off{};
  Strings allowed{};  ///< Other lines and paragraphs that it can hold.
};

struct TextVerdict {
  bool has_text = false;
  bool quotes_all = false;   ///< It has the sign-off or a required line, and lacks none of those.
  Strings unsigned_lines{};  ///< The first few hundred, cut short.
  std::size_t unsigned_count = 0;
  Strings left_out{};  ///< Required lines.

  /// Whether there is text, and it is not just what the signed parts give.
  [[nodiscard]] bool is_doubtful() const { return unsigned_count > 0 || !left_out.empty(); }
};

[[nodiscard]] TextVerdict judge_text(const GivenText& given, const Strings& subjects,
                                     const Strings& texts);

}  // namespace mwif
