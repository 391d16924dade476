#include "common/platform/programs.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/platform/shell.h"
#include "common/platform/system.h"

namespace mwif::programs {
namespace {

std::error_code system_cause(int number) { return {number, std::generic_category()}; }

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

}  // namespace

Process spawn(Strings words, const Surroundings& surroundings) {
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
    cannot_start(words.front(), system_cause(cause));
  }
  return Process{child};
}

Process spawn_shell(const std::string& command, const Surroundings& surroundings) {
  return spawn({"/bin/sh", "-c", command}, surroundings);
}

bool has_ended(Process process) {
  siginfo_t ended{};
  return ::waitid(P_PID, static_cast<id_t>(process), &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         ended.si_pid != 0;
}

void kill(Process process) { ::kill(static_cast<pid_t>(process), SIGKILL); }

Ending wait_for(Process process) {
  int status = 0;
  while (::waitpid(static_cast<pid_t>(process), &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? Ending{WEXITSTATUS(status), 0} : Ending{0, WTERMSIG(status)};
}

std::array<int, 2> new_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    cannot_start("it", system_cause(errno));
  }
  return ends;
}

Path beside_this(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

void become(Strings words) {
  ::execv(words.at(0).c_str(), pointers_to(words).data());
  cannot_start(words.front(), system_cause(errno));
}

std::vector<Path> usual_folders() {
  return {home_folder(), home_folder() / "Applications", "/opt"};
}

std::string command_that_opens(const std::string& /*extension*/) { return {}; }

bool has_desktop() {
  return std::ranges::any_of(environment_with({}), [](const std::string& entry) {
    return (entry.starts_with("DISPLAY=") || entry.starts_with("WAYLAND_DISPLAY=")) &&
           !entry.ends_with('=');
  });
}

void show_on_desktop(const std::string& place) { launch({"xdg-open", place}); }

void ask_to_stop() { ::kill(::getpid(), SIGTERM); }

// A package is replaced under its running programs.
void stop_for_installer() {}

}  // namespace mwif::programs

// The shell reads no command out of a variable's value.
std::string mwif::shell::as_text(std::string value) { return value; }
