#include "tests/support/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"

namespace mwif::test {

Path player_program() { return MWIF_PLAYER; }
Path server_program() { return MWIF_SERVER; }
Path source_folder() { return MWIF_SOURCE; }
Path age_vectors_folder() { return MWIF_AGE_VECTORS; }
Path vassal_files_folder() { return MWIF_VASSAL_FILES; }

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

int number_in(const char* variable, int otherwise) {
  const char* value = std::getenv(variable);
  return value == nullptr ? otherwise : parse_int(value).value();
}

TempFolder::TempFolder()
    : path_(std::filesystem::temp_directory_path() / ("mwif-test-" + to_hex(random_bytes(8)))) {
  std::filesystem::create_directory(path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path TempFolder::file(const std::string& name, ByteView content) const {
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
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

Bytes contents(const Path& file) { return read_file(file, limits::email_bytes); }

std::vector<Path> files_in(const Path& folder) {
  std::vector<Path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file(absent)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

void copy_folder(const Path& from, const Path& to) {
  std::filesystem::remove_all(to);
  std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
}

}  // namespace mwif::test
