// Mail settings and schedules. Nothing here connects to anything.

#include <fmt/core.h>

#include "emwif_daemon/mailer/schedule.h"
#include "mwif_pbem/mailbox/imap_session.h"
#include "mwif_pbem/settings/home.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

Profile profile_with(const std::string& sections) {
  const TempFolder folder;
  return read_profile(
      folder.file("player.ini", "[player]\nname = Anna\nemail = anna@example.org\n" + sections));
}

std::string summary(const std::optional<mail::Account>& account) {
  return account ? fmt::format("{}:{} {} {}", account->host, account->port,
                               name_of(account->security), account->user)
                 : "none";
}

}  // namespace

TEST_CASE("init fills in the servers of common providers, and leaves mail off") {
  const std::map<std::string, Strings> expected = {
      {"a@GMail.com", {"smtp.gmail.com:465 tls a@GMail.com", "imap.gmail.com:993 tls a@GMail.com"}},
      {"a@hotmail.co.uk",
       {"smtp-mail.outlook.com:587 starttls a@hotmail.co.uk",
        "outlook.office365.com:993 tls a@hotmail.co.uk"}},
      {"a@yahoo.fr",
       {"smtp.mail.yahoo.com:465 tls a@yahoo.fr", "imap.mail.yahoo.com:993 tls a@yahoo.fr"}},
      {"a@me.com", {"smtp.mail.me.com:587 starttls a@me.com", "imap.mail.me.com:993 tls a"}},
      {"a@live.example.org", {"none", "none"}},
      {"a@yahoo.co.jp", {"none", "none"}},
      {"a@notgmail.com", {"none", "none"}}};
  for (const auto& [address, servers] : expected) {
    const TempFolder folder;
    const Home home(folder / "home");
    home.initialise("Anna", address);
    CHECK(Strings{summary(home.profile().smtp), summary(home.profile().mailbox)} == servers);
    CHECK(!home.profile().can_send());
    CHECK(!home.profile().can_fetch());
  }
}

TEST_CASE("a port gives the security, and the security a port") {
  const std::map<std::string, std::string> cases = {{"", "465 tls"},
                                                    {"port = 587", "587 starttls"},
                                                    {"port = 25", "25 starttls"},
                                                    {"port = 2465", "2465 tls"},
                                                    {"security = STARTTLS", "587 starttls"},
                                                    {"security = SSL/TLS", "465 tls"}};
  for (const auto& [line, result] : cases) {
    CHECK(summary(profile_with("[mail]\npassword = x\n[smtp]\nhost = h\n" + line).smtp) ==
          "h:" + result + " anna@example.org");
  }
}

TEST_CASE("a password goes in clear to this machine only") {
  const auto unsecured = [](const std::string& host) {
    return "[imap]\npassword = x\nsecurity = none\nhost = " + host;
  };
  for (const char* host : {"localhost", "127.0.0.1", "127.8.9.10", "[::1]"}) {
    CHECK(profile_with(unsecured(host)).can_fetch());
  }
  for (const char* host : {"mail.example.org", "127.0.0.1.example.org", "localhost.example.org",
                           "127.0.0.256", "[::2]"}) {
    check_refused([&] { profile_with(unsecured(host)); }, "in clear");
  }
  check_refused([&] { profile_with(unsecured("localhost@example.org")); },
                "the server's name alone");
  CHECK(profile_with("[smtp]\nhost = relay.example.org\nsecurity = none").can_send());
}

TEST_CASE("a password is read whole, and no error quotes it") {
  for (const char* password : {"a ; b # c", "# x", "a=b:c", "it's \"so\"", "[x]"}) {
    CHECK(
        profile_with(fmt::format("[pop3]\nhost = h\npassword = {}\n", password)).mailbox->secret ==
        password);
  }
  for (const char* lines :
       {"[mail]\npassword tiger", "[mail]\npassword =\ntiger", "[mail]\npassword tiger=1",
        "password tiger", "[mail]\npassword =\n[tiger",
        "[smtp]\nhost = smtps://anna:tiger@example.org",
        "[mail]\npassword = tiger\ntoken_command = tiger\n[smtp]\nhost = h"}) {
    CAPTURE(lines);
    try {
      profile_with(lines);
      FAIL("it was accepted");
    } catch (const Error& error) {
      check_has(error.what(), "player.ini:");
      check_lacks(error.what() + error.hint(), "tiger");
    }
  }
  check_refused([] { profile_with("[imap]\nhost = a\n[pop3]\nhost = b"); },
                "both [imap] and [pop3]");
  check_refused([] { profile_with("[imap]\npasword = x"); }, "Did you mean password?");
}

TEST_CASE("folder names are spelt as IMAP wants them") {
  // The example of RFC 3501.
  CHECK(mailbox::imap::wire_name("~peter/mail/台北/日本語") == "~peter/mail/&U,BTFw-/&ZeVnLIqe-");
  CHECK(mailbox::imap::wire_name("D&D") == "D&-D");
  CHECK(mailbox::imap::argument("a\"\\\r\nm1 DELETE x") == R"("a\"\\  m1 DELETE x")");
}

TEST_CASE("the server's mail backs off, gathers and gives up") {
  using std::chrono::seconds;
  const server::Schedule schedule{seconds(300), seconds(30)};
  CHECK(schedule.pause(1).count() == 30);
  CHECK(schedule.pause(3).count() == 120);
  CHECK(schedule.pause(1000).count() == 3600);
  CHECK(schedule.ripe_at({{}, {1000}, {1100}}).unix_seconds == 1400);
  CHECK(schedule.ripe_at({{}, {1000}, {2700}}).unix_seconds == 2800);

  const std::vector<server::Notice> notices(5, {{}, {}, "", std::vector<Serial>(80), "", ""});
  CHECK(schedule.emails_for(notices).size() == 3);
  CHECK(server::Schedule().emails_for(notices).size() == 5);

  CHECK(server::may_pass({Fault::refused, "", "550 5.4.5 Daily user sending limit exceeded"}));
  CHECK(server::may_pass({Fault::refused, "", "554 5.7.1 Relay access denied"}));
  CHECK(!server::may_pass({Fault::refused, "", "550 5.1.1 No such user"}));

  const server::Mailing mailing{.put_off = Time{0}};
  CHECK(!server::is_hopeless(mailing, {(5 * 86'400) - 1}));
  CHECK(server::is_hopeless(mailing, {std::int64_t{5} * 86'400}));
}

}  // namespace mwif::test
