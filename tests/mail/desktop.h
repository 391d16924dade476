#pragma once

// A desktop's keyring: GNOME's, on a session bus of the test's own.

#include "tests/support/check.h"

namespace mwif::test {

struct Desktop {
  Desktop() {
    wait_until([&] { return bus.output_so_far().ends_with('\n'); });
    keyring.emplace(
        with({"gnome-keyring-daemon", "--foreground", "--components=secrets", "--unlock"}),
        home.file("login", "open sesame"));
    wait_until([&] { return has_text(keyring->output_so_far(), "GNOME_KEYRING_CONTROL"); });
  }

  [[nodiscard]] Strings with(Strings command) const {
    command.insert(command.begin(),
                   {"env", "-i", "PATH=/usr/bin", "HOME=" + (home / "").string(), address});
    return command;
  }

  [[nodiscard]] std::string secrets() const {
    return run(with({"secret-tool", "search", "--all", "xdg:schema", "mwif-pbem"})).out;
  }

  TempFolder home;
  std::string address = "DBUS_SESSION_BUS_ADDRESS=unix:path=" + (home / "bus").string();
  Child bus{{"dbus-daemon", "--print-address", "--config-file",
             home.file("bus.conf", "<busconfig><listen>unix:path=" + (home / "bus").string() +
                                       R"(</listen><policy context="default"><allow own="*"/>)"
                                       R"(<allow send_destination="*"/><allow receive_sender="*"/>)"
                                       "</policy></busconfig>")}};
  std::optional<Child> keyring;
};

inline Strings with_no_bus(Strings command) {
  command.insert(command.begin(), {"env", "DBUS_SESSION_BUS_ADDRESS=disabled:"});
  return command;
}

}  // namespace mwif::test
