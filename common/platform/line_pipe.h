#pragma once

#include <optional>

#include "common/platform/files.h"

namespace mwif {

/// The standard input and output, for a protocol of one message a line. It takes both for itself:
/// from then on other code, and child processes, read nothing and write to the standard error.
class LinePipe {
 public:
  LinePipe();

  /// Without its line feed, and cut after `most` bytes. Nothing at the end of the input.
  [[nodiscard]] std::optional<std::string> read_line(std::size_t most);
  /// Returns whether all of it was written.
  [[nodiscard]] bool write_line(std::string line) const;

 private:
  Descriptor input_;
  Descriptor output_;
  std::string unread_;
};

}  // namespace mwif
