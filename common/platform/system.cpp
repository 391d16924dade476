#include "common/platform/system.h"

#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <iostream>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/platform/parallel.h"

namespace mwif {
namespace {

Path path_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

Path user_folder(const char* variable, const char* under_home) {
  if (Path folder = path_in(variable); folder.is_absolute()) {
    return folder;
  }
  if (path_in("HOME").empty()) {
    refuse("no-home", "HOME is not set",
           prose("Name a folder with {}, or for emwif with --data.", Act::with_home));
  }
  return path_in("HOME") / under_home;
}

}  // namespace

Time now() { return {std::time(nullptr)}; }

Path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

Path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

Path path_from(const Path& file, const std::string& given) {
  // The file may have been written on Windows.
  const std::string path = replace_all(given, "\\", "/");
  return path.starts_with("~/") ? path_in("HOME") / path.substr(2) : file.parent_path() / path;
}

Path own_authorities() { return path_in("SSL_CERT_FILE"); }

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
  ::mallopt(M_TRIM_THRESHOLD, 1 << 19);
  ::mallopt(M_ARENA_MAX, 2 * static_cast<int>(usable_cores()));
#endif
}

bool is_watched() { return isatty(STDERR_FILENO) == 1; }

bool can_ask() { return isatty(STDIN_FILENO) == 1 && is_watched(); }

void tell(const std::string& line) { std::cerr << line << '\n'; }

std::optional<std::string> ask(const std::string& prompt) {
  std::cerr << prompt << std::flush;
  std::string answer;
  return std::getline(std::cin, answer) ? std::optional(std::string(trim(answer))) : std::nullopt;
}

std::optional<std::string> ask_unseen(const std::string& prompt) {
  termios shown{};
  const bool terminal = ::tcgetattr(STDIN_FILENO, &shown) == 0;
  termios hidden = shown;
  hidden.c_lflag &= ~static_cast<tcflag_t>(ECHO);
  if (terminal) {
    ::tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
  }
  std::cerr << prompt << std::flush;
  std::string answer;
  const bool typed = static_cast<bool>(std::getline(std::cin, answer));
  if (terminal) {
    ::tcsetattr(STDIN_FILENO, TCSANOW, &shown);
  }
  std::cerr << '\n';
  return typed ? std::optional(answer) : std::nullopt;
}

bool ask_yes_or_no(const std::string& question) {
  return contains(Strings{"y", "yes"}, lower(ask(question + " [y/N] ").value_or("")));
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
