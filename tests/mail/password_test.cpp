// The mail password in the desktop's keyring.

#include "tests/mail/desktop.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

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
