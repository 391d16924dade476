#include "tests/support/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "common/base/limits.h"

namespace mwif::test {

Path player_program() { return MWIF_PLAYER; }
Path server_program() { return MWIF_SERVER; }

Strings python_script(const char* name) {
  return {"/usr/bin/python3", source_folder() / "tests/support" / name};
}

Strings clock_ahead_by(int days) {
  return days == 0 ? Strings()
                   : Strings{"LD_PRELOAD=" MWIF_FAKETIME, "FAKETIME_DONT_FAKE_MONOTONIC=1",
                             fmt::format("FAKETIME={:+}d", days)};
}

Strings clock_faster_by(int times) {
  return times == 1 ? Strings()
                    : Strings{"LD_PRELOAD=" MWIF_FAKETIME, fmt::format("FAKETIME=+0 x{}", times)};
}

Child::Child(const Strings& command, const Path& input) {
  Strings words = command;
  std::vector<char*> arguments;
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, captures_.file("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, captures_.file("err", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  const int error =
      posix_spawnp(&id_, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
  }
}

Child::~Child() { stop(SIGKILL); }

void Child::stop(int signal) noexcept {
  if (id_ != 0) {
    kill(id_, signal);
    waitpid(std::exchange(id_, 0), nullptr, 0);
  }
}

std::string Child::output_so_far() const { return contents(captures_ / "out"); }

std::string Child::messages_so_far() const { return contents(captures_ / "err"); }

bool Child::has_ended() const {
  siginfo_t ended{};
  waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

Run Child::wait(int signal) {
  // To `kill` and `waitpid`, the id 0 is the whole process group.
  if (id_ == 0) {
    throw std::logic_error("this child was already waited for");
  }
  if (signal != 0) {
    kill(id_, signal);
  }
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_so_far(),
          messages_so_far()};
}

Run run(const Strings& command, const Path& input) { return Child(command, input).wait(); }

std::size_t peak_memory_of(Strings command) {
  // A child starts with its parent's peak, so a small program stands between.
  const TempFolder folder;
  command.insert(command.begin(), {"time", "--format=%M", "--output", folder / "kib"});
  if (const Run result = run(command); result.code != 0) {
    throw std::runtime_error(join(command, " ") + "\n" + result.err);
  }
  return static_cast<std::size_t>(parse_int(trim(contents(folder / "kib"))).value()) * limits::kib;
}

}  // namespace mwif::test
