// What `fetch` reads, and what it leaves alone.

#include <csignal>
#include <ranges>

#include "common/crypto/primitives.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

Strings names_in(const MailRig& rig, const std::string& user) {
  const auto messages = rig.messages(user);
  const auto names = std::views::keys(messages);
  return {names.begin(), names.end()};
}

/// Anna's impulse is open, and Boris has not read any mail.
struct Unread {
  Unread() { game.begin_impulse(); }

  /// Waits until Dovecot has closed so many sessions.
  void wait_for_logouts(std::size_t count) const {
    wait_until([&] {
      return split(replace_all(rig.dovecot_log(), "Logged out", "\1"), "\1").size() > count;
    });
  }

  MailRig rig;
  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  const Player& boris = game["Boris"];
};

std::int64_t mailbox_count(const Json& fetched, const char* field) {
  return fetched.at("mailbox").at(field).integer();
}

}  // namespace

TEST_CASE_FIXTURE(Unread,
                  "one game email is found among 5,000 others, and a second fetch downloads none") {
  std::string port;
  SUBCASE("IMAP") { port = "imap-tap"; }
  SUBCASE("POP3") { port = "pop3-tap"; }
  const Bytes turn = contents(game.end_impulse("Anna"));
  for (int number = 0; number < 5000; ++number) {
    rig.drop("boris", other_mail(number));
    if (number == 3210) {
      rig.drop("boris", turn);
    }
  }
  const Strings before = names_in(rig, "boris");
  rig.set_up(boris, rig.server(port));

  const Json first = boris.json({"fetch"});
  CHECK(mailbox_count(first, "new") == 5001);
  CHECK(mailbox_count(first, "downloaded") == 1);
  game.check_same_log();
  const Bytes sent = rig.tapped("down");
  CHECK(has_text(sent, "Holiday 4999"));
  CHECK(has_text(sent, "Written by mwif-pbem"));
  CHECK(!has_text(sent, "PRIVATE"));

  CHECK(mailbox_count(boris.json({"fetch"}), "new") == 0);
  const Bytes again = rig.tapped("down");
  CHECK(!again.empty());
  CHECK(!has_text(again, "Subject"));

  rig.drop("boris", other_mail(5000));
  CHECK(mailbox_count(boris.json({"fetch"}), "new") == 1);
  // A message's flags are in its name.
  wait_for_logouts(3);
  Strings after = names_in(rig, "boris");
  after.pop_back();
  CHECK((after == before));
}

TEST_CASE_FIXTURE(Unread, "fetch looks in Junk, and in the folders that the player names") {
  const Bytes turn = contents(game.end_impulse("Anna"));
  rig.set_up(boris);
  SUBCASE("flagged as Junk") { rig.drop("boris", turn, "Unwanted"); }
  SUBCASE("named Spam") { rig.drop("boris", turn, "Spam"); }
  SUBCASE("named by the player") {
    rig.drop("boris", turn, "Spiele.Z&APw-ge");
    check_has(boris.does({"fetch"}), "not received: Anna's email");
    rig.set_up(boris, rig.server("imaps") + "folders = Spiel\n");
    check_fails(boris.tries({"fetch"}), 1, R"(has no folder "Spiel")");
    rig.set_up(boris, rig.server("imaps") + "folders = Spiele.Züge\n");
  }
  check_has(boris.does({"fetch"}), "The turn email from Anna is verified and applied.");
  game.check_same_log();
}

TEST_CASE_FIXTURE(Unread, "a mailbox that is numbered anew is read again") {
  rig.set_up(boris);
  for (int number = 0; number < 5; ++number) {
    rig.drop("boris", other_mail(number));
  }
  CHECK(mailbox_count(boris.json({"fetch"}), "new") == 5);
  CHECK(mailbox_count(boris.json({"fetch", "--rescan"}), "new") == 5);

  // The game's email gets a number that the old mailbox had used.
  wait_for_logouts(2);
  for (const Path& file : files_in(rig.maildir("boris"))) {
    if (!has_text(file.filename().string(), "dovecot-uidvalidity")) {
      std::filesystem::remove(file);
    }
  }
  rig.drop("boris", contents(game.end_impulse("Anna")));
  CHECK(mailbox_count(boris.json({"fetch"}), "downloaded") == 1);
  game.check_same_log();
}

TEST_CASE_FIXTURE(
    Unread,
    "fetch steps past a bad email, reports it once, and is not misled by replies or bounces") {
  std::string port;
  SUBCASE("IMAP") { port = "imaps"; }
  SUBCASE("POP3") { port = "pop3"; }
  const Path turn = game.end_impulse("Anna");
  rig.set_up(boris, rig.server(port));

  rig.drop("boris", mangled(turn, "answered"));
  rig.drop("boris", mangled(turn, "bounced"));
  const Run quiet = boris.tries({"fetch"});
  CHECK(quiet.code == 0);
  check_has(quiet.err, R"(did not reach "boris@example.org": "552 5.2.2 Mailbox full")");

  const Bytes whole = contents(turn);
  rig.drop("boris", whole.substr(0, whole.size() - 500));
  rig.drop("boris", mangled(turn, "stripped"));
  rig.drop("boris", whole);
  const Run fetched = boris.tries({"fetch"});
  check_fails(fetched, 3, "L1 Land action from Anna, Boris to move\" in ");
  check_has(fetched.err, "its attachment is missing");
  check_has(fetched.err, "mwif-pbem resend");
  game.check_same_log();
  boris.does({"fetch"});
}

TEST_CASE_FIXTURE(Unread, "no message keeps fetch from the others") {
  std::string port;
  SUBCASE("IMAP") { port = "imaps"; }
  SUBCASE("POP3") { port = "pop3s"; }
  const Bytes turn = contents(game.end_impulse("Anna"));
  rig.set_up(boris, rig.server(port));
  const std::string nested = "From:" + repeated(" a:a:a:a:a:a:a:a:a:a:\r\n", 10'000);
  rig.drop("boris", nested + "\r\nHello\r\n");
  rig.drop("boris", "From: anna@example.org\r\nContent-Type: message/rfc822\r\n\r\n" + nested +
                        "\r\nHello\r\n");
  CHECK(mailbox_count(boris.json({"fetch"}), "downloaded") == 1);

  // The server cannot read one of its files. The size in its name lets it list the message.
  const Path unreadable = rig.maildir("boris") / "new/1.unreadable,S=10,W=10";
  write_file(unreadable, "Subject: x");
  std::filesystem::permissions(unreadable, std::filesystem::perms::none);
  rig.drop("boris", turn);
  for (int tries = 0; tries < 3; ++tries) {
    CHECK(boris.tries({"fetch"}).code == 75);
  }
  game.check_same_log();
  check_fails(boris.tries({"fetch"}), 75, "message 3 in ");
  for (const auto& [name, file] : rig.messages("boris")) {
    std::filesystem::permissions(
        file, std::filesystem::perms::others_read | std::filesystem::perms::owner_read);
  }
  CHECK(mailbox_count(boris.json({"fetch"}), "new") == 1);
  CHECK(mailbox_count(boris.json({"fetch"}), "new") == 0);
}

TEST_CASE_FIXTURE(Unread, "fetch reads the mailbox while the dice server is down") {
  rig.set_up(game["Anna"]);
  rig.set_up(game["Boris"]);
  // A large attachment, with lines that start with dots, crosses many buffers.
  std::string save;
  for (int line = 0; line < 60'000; ++line) {
    save += "." + sha256(std::to_string(line)).text() + "\n";
  }
  game["Anna"].does({"attach", game["Anna"].machine().file("war.vsav", save)});
  game["Anna"].does({"done"});
  game["Anna"].does({"roll", "12", "--set", "needs=0"});
  daemon.stop(SIGTERM);
  const Run fetched = game["Boris"].tries({"fetch"});
  check_fails(fetched, 75, "no answer from the dice server");
  check_has(fetched.out, "verified and applied");
  game.check_same_log();
  CHECK((contents(game["Boris"].status("save")) == save));
}

}  // namespace mwif::test
