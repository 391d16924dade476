#include "common/platform/programs.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "common/base/error.h"

namespace mwif::programs {
namespace {

[[noreturn]] void cannot_start(const std::string& program, int cause) {
  try_later("command-failed", fmt::format("{} could not be started: {}", program,
                                          std::generic_category().message(cause)));
}

std::vector<char*> pointers_to(Strings& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

Strings environment_with(const std::map<std::string, std::string>& variables) {
  Strings environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains(split(*entry, "=").front())) {
      environment.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : variables) {
    environment.push_back(fmt::format("{}={}", name, value));
  }
  return environment;
}

void wait_for(int process) {
  while (::waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

int spawn(Strings words, const Surroundings& surroundings) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [given, standard] :
       {std::pair(surroundings.input, STDIN_FILENO), std::pair(surroundings.output, STDOUT_FILENO),
        std::pair(surroundings.errors, STDERR_FILENO)}) {
    if (given >= 0) {
      posix_spawn_file_actions_adddup2(&actions, given, standard);
    }
  }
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
  posix_spawnattr_setflags(
      &attributes, static_cast<std::int16_t>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                             (surroundings.apart ? POSIX_SPAWN_SETPGROUP : 0)));
  Strings environment = environment_with(surroundings.variables);
  pid_t child = 0;
  const int cause = posix_spawnp(&child, words.at(0).c_str(), &actions, &attributes,
                                 pointers_to(words).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    cannot_start(words.front(), cause);
  }
  return child;
}

std::array<int, 2> new_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    cannot_start("it", errno);
  }
  return ends;
}

Path beside_this(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

void become(Strings words) {
  ::execv(words.at(0).c_str(), pointers_to(words).data());
  cannot_start(words.front(), errno);
}

void launch(const Strings& words) {
  const Descriptor nowhere("/dev/null", O_RDWR);
  std::thread(wait_for, spawn(words, {{}, nowhere.get(), nowhere.get(), nowhere.get(), true}))
      .detach();
}

bool has_desktop() {
  return std::ranges::any_of(environment_with({}), [](const std::string& entry) {
    return (entry.starts_with("DISPLAY=") || entry.starts_with("WAYLAND_DISPLAY=")) &&
           !entry.ends_with('=');
  });
}

void show_on_desktop(const std::string& place) { launch({"xdg-open", place}); }

void ask_to_stop() { ::kill(::getpid(), SIGTERM); }

void stop_with_input() {
  std::thread([] {
    for (char ignored = 0; ::read(STDIN_FILENO, &ignored, 1) > 0;) {
    }
    ask_to_stop();
  }).detach();
}

Companion::Companion(const Strings& words, const Path& log) {
  {
    const std::array<int, 2> input = new_pipe();
    const Descriptor its_input(input[0]);
    input_ = std::make_unique<Descriptor>(input[1]);
    const std::array<int, 2> output = new_pipe();
    const Descriptor its_output(output[1]);
    output_ = std::make_unique<Descriptor>(output[0]);
    const Descriptor errors(log, O_WRONLY | O_CREAT | O_TRUNC, Access::owner_only);
    process_ = spawn(words, {{}, its_input.get(), its_output.get(), errors.get(), true});
  }
  for (char byte = 0; byte != '\n' && ::read(output_->get(), &byte, 1) > 0;) {
  }
}

Companion::~Companion() {
  input_.reset();
  wait_for(process_);
}

bool Companion::is_running() const {
  pollfd state{output_->get(), 0, 0};
  return ::poll(&state, 1, 0) == 0;
}

}  // namespace mwif::programs
