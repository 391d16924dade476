#include "common/platform/shell.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/platform/cancellation.h"
#include "common/platform/files.h"
#include "common/platform/programs.h"

namespace mwif::shell {
namespace {

constexpr std::size_t most_output = 64 * limits::kib;

void check_exit(int status) {
  if (!WIFEXITED(status)) {
    refuse("command-failed", fmt::format("it was ended by signal {}", WTERMSIG(status)));
  }
  if (WEXITSTATUS(status) != 0) {
    refuse("command-failed", fmt::format("it failed with exit code {}", WEXITSTATUS(status)));
  }
}

/// Returns whether anything came within a moment.
bool read_some(const Descriptor& pipe, std::string& output, int milliseconds) {
  pollfd wanted{pipe.get(), POLLIN, 0};
  std::array<char, 4 * limits::kib> piece{};
  const ssize_t count =
      ::poll(&wanted, 1, milliseconds) > 0 ? ::read(pipe.get(), piece.data(), piece.size()) : 0;
  const bool kept = count > 0 && output.size() < most_output;
  output.append(piece.data(), kept ? static_cast<std::size_t>(count) : 0);
  return kept;
}

}  // namespace

std::string output_of(const std::string& command, std::chrono::seconds limit) {
  const std::array<int, 2> ends = programs::new_pipe();
  const Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  const auto deadline = std::chrono::steady_clock::now() + limit;
  const pid_t child = programs::spawn({"/bin/sh", "-c", command}, {.output = writing.get()});
  std::string output;
  int status = 0;
  // Its exit ends the wait, and not the pipe's: it may leave an agent behind that holds the pipe.
  while (::waitpid(child, &status, WNOHANG) == 0) {
    if (is_cancelled() || std::chrono::steady_clock::now() > deadline) {
      ::kill(child, SIGKILL);
      ::waitpid(child, nullptr, 0);
      stop_if_cancelled();
      try_later("command-failed", "it did not finish within " +
                                      counted(static_cast<std::size_t>(limit.count()), "second"));
    }
    read_some(reading, output, 10);
  }
  while (read_some(reading, output, 0)) {
  }
  check_exit(status);
  return output;
}

void run(const std::string& command, const std::map<std::string, std::string>& variables) {
  const pid_t child = programs::spawn({"/bin/sh", "-c", command},
                                      {.variables = variables, .output = STDERR_FILENO});
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  check_exit(status);
}

}  // namespace mwif::shell
