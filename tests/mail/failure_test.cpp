// Mail servers that refuse, or say nothing. Nothing is lost, and the message names the cause.

#include <fmt/core.h>

#include <csignal>

#include "common/crypto/primitives.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

/// Anna's email for Boris and Dana is in her outbox.
struct Posting {
  Posting() { anna.does({"done", "-m", "Italy is set up"}); }

  /// Sending and both kinds of fetching fail in the same way. `server` makes a protocol's section.
  void check_all_fail(const std::function<std::string(const std::string&)>& server,
                      const std::string& mail, int code, const std::string& error,
                      const std::string& words) const {
    for (const std::string protocol : {"smtp", "imap", "pop3"}) {
      CAPTURE(protocol);
      rig.set_up(anna, server(protocol), mail);
      const Run result = anna.tries({"--json", protocol == "smtp" ? "send" : "fetch"});
      check_fails(result, code, words);
      CHECK(result.json().at("error").at("code").string() == error);
      check_lacks(result.out + result.err, "tiger");
    }
    check_has(anna.does({"status"}), "NOT SENT to boris@example.org and dana@example.org");
    check_has(anna.does({"status"}), words);
  }

  void check_sends_once_mended() const {
    rig.set_up(anna);
    check_has(anna.does({"send"}), "Sent to ");
    CHECK(anna.status("unsent") == "[]");
    for (const char* name : {"Boris", "Dana"}) {
      rig.set_up(game[name]);
      game[name].does({"fetch"});
    }
    game.check_same_log();
  }

  MailRig rig;
  Daemon daemon;
  Game game{daemon.url(), cast_of(3), ""};
  Player& anna = game["Anna"];
};

}  // namespace

TEST_CASE_FIXTURE(Posting, "a wrong password or token is named, and never shown") {
  const auto secure = [&](const std::string& protocol) { return rig.server(protocol + "s"); };
  check_all_fail(secure, "password = tiger lily\n" + rig.authority(), 1, "mail-login",
                 "refused the user name or password");
  check_has(anna.does({"status"}), "535 5.7.8 Authentication failed");
  check_all_fail(secure, "token_command = echo tiger\n" + rig.authority(), 1, "mail-login",
                 "refused the user name or token");
  check_all_fail(secure, "password_command = echo tiger; exit 4\n", 1, "command-failed",
                 "it failed with exit code 4");
  check_all_fail(secure, "password_command = true\n", 1, "command-failed", "it printed no line");
  anna.hurry(4);
  check_all_fail(secure, "password_command = exec sleep 600\ntimeout = 1\n", 75, "command-failed",
                 "did not finish within 1 second");
  anna.hurry(1);
  check_sends_once_mended();
}

TEST_CASE_FIXTURE(Posting, "a bad certificate is named, and gets no password") {
  const std::string password = fmt::format("password = {}\n", MailRig::password);
  for (const std::string suffix : {"s", ""}) {
    const auto server = [&](const std::string& protocol) { return rig.server(protocol + suffix); };
    check_all_fail(server, password, 1, "mail-certificate",
                   "has a certificate that cannot be trusted");
    // The authority is right, and the name is not.
    check_all_fail(
        [&](const std::string& protocol) {
          return edited(server(protocol), "localhost", "127.0.0.1");
        },
        rig.login(), 1, "mail-certificate", "127.0.0.1'");
  }
  check_all_fail([&](const std::string& protocol) { return rig.server(protocol + "s"); },
                 password + "ca_file = absent.pem\n", 1, "mail-certificate", "absent.pem");
  check_lacks(rig.dovecot_log(), "user=<anna");
  check_sends_once_mended();
}

TEST_CASE_FIXTURE(Posting, "no password goes in clear, but to this machine") {
  rig.set_up(anna, rig.server("smtp", "relay", "starttls"));
  check_fails(anna.tries({"send"}), 1, "does not offer STARTTLS");
  check_all_fail([&](const std::string& protocol) { return rig.server(protocol, protocol, "tls"); },
                 rig.login(), 75, "mail-tls", "did not start TLS");

  const std::string login =
      to_base64(fmt::format("{0}anna@example.org{0}{1}", '\0', MailRig::password));
  for (const std::string security : {"starttls", "none"}) {
    for (const std::string protocol : {"smtp", "imap", "pop3"}) {
      rig.set_up(anna, rig.server(protocol, protocol + "-tap", security));
      anna.does({"doctor"});
      const Bytes heard = rig.tapped("up");
      CHECK(has_text(heard, login) == (security == "none"));
      CHECK(has_text(heard, "EHLO example.org\r\n") == (protocol == "smtp"));
    }
  }
}

TEST_CASE_FIXTURE(Posting, "a server that is silent, goes silent or is not there is named") {
  const std::string quick = rig.login() + "timeout = 1\n";
  anna.hurry(4);
  for (const char* security : {"tls", "starttls"}) {
    check_all_fail(
        [&](const std::string& protocol) { return rig.server(protocol, "silent", security); },
        quick, 75, "mail-timeout", "did not answer within 1 second");
  }
  anna.hurry(1);
  check_all_fail([&](const std::string& protocol) { return rig.server(protocol, "closed", "tls"); },
                 quick, 75, "mail-unreachable", "cannot reach the ");

  rig.drop("anna", contents(anna.new_emails().at(0)));
  const std::string patient = rig.login() + "timeout = 3\n";
  for (const auto& [port, command] :
       std::map<std::string, std::string>{{"imap-tap", "PEEK[]"}, {"pop3-tap", "TOP 1 9"}}) {
    rig.set_up(anna, rig.server(port), patient);
    rig.steer("stall", command);
    check_fails(anna.tries({"fetch"}), 75, "did not answer within 3 seconds");
    rig.steer("stall", "");
    CHECK(anna.json({"fetch"}).at("mailbox").at("downloaded").integer() == 1);
  }

  // The server takes the email, and its answer is lost.
  rig.set_up(anna, rig.server("smtp-tap"), patient);
  rig.steer("stall", "\r\n.\r\n");
  anna.hurry(4);
  const Run unanswered = anna.tries({"send"});
  check_fails(unanswered, 75, "The email may have gone");
  check_has(unanswered.err, "did not answer within 60 seconds");
  anna.hurry(1);
  check_sends_once_mended();
  CHECK(rig.messages("boris").size() == 2);
}

TEST_CASE_FIXTURE(Posting, "an email that is put off or refused stays for those who lack it") {
  rig.set_up(anna, rig.server("smtps"));
  rig.steer("refuse-data", "yes");
  check_fails(anna.tries({"send"}), 1, "552 5.3.4 Message too big");
  rig.steer("refuse-data", "");
  // After a final no, only `send` tries again.
  anna.does({"fetch"});
  CHECK(rig.messages("boris").empty());

  rig.steer("defer", "dana@example.org");
  const Run deferred = anna.tries({"send"});
  check_fails(deferred, 75, "refused the recipient dana@example.org, for now: \"451 4.2.2");
  check_has(deferred.out, "Sent to boris@example.org:");
  check_has(anna.does({"status"}), "NOT SENT to dana@example.org:");
  rig.steer("defer", "");
  check_has(anna.does({"fetch"}), "Sent to dana@example.org:");
  CHECK(rig.messages("boris").size() == 1);
  CHECK(rig.messages("dana").size() == 1);
  check_has(anna.does({"send"}), "No email is waiting.");
}

TEST_CASE_FIXTURE(Posting, "an email that is too large keeps no other back") {
  game.deliver(anna);
  game["Boris"].does({"done"});
  game.deliver(game["Boris"]);
  Player& dana = game["Dana"];
  dana.does({"attach", dana.machine().file("war.vsav", random_bytes(12'000'000))});
  dana.does({"done"});
  dana.does({"resend", "--from", "Anna", "--to", "boris@example.org"});
  std::string words;
  SUBCASE("the server says so beforehand") {
    rig.steer("size", "100000");
    words = "SIZE 100000, and the email has";
  }
  SUBCASE("it hangs up") { words = "the email: \"552 5.3.4 Too much"; }
  // It is also a server that offers GSSAPI first.
  rig.set_up(dana, rig.server("smtp", "fussy", "none"));
  const Run sent = dana.tries({"send"});
  check_fails(sent, 1, words);
  check_has(sent.out, "Sent to boris@example.org: [Winter War] Sep/Oct 1939: S1");

  std::filesystem::remove(dana.json({"status"}).at("unsent").items().at(0).at("file").string());
  check_fails(dana.tries({"send"}), 0, "was not sent, and is no longer in the outbox");
}

TEST_CASE("a refused recipient is named, and `done` stands") {
  const MailRig rig;
  const Daemon daemon;
  const Game game(daemon.url(), {{"Anna", "Axis"}, {"Boris", "USSR"}, {"Nobody", "France"}}, "");
  const Player& anna = game["Anna"];
  rig.set_up(anna);
  const Run done = anna.tries({"--json", "done"});
  check_fails(
      done, 0,
      R"(refused the recipient nobody@example.org: "550 5.1.1 <nobody@example.org> does not live here")");
  CHECK(done.json().at("send_error").at("code").string() == "mail-recipient");
  CHECK(done.json().at("sent").items().at(0).at("to").text() == R"(["boris@example.org"])");
  CHECK(anna.status("phase") == "S2");
  check_fails(anna.tries({"send"}), 1, "does not live here");
  CHECK(rig.messages("boris").size() == 1);

  game["Nobody"].does({"receive", done.json().at("emails").items().at(0).string()});
  check_has(anna.does({"send", "--mark"}), "Marked as sent to nobody@example.org: [Winter War]");
  CHECK(anna.status("unsent") == "[]");
  CHECK(files_in(anna.folder() / "sent").size() == 2);
}

TEST_CASE_FIXTURE(Posting, "a player who has played by hand sends only what someone may lack") {
  check_has(anna.does({"status"}),
            "In the outbox, for you to send to boris@example.org and dana@example.org");
  check_fails(anna.tries({"send"}), 1, "sending is not set up");
  const Path email = game.deliver(anna).at(0);
  write_file(email, edited(contents(email), "Date: ", "Date: Fri, 1 Sep 1939 04:45:00 +0000\r\n "));
  game["Boris"].does({"done"});
  game.deliver(game["Boris"]);
  rig.set_up(anna);
  SUBCASE("one has acted since") {
    check_has(anna.does({"send"}), "Sent to dana@example.org:");
    const Bytes arrived = contents(rig.messages("dana").begin()->second);
    check_has(arrived, "\nDate: ");
    check_lacks(arrived, "1 Sep 1939");
  }
  SUBCASE("both have") {
    game["Dana"].does({"done"});
    game.deliver(game["Dana"]);
    check_has(anna.does({"send"}), "No email is waiting.");
    CHECK(rig.messages("dana").empty());
  }
  CHECK(rig.messages("boris").empty());
  CHECK(files_in(anna.folder() / "outbox").empty());
}

TEST_CASE_FIXTURE(Posting, "doctor tests each part, and says how to mend it") {
  const std::string by_hand = anna.does({"doctor"});
  check_has(by_hand, "off    smtp      no server is named, so you send emails by hand");
  rig.set_up(anna);
  const std::string before = anna.snapshot();
  const std::string well = anna.does({"doctor"});
  for (const char* part : {"identity", "settings", "game", "server", "smtp", "mailbox"}) {
    check_has(well, std::string("ok     ") + part);
  }
  check_has(well, "`fetch` reads INBOX, Spam and Unwanted");
  CHECK(anna.snapshot() == before);
  CHECK(rig.messages("anna").empty());

  rig.set_up(anna, rig.server("smtp", "closed", "tls") + rig.server("pop3s"),
             "password = tiger\n" + rig.authority());
  for (const char* file : {"identity.txt", "player.ini"}) {
    std::filesystem::permissions(anna.home() / file, std::filesystem::perms::others_read,
                                 std::filesystem::perm_options::add);
  }
  daemon.stop(SIGTERM);
  const Run ill = anna.tries({"doctor"});
  check_fails(ill, 1, "identity, settings, server, smtp and mailbox failed");
  for (const char* remedy : {"chmod 600", "Check that it is running",
                             "Check host, port and security under [smtp]", "app password"}) {
    check_has(ill.out, remedy);
  }
  check_fails(run({player_program(), "--home", anna.machine() / "nowhere", "doctor"}), 1,
              "identity and settings failed");

  // Another server at the game's address.
  daemon.wipe();
  daemon.start();
  const Run replaced = anna.tries({"doctor"});
  CHECK(replaced.code == 3);
  check_has(replaced.out, "It is another server, or has lost its key");
}

}  // namespace mwif::test
