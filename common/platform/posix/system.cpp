#include "common/platform/system.h"

#include <sched.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "common/base/error.h"
#include "common/platform/parallel.h"
#include "common/platform/sockets.h"

namespace mwif {
namespace {

Path user_folder(const char* variable, const char* under_home) {
  if (Path folder = variable_named(variable); folder.is_absolute()) {
    return folder;
  }
  if (home_folder().empty()) {
    refuse("no-home", "HOME is not set",
           prose("Name a folder with {}, or for emwif with --data.", Act::with_home));
  }
  return home_folder() / under_home;
}

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

std::string variable_named(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Path home_folder() { return variable_named("HOME"); }

Path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

Path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

std::size_t usable_cores() {
#ifdef CPU_COUNT
  if (cpu_set_t allowed{}; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

bool listener_must_reuse_address() { return true; }

// Shutting it down has done that.
void end_waits_on_socket(std::intptr_t /*socket*/) {}

int allow_open_files(int wanted) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::clamp(static_cast<rlim_t>(wanted), limit.rlim_cur, limit.rlim_max);
  ::setrlimit(RLIMIT_NOFILE, &limit);
  ::getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min<rlim_t>(limit.rlim_cur, INT32_MAX));
}

void keep_no_large_blocks() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 1 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 1 << 20);
  ::mallopt(M_ARENA_MAX, 2 * static_cast<int>(usable_cores()));
#endif
}

bool is_watched() { return isatty(STDERR_FILENO) == 1; }

bool can_ask() { return isatty(STDIN_FILENO) == 1 && is_watched(); }

void tell_failure(const std::string& line) { tell(line); }

std::optional<std::string> typed_line() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}

namespace {

void set_echo(bool on) {
  if (termios settings{}; ::tcgetattr(STDIN_FILENO, &settings) == 0) {
    settings.c_lflag =
        on ? settings.c_lflag | ECHO : settings.c_lflag & ~static_cast<tcflag_t>(ECHO);
    ::tcsetattr(STDIN_FILENO, TCSANOW, &settings);
  }
}

/// It runs once, so the signal then ends the program.
void echo_and_end(int signal) {
  set_echo(true);
  static_cast<void>(std::raise(signal));
}

}  // namespace

std::optional<std::string> ask_unseen(const std::string& prompt) {
  termios shown{};
  const bool echoes = ::tcgetattr(STDIN_FILENO, &shown) == 0 && (shown.c_lflag & ECHO) != 0;
  std::vector<std::pair<int, struct sigaction>> replaced;
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGHUP}) {
    struct sigaction usual{};
    ::sigaction(signal, nullptr, &usual);
    if (echoes && usual.sa_handler == SIG_DFL) {
      struct sigaction own{};
      own.sa_handler = echo_and_end;
      own.sa_flags = static_cast<int>(SA_RESETHAND);
      ::sigaction(signal, &own, nullptr);
      replaced.emplace_back(signal, usual);
    }
  }
  set_echo(false);
  std::cerr << prompt << std::flush;
  std::optional<std::string> answer = typed_line();
  set_echo(echoes);
  for (const auto& [signal, usual] : replaced) {
    ::sigaction(signal, &usual, nullptr);
  }
  std::cerr << '\n';
  return answer;
}

std::function<void()> catch_stop_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);
  return [stops] {
    int received = 0;
    sigwait(&stops, &received);
  };
}

}  // namespace mwif
