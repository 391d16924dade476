#pragma once

// The lines of VASSAL's chat window: what players type, and what the module reports.

#include "mwif_pbem/record_log/file_note.h"

namespace mwif::vassal {

/// A line as the window shows it, without its HTML and colours. It is one line of UTF-8.
[[nodiscard]] std::string chat_text(std::string_view raw);

/// Whether it reads as a dice button's report does: "*** 3d6 = 3,4,1 *** <Anna>".
[[nodiscard]] bool reports_dice(std::string_view line);

struct ChatLine {
  int step = 0;
  const std::string* text = nullptr;
};

struct ChatRun {
  bool folded = false;
  std::vector<ChatLine> lines;
};

/// Cuts a long log into what stays in view and what is folded away. Its first lines stay, and its
/// last, which came just before the next roll. So do dice, and what players typed. The runs refer
/// to `steps`.
[[nodiscard]] std::vector<ChatRun> fold_chat(const ChatSteps& steps);

}  // namespace mwif::vassal
