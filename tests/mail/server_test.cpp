// The dice server's result emails.

#include <fmt/core.h>

#include <csignal>

#include "common/mail/mime.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

struct Host {
  /// The daemon reads it when it next starts.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  Path configure(const std::string& mail, const std::string& smtp) const {
    return folder.file("emwif.ini", "[server]\ndata = data\n[mail]\nfrom = dice@example.org\n" +
                                        mail + "\n" + smtp);
  }

  [[nodiscard]] std::string working() const { return rig.server("smtps") + rig.login(); }

  MailRig rig;
  TempFolder folder;
};

}  // namespace

TEST_CASE_FIXTURE(Host, "a burst of results is one readable email a player, also after a crash") {
  Daemon daemon(Strings{"--config", configure("gather = 3600", working())});
  const Game game(daemon.url(), cast_of(3));
  game.begin_impulse();
  for (const char* hex : {"H1", "H2", "H3", "H4"}) {
    game["Anna"].does({"roll", "land-combat", "--for", hex});
  }
  daemon.stop(SIGKILL);
  CHECK(rig.messages("anna").empty());
  configure("gather = 1", working());
  daemon.start();
  for (const auto& player : game.players()) {
    const Path email = rig.arrival(slug(player->name()), "H4");
    CHECK(rig.messages(slug(player->name())).size() == 1);
    check_has(squeeze(contents(email)),
              "Subject: [Winter War] Sep/Oct 1939 impulse 1, L1 Land action: 5 results for Anna");
    check_has(contents(email), "Auto-Submitted: auto-generated");
    check_has(replace_all(mail::read(contents(email)).deliveries.at(0).texts.at(0), "\r", ""),
              "\nSep/Oct 1939 impulse 1, L1 Land action\nRoll #");
    const Json verified = player->json({"verify", email}).at("verified").items().at(0);
    CHECK(verified.at("throws").items().size() == 5);
    CHECK(verified.at("text_compared").boolean());
  }
  CHECK(!path_exists(folder / "data/outbox"));
}

TEST_CASE_FIXTURE(Host, "a gathered email opens sealed dice only with their phase") {
  Daemon daemon(Strings{"--config", configure("gather = 3600", working())});
  const Game game(daemon.url(), cast_of(2));
  game.reach_production();
  const auto flush = [&] {
    daemon.stop(SIGTERM);
    configure("gather = 1", working());
    daemon.start();
  };
  game["Anna"].does({"draw", "building-units", "--for", "INF", "--from", "Alpha-1,Bravo"});
  SUBCASE("sealed") {
    flush();
    const Path email = rig.arrival("boris", "sealed until all have finished");
    check_lacks(game["Boris"].does({"verify", email}), "Alpha-1");
  }
  SUBCASE("opened") {
    game["Anna"].does({"done"});
    game["Boris"].does({"done"});
    flush();
    const std::string verified = game["Boris"].does({"verify", rig.arrival("boris", "Alpha-1")});
    check_has(verified, "Its readable text agrees");
    check_lacks(verified, "Not yet open");
  }
}

TEST_CASE_FIXTURE(Host, "rolling works while SMTP is down, and the results follow") {
  std::string broken;
  std::string words;
  SUBCASE("not there") {
    broken = rig.server("smtp", "closed", "tls");
    words = "tried again in 2 seconds: cannot reach the SMTP server";
  }
  SUBCASE("wrong password") {
    broken = rig.server("smtps") + rig.authority() + "password = tiger lily\n";
    words = "tried again in 2 seconds: the SMTP server localhost:";
  }
  SUBCASE("silent, which does not hold up a stop either") {
    broken = rig.server("smtp", "silent", "starttls") + "timeout = 3600\n";
  }
  Daemon daemon(Strings{"--config", configure("gather = 0\nretry = 1", broken)});
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  game["Anna"].does({"roll", "land-combat", "--for", "Lodz"});
  wait_until([&] { return has_text(daemon.log(), words); });
  daemon.stop(SIGTERM);
  check_lacks(daemon.log(), "tiger");

  configure("gather = 0", rig.server("smtp", "relay", "none"));
  daemon.start();
  for (const char* user : {"anna", "boris"}) {
    static_cast<void>(rig.arrival(user, "combat, Lodz"));
    CHECK(rig.messages(user).size() == 3);
  }
}

TEST_CASE_FIXTURE(Host,
                  "a recipient who is put off is tried again, and one who is refused is not") {
  rig.steer("defer", "anna@example.org");
  Daemon daemon(Strings{"--config", configure("gather = 0\nretry = 1", working())});
  const Game game(daemon.url(), {{"Anna", "Axis"}, {"Nobody", "France"}, {"Boris", "USSR"}});
  static_cast<void>(rig.arrival("boris", "Every seat is taken"));
  wait_until([&] { return has_text(daemon.log(), "is tried again in 1 second"); });
  rig.steer("defer", "");
  static_cast<void>(rig.arrival("anna", "Every seat is taken"));
  daemon.stop(SIGTERM);
  const std::string log = daemon.log();
  check_has(log, "is given up: the SMTP server");
  check_has(log, "550 5.1.1 <(address)> does not live here");
  CHECK(log.find("for P2") == log.rfind("for P2"));
  check_lacks(log, "@example.org");
  CHECK(rig.messages("boris").size() == 1);
}

TEST_CASE_FIXTURE(Host, "test-mail sends one email, or says why not") {
  const auto test_mail = [&](const std::string& smtp, const char* to) {
    return run({server_program(), "test-mail", "--config", configure("", smtp), to});
  };
  CHECK(test_mail(working(), "anna@example.org").code == 0);
  check_has(contents(rig.arrival("anna", "test-mail")),
            "From: emwif dice server <dice@example.org>");
  check_fails(test_mail(working(), "nobody@example.org"), 1, "does not live here");
  check_fails(test_mail(working(), "a@b>\r\nDATA"), 1, "is not an email address");
  check_fails(test_mail(rig.server("smtps") + rig.authority(), "anna@example.org"), 1,
              "to send without a login");
  check_fails(test_mail(rig.server("smtps") + "user = dice\n", "anna@example.org"), 1,
              "there is a user, and no password");
  check_fails(test_mail("", "anna@example.org"), 1, "no SMTP server is set up");
}

TEST_CASE_FIXTURE(Host, "emails go by the dice server, SMTP, IMAP and hand in any mix") {
  Daemon daemon(Strings{"--config", configure("gather = 3600", working())});
  const Game game(daemon.url(), cast_of(3), carried);
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  rig.set_up(anna);
  rig.set_up(boris);

  // The server takes it and mails it on at once, so Anna's own SMTP is not used.
  game.begin_impulse();
  game.hand_over("Anna");
  check_has(contents(rig.arrival("boris", "moves from Anna")), "From: emwif dice server");
  check_has(game["Dana"].does({"receive", rig.arrival("dana", "moves from Anna")}),
            "verified and applied");
  CHECK(rig.messages("boris").size() == 1);

  // With the server gone, Boris has it from his mailbox, and Anna's message goes by her SMTP.
  daemon.stop(SIGKILL);
  const Run said = anna.tries({"say", "The server is down"});
  check_has(said.out, "Sent to boris@example.org and dana@example.org");
  check_has(said.err, "Your own mail server is used");
  static_cast<void>(rig.arrival("boris", "A message from Anna"));
  const Run fetched = boris.tries({"fetch"});
  CHECK(fetched.code == 75);
  check_has(fetched.out, "| The server is down");
  check_lacks(fetched.err, "signed");
  CHECK(boris.status("missing") == "[]");

  // What is sent again goes both ways.
  daemon.start();
  const std::string again = anna.does({"resend", "--to", "Boris"});
  check_has(again, "Handed to the dice server for boris@example.org");
  check_has(again, "Sent to boris@example.org");
}

}  // namespace mwif::test
