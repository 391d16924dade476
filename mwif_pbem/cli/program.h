#pragma once

// The command line: arguments to a request, a result to text, and prompts. commands/ has a file for
// each topic, in which a command's flags and its text stand together.

#include <functional>

#include "common/base/text.h"

namespace mwif::cli {

struct Console {
  /// Each returns whether the text was written.
  std::function<bool(const std::string&)> results;
  std::function<bool(const std::string&)> messages;
  bool watched = false;  ///< Messages go to a terminal.
  bool can_ask = false;  ///< A person is there to answer.
};

/// Runs one command, and returns its exit code.
[[nodiscard]] int run_program(const Strings& arguments, const Console& console);

}  // namespace mwif::cli
