// The mail password in the desktop's keyring: GNOME's, on a session bus of the test's own.

#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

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

Strings with_no_bus(Strings command) {
  command.insert(command.begin(), {"env", "DBUS_SESSION_BUS_ADDRESS=disabled:"});
  return command;
}

TEST_CASE("the mail password goes to the keyring where there is one, and else to player.ini") {
  const MailRig rig;
  const Player anna("Anna");
  const Desktop desktop;
  const Path ini = anna.home() / "player.ini";
  const auto typed = [&](const std::string& text) { return anna.machine().file("typed", text); };
  const Strings password = anna.command({"password"});
  const Strings doctor = anna.command({"doctor"});
  check_fails(run(desktop.with(password), typed("a\n")), 1, "no mail server is named");
  rig.set_up(anna);

  check_has(run(desktop.with(password), typed("wrong\n")).out, "kept in your desktop's keyring");
  check_has(run(desktop.with(doctor)).out, "enter the password again with `mwif-pbem password`");
  CHECK(run(desktop.with(password), typed(MailRig::password)).code == 0);
  CHECK(run(desktop.with(doctor)).code == 0);
  check_lacks(contents(ini), "tiger");
  check_has(desktop.secrets(), MailRig::password);
  check_lacks(desktop.secrets(), "wrong");
  check_fails(run(desktop.with(password), typed("\n")), 1, "no password was given");
  check_has(run(with_no_bus(doctor)).out, "keyring did not give the password");

  CHECK(run(desktop.with(anna.command({"password", "--forget"}))).code == 0);
  CHECK(desktop.secrets().empty());
  check_has(run(desktop.with(doctor)).out, "there is no password");

  check_has(run(with_no_bus(password), typed(MailRig::password)).out, "kept in player.ini");
  check_has(contents(ini), MailRig::password);
  CHECK(run(with_no_bus(doctor)).code == 0);
}

}  // namespace
}  // namespace mwif::test
