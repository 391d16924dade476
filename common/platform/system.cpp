#include "common/platform/system.h"

#include <csignal>
#include <cstdlib>
#include <ctime>

namespace mwif {

Time now() { return {std::time(nullptr)}; }

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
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
