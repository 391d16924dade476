#include "common/platform/shell.h"

#include <fmt/core.h>

#include <array>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/platform/cancellation.h"
#include "common/platform/native.h"
#include "common/platform/programs.h"

namespace mwif::shell {
namespace {

constexpr std::size_t most_output = 64 * limits::kib;

void check_exit(programs::Ending ending) {
  if (ending.signal != 0) {
    refuse("command-failed", fmt::format("it was ended by signal {}", ending.signal));
  }
  if (ending.code != 0) {
    refuse("command-failed", fmt::format("it failed with exit code {}", ending.code));
  }
}

/// Returns whether anything came within a moment.
bool read_some(const Descriptor& pipe, std::string& output, int milliseconds) {
  std::array<char, 4 * limits::kib> piece{};
  std::size_t count = 0;
  const bool kept = native::has_input(pipe.get(), std::chrono::milliseconds(milliseconds)) &&
                    !native::read(pipe.get(), piece, count) && count > 0 &&
                    output.size() < most_output;
  output.append(piece.data(), kept ? count : 0);
  return kept;
}

}  // namespace

std::string output_of(const std::string& command, std::chrono::seconds limit) {
  const std::array<int, 2> ends = programs::new_pipe();
  const Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  const auto deadline = std::chrono::steady_clock::now() + limit;
  const programs::Process child = programs::spawn_shell(command, {.output = writing.get()});
  std::string output;
  // Its exit ends the wait, and not the pipe's: it may leave an agent behind that holds the pipe.
  while (!programs::has_ended(child)) {
    if (is_cancelled() || std::chrono::steady_clock::now() > deadline) {
      programs::kill(child);
      programs::wait_for(child);
      stop_if_cancelled();
      try_later("command-failed", "it did not finish within " +
                                      counted(static_cast<std::size_t>(limit.count()), "second"));
    }
    read_some(reading, output, 10);
  }
  while (read_some(reading, output, 0)) {
  }
  check_exit(programs::wait_for(child));
  return output;
}

void run(const std::string& command, const std::map<std::string, std::string>& variables) {
  constexpr int standard_error = 2;
  check_exit(programs::wait_for(
      programs::spawn_shell(command, {.variables = variables, .output = standard_error})));
}

}  // namespace mwif::shell
