#pragma once

// What the log shows of an attached VASSAL file. Of the file's content it holds only chat lines.

#include "mwif_pbem/record_log/remarks.h"

namespace mwif {

/// What a VASSAL file says of itself. Very old files say nothing.
struct ModuleInfo {
  std::string name;
  std::string version;
  std::string vassal_version;

  /// "VASL 6.5.1, saved by VASSAL 3.2.17".
  [[nodiscard]] std::string in_words() const;
  MWIF_FIELDS(name, version, vassal_version)
};

/// The chat and report lines of one step of a log.
struct ChatStep {
  int step = 0;  ///< From 1.
  Strings lines;

  MWIF_FIELDS(step, lines)
};

using ChatSteps = std::vector<ChatStep>;

struct FileNote {
  Format format{};
  std::string problem{};  ///< Why the file was not read. All else is then empty.
  ModuleInfo module{};
  int step_count = 0;
  int known_steps = 0;  ///< So many were in an earlier file.
  ChatSteps steps{};    ///< The others that have lines.
  Flags flags{};
  std::string follows{};    ///< The file that it was found to extend or continue.
  std::string unchecked{};  ///< Why that could be neither found nor ruled out.
  std::string saved{};      ///< Where the file is written, if it is. This is not stored.

  /// What kind of file it is, and what came of checking it, in a sentence each.
  [[nodiscard]] Strings summary() const;
  MWIF_FIELDS(format, problem, module, step_count, known_steps, steps, flags, follows, unchecked)
};

}  // namespace mwif
