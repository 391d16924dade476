#include "common/platform/shell.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/platform/cancellation.h"
#include "common/platform/files.h"

namespace mwif::shell {
namespace {

constexpr std::size_t most_output = 64 * limits::kib;

[[noreturn]] void cannot_start(int cause) {
  try_later("command-failed", "it could not be started: " + std::generic_category().message(cause));
}

std::vector<char*> pointers_to(Strings& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn(const std::string& command, const std::map<std::string, std::string>& variables,
            int output) {
  Strings environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains(split(*entry, "=").front())) {
      environment.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : variables) {
    environment.push_back(fmt::format("{}={}", name, value));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
#ifdef __GLIBC__
  // An agent that the command leaves running must not keep the daemon's port.
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
#endif
  // The daemon holds back the signals that stop a program, and its children would inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  Strings words = {"sh", "-c", command};
  pid_t child = 0;
  const int cause = posix_spawn(&child, "/bin/sh", &actions, &attributes, pointers_to(words).data(),
                                pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    cannot_start(cause);
  }
  return child;
}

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
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    cannot_start(errno);
  }
  const Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  const auto deadline = std::chrono::steady_clock::now() + limit;
  const pid_t child = spawn(command, {}, writing.get());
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
  const pid_t child = spawn(command, variables, STDERR_FILENO);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  check_exit(status);
}

}  // namespace mwif::shell
