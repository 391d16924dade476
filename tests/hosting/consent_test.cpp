// Whom a public server writes to.

#include <csignal>

#include "tests/support/mail_rig.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

constexpr const char* public_url = "https://dice.example.org/club";

struct PublicServer {
  [[nodiscard]] Hosting hosting(const std::string& server) const {
    return {server,
            "[mail]\nfrom = dice@example.org\ngather = 0\n" + rig.server("smtps") + rig.login()};
  }

  /// Waits until the server has dealt with all its mail.
  void settle() const {
    wait_until(
        [&] { return has_text(curl(daemon.url() + "/metrics").body, "\nemwif_mail_queue 0\n"); });
  }

  [[nodiscard]] std::size_t count(const std::string& user) const {
    settle();
    return rig.messages(user).size();
  }

  /// The email's one-click link, as a proxy would pass it on.
  [[nodiscard]] std::string stop_link(const Path& email) const {
    check_has(contents(email), "\nList-Unsubscribe-Post: List-Unsubscribe=One-Click");
    const std::string header =
        found_in(contents(email),
                 std::string("\nList-Unsubscribe: <") + public_url + "/mail/[0-9a-f]{32}/stop>");
    return daemon.url() + found_in(header, "/mail/.*/stop");
  }

  void confirm(const std::string& user) const {
    const std::string link =
        edited(stop_link(rig.arrival(user, "Do you want")), "/stop", "/confirm");
    check_has(curl(link, {"-X", "POST"}).body, "You get the results");
  }

  MailRig rig;
  Daemon daemon{hosting(std::string("url = ") + public_url)};
};

}  // namespace

TEST_CASE_FIXTURE(PublicServer,
                  "an address gets one email until it is confirmed, and none once it says stop") {
  const Game game(daemon.url(), cast_of(2));
  const Game second(daemon.url(), cast_of(2));
  game.begin_impulse();
  second.begin_impulse();
  // Other spellings of the address reach the same mailbox.
  Player founder("Anna");
  const Player guest("Boris");
  founder.does({"new",
                founder.machine().file("game.ini", edited(game_ini(daemon.url(), cast_of(2), ""),
                                                          "boris@", "BORIS+2@")),
                founder.folder()});
  guest.does({"join", founder.new_emails().at(0), guest.folder()});
  CHECK(count("anna") == 1);
  CHECK(count("boris") == 1);
  check_lacks(daemon.log(), "an email for");
  const Path question = rig.arrival("boris", "Do you want");
  for (const char* strangers_words : {"Winter War", "Boris", "Anna"}) {
    // The mail server's own headers hold random letters.
    check_lacks(contents(question).substr(contents(question).find("\nFrom:")), strangers_words);
  }

  // A scanner that follows every link confirms nothing.
  const std::string stop = stop_link(question);
  check_has(curl(stop).body, "Stop all email");
  check_has(curl(edited(stop, "/stop", "/confirm")).body, R"(action="/club/mail/)");
  CHECK(curl(daemon.url() + "/mail/" + std::string(32, '0') + "/confirm", {"-X", "POST"}).status ==
        404);
  game["Anna"].does({"roll", "land-combat", "--for", "Lodz"});
  CHECK(count("boris") == 1);

  confirm("boris");
  game["Anna"].does({"roll", "land-combat", "--for", "Kutno"});
  CHECK(count("anna") == 1);
  CHECK(count("boris") == 2);
  CHECK(stop_link(rig.arrival("boris", "Kutno")) == stop);
  // The rig refuses the other spelling, which must not count against this one.
  founder.does({"fetch"});
  founder.does({"roll", "free", "--for", "nothing"});
  wait_until([&] { return has_text(daemon.log(), "is given up"); });
  game["Anna"].does({"roll", "land-combat", "--for", "Torun"});
  CHECK(count("boris") == 3);
  // But the page says so, and can start that spelling again.
  const std::string own_page = edited(stop, "/stop", "");
  check_has(curl(own_page).body, "has refused an email from here");
  check_has(curl(own_page + "/confirm", {"-X", "POST"}).body, "You get the results");
  daemon.does({"ban", "boris@example.org"});
  check_has(curl(own_page).body, "has banned your address");
  daemon.does({"unban", "boris@example.org"});

  check_has(curl(stop, {"-d", "List-Unsubscribe=One-Click"}).body, "sends you no more email");
  game["Anna"].does({"roll", "land-combat", "--for", "Radom"});
  CHECK(count("boris") == 3);
  check_lacks(daemon.log(), found_in(stop, "[0-9a-f]{32}"));
}

TEST_CASE_FIXTURE(PublicServer,
                  "a question that may have gone is not asked again, and keeps no other back") {
  daemon.restart({std::string("url = ") + public_url,
                  "[mail]\nfrom = dice@example.org\ngather = 0\nretry = 1\n" +
                      rig.server("smtp-tap") + rig.login() + "timeout = 1"});
  rig.steer("stall", "To: anna@");
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  CHECK(count("boris") == 1);
  CHECK(count("anna") == 1);
  check_has(daemon.log(), "after it was given the whole email");
}

TEST_CASE_FIXTURE(PublicServer,
                  "a refused address rests for a week, and after three refusals for good") {
  const Game game(daemon.url(), {{"Anna", "Axis"}, {"Nobody", "Allies"}});
  game.begin_impulse();
  int hex = 0;
  const auto tries_after = [&](int days) {
    settle();
    daemon.restart_after(days);
    game["Anna"].does({"roll", "land-combat", "--for", std::to_string(++hex)});
    settle();
    return has_text(daemon.log(), "is given up");
  };
  // The rig's certificate would not last that long.
  daemon.restart(
      {std::string("url = ") + public_url,
       "[mail]\nfrom = dice@example.org\ngather = 0\n" + rig.server("smtp", "relay", "none")});
  CHECK(!tries_after(6));
  CHECK(tries_after(8));
  CHECK(tries_after(16));
  CHECK(!tries_after(100));
  check_has(daemon.does({"unban", "nobody@example.org"}), "will be tried again");
  CHECK(tries_after(101));
}

TEST_CASE_FIXTURE(PublicServer, "the player who is due is reminded, three times at most") {
  const Game game(daemon.url(), cast_of(2), "setup = none\nremind_days = 5");
  const Game unhurried(daemon.url(), cast_of(2));
  confirm("anna");
  confirm("boris");
  settle();
  daemon.restart(
      {std::string("url = ") + public_url,
       "[mail]\nfrom = dice@example.org\ngather = 0\n" + rig.server("smtp", "relay", "none")});
  const auto reminders = [&](const std::string& user) {
    return std::ranges::count_if(rig.messages(user), [](const auto& message) {
      return has_text(squeeze(contents(message.second)), "a reminder that");
    });
  };
  // A result that follows shows that the mailer has made its round.
  int free_rolls = 0;
  const auto pass_days = [&](int days) {
    daemon.restart_after(days);
    for (int round = 0; round < 2; ++round) {
      unhurried["Anna"].does({"roll", "free", "--for", std::to_string(++free_rolls)});
      settle();
    }
  };
  pass_days(4);
  CHECK(reminders("anna") == 0);
  game["Boris"].does({"orders", "clear"});
  pass_days(6);
  const Path reminder =
      rig.arrival("anna", "[Winter War] Sep/Oct 1939 impulse 1: a reminder that it is your move");
  check_has(contents(reminder), "Anna is due for W1");
  check_has(contents(reminder), public_url + found_in(game["Anna"].status("page"), "/games/.*"));
  static_cast<void>(stop_link(reminder));
  for (const auto& [days, expected] : std::map<int, int>{{8, 1}, {12, 2}, {18, 3}, {50, 3}}) {
    pass_days(days);
    wait_until([&] { return reminders("anna") >= expected; });
    CHECK(reminders("anna") == expected);
  }
  CHECK(reminders("boris") == 0);

  game.begin_impulse();
  static_cast<void>(game.end_impulse("Anna"));
  pass_days(56);
  static_cast<void>(rig.arrival("boris", "Boris is due for W1"));
  CHECK(reminders("anna") == 3);
}

TEST_CASE_FIXTURE(PublicServer, "a server that strangers can reach needs a url for its links") {
  daemon.stop(SIGTERM);
  write_file(daemon.machine() / "emwif.ini",
             edited(contents(daemon.machine() / "emwif.ini"), std::string("url = ") + public_url,
                    "proxies = ::1"));
  check_fails(daemon.tries({"serve"}), 1, R"(needs a line "url = ...")");
}

}  // namespace mwif::test
