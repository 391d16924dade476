#pragma once

// What one pass through a VASSAL file finds. It is stored, so that a file is decoded once. Besides
// chat lines it holds only hashes: the file itself has passwords and hidden pieces in clear.

#include "mwif_pbem/record_log/file_note.h"
#include "mwif_pbem/vassal/pieces.h"
#include "mwif_pbem/vassal/save_file.h"

namespace mwif::vassal {

/// What one press of VASSAL's Step button plays.
struct LogStep {
  std::string chat;   ///< With a line feed after each line.
  Blob print;         ///< Of its lines and its commands for pieces. Empty where it has neither.
  bool dice = false;  ///< It shows a sign of VASSAL's own dice.
  PieceStates changes;

  [[nodiscard]] Strings lines() const { return split_list(chat, "\n"); }
  MWIF_FIELDS(chat, print, dice, changes)
};

struct Reading {
  Format format{};
  std::string problem{};        ///< Why the file could not be read. Only the next is then set.
  std::int64_t text_bytes = 0;  ///< How much was decoded.
  ModuleInfo module{};
  PieceStates start{};
  std::vector<LogStep> steps{};  ///< A save has none.

  MWIF_FIELDS(format, problem, text_bytes, module, start, steps)
};

/// What is left of the work that one phase's files may cost their readers.
class Allowance {
 public:
  /// A fault in the file is the reading's `problem`.
  [[nodiscard]] Reading read(ByteView content, Form form, const Meter& meter) const;

  /// The same for a ZIP, which it packs on the way. Nothing is packed that is unreadable, has XZ,
  /// or would not shrink to under `most_bytes`.
  [[nodiscard]] std::pair<Reading, std::optional<Bytes>> read_and_pack(ByteView zip,
                                                                       std::size_t most_bytes,
                                                                       const Meter& meter) const;

  void spend(const Reading& reading);
  [[nodiscard]] bool is_spent() const;
  /// Whether a file could fail now that would be read in a phase of its own.
  [[nodiscard]] bool is_short() const;
  [[nodiscard]] bool covers(const Reading& reading) const;

 private:
  /// `also` is called once the file is open, and returns a second sink for its text.
  [[nodiscard]] Reading read_with(ByteView content, Form form, const Meter& meter,
                                  const std::function<Sink(const SaveFile&)>& also) const;

  std::size_t files_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace mwif::vassal
