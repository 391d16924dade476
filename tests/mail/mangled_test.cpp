// Mail that arrives changed, and saved mail in all its forms.

#include <fmt/core.h>

#include <random>

#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

const Strings& treatments() {
  static const Strings all = {"forwarded",
                              "forwarded-as-file",
                              "forwarded-inline",
                              "attached-by-hand",
                              "footered",
                              "reencoded",
                              "uuencoded",
                              "renamed",
                              "rewritten",
                              "zipped-by-gateway",
                              "rich-text rewritten",
                              "smime-signed",
                              "reencoded rewritten forwarded forwarded-as-file",
                              "renamed footered forwarded"};
  return all;
}

/// A game whose third player has read no mail. The others have played into the simultaneous phases.
struct Backlog {
  Backlog() {
    Player& anna = game["Anna"];
    Player& helene = game["Hélène"];
    const auto pass = [&](Player& from, const Player& to) {
      for (const Path& email : from.new_emails()) {
        to.does({"receive", emails.emplace_back(email)});
      }
    };
    game.begin_impulse();
    anna.does({"add", "Note, Lodz is attacked"});
    anna.does({"roll", "land-combat", "--for", "Orléans", "--dice", "2d10"});
    anna.does({"attach", anna.machine().file("war.vsav", std::string("\0\r\n.\nFrom \xff", 11))});
    anna.does({"done"});
    anna.does({"roll", "12", "--set", "needs=0"});
    pass(anna, helene);
    helene.does({"done", "--for-side"});
    helene.does({"done", "--choose", "land"});
    helene.does({"roll", "land-combat", "--for", "Metz"});
    helene.does({"done", "--for-side", "-m", "À bientôt"});
    helene.does({"roll", "12", "--set", "needs=10"});
    pass(helene, anna);
    anna.does({"done", "-m", "Sealed"});
    pass(anna, helene);
    helene.does({"done", "--for-side"});
    pass(helene, anna);
    boris().back_up();
  }

  [[nodiscard]] Player& boris() const { return game["Boris"]; }

  /// Boris has the log of those who got clean mail. Then he forgets it.
  void check_caught_up() const {
    game.check_same_log();
    check_has(boris().log(), "Sealed");
    boris().restore();
    REQUIRE(boris().log() != game["Anna"].log());
  }

  Daemon daemon;
  Game game{daemon.url(), {{"Anna", "Axis"}, {"Boris", "USSR"}, {"Hélène", "France, CW"}}};
  std::vector<Path> emails;
};

Bytes mbox_entry(const Bytes& message) {
  return "From someone Fri Sep  1 04:45:00 1939\n" + replace_all(message, "\r\n", "\n") + "\n";
}

}  // namespace

TEST_CASE("shuffled, doubled and mangled emails give the same log as clean ones") {
  const Backlog backlog;
  MailRig rig;
  const Player& boris = backlog.boris();
  std::mt19937 random(1939);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
  for (const std::string& how : treatments()) {
    CAPTURE(how);
    std::vector<Bytes> messages;
    for (const Path& email : backlog.emails) {
      messages.insert(messages.end(), 2, mangled(email, how));
    }
    std::ranges::shuffle(messages, random);

    for (const Bytes& message : messages) {
      boris.does({"receive", boris.machine().file("saved.eml", message)});
    }
    backlog.check_caught_up();

    for (const auto& [name, file] : rig.messages("boris")) {
      std::filesystem::remove(file);
    }
    for (const Bytes& message : messages) {
      rig.drop("boris", message);
    }
    for (const char* port : {"imaps", "pop3s"}) {
      CAPTURE(port);
      rig.set_up(boris, rig.server(port));
      boris.does({"fetch"});
      backlog.check_caught_up();
    }
  }
}

TEST_CASE("a truncated email gives a clear error, wherever it is cut") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const Path turn = game.end_impulse("Anna");
  const Player& boris = game["Boris"];
  const std::string before = boris.snapshot();
  for (const char* how : {"", "forwarded", "forwarded-as-file"}) {
    const Bytes whole = mangled(turn, how);
    // What follows the attachment is not needed.
    for (std::size_t length = 0; length + 400 < whole.size(); length += 1 + (length / 8)) {
      CAPTURE(length);
      const Run result =
          boris.tries({"receive", boris.machine().file("cut.eml", whole.substr(0, length))});
      check_fails(result, result.code == 1 ? 1 : 3,
                  result.code == 1 ? "is not a game email" : "was damaged");
      CHECK((result.code == 3 || length < 1500));
    }
  }
  CHECK(boris.snapshot() == before);
}

TEST_CASE(
    "receive and verify take an mbox, a Maildir, a folder, attachments and the standard input") {
  const Backlog backlog;
  const Player& boris = backlog.boris();
  const Game other(backlog.daemon.url(), cast_of(2));
  other.begin_impulse();
  std::vector<Bytes> pile = {other_mail(1), other_mail(3), contents(other.end_impulse("Anna")),
                             contents(other.invitation("Boris")),
                             mangled(backlog.emails.front(), "answered")};

  for (const Path& email : backlog.emails) {
    pile.insert(pile.begin() + 1, mangled(email, "attached-by-hand"));
  }
  const Path maildir = boris.machine() / "Maildir";
  for (const char* part : {"tmp", "new", "cur", ".Junk/cur"}) {
    make_folder(maildir / part);
  }
  write_file(maildir / "tmp/half", contents(backlog.emails.front()).substr(0, 2000));
  write_file(maildir / "dovecot.index", "index");
  make_folder(boris.machine() / "Downloads/deeper");
  std::filesystem::create_directory_symlink("..", boris.machine() / "Downloads/deeper/loop");
  Bytes mbox;
  Strings files;
  for (const Bytes& message : pile) {
    mbox += mbox_entry(message);
    write_file(
        maildir / (files.size() % 2 == 0 ? "new" : ".Junk/cur") / std::to_string(files.size()),
        message);
    files.push_back(
        boris.machine().file(fmt::format("Downloads/deeper/{}.eml", files.size()), message));
  }
  const Path saved = boris.machine().file("Inbox", mbox);

  for (Strings command :
       std::vector<Strings>{{saved}, {maildir}, {boris.machine() / "Downloads"}, files, {"-"}}) {
    CAPTURE(command);
    command.insert(command.begin(), "verify");
    const Run verified = run(boris.command(command), saved);
    CHECK_MESSAGE(verified.code == 0, verified.err);
    check_has(verified.out, "It is a signed turn email");
    // An invitation can be checked by itself, whatever its game.
    check_has(verified.out, "Passed over 4 other messages.");
    command.front() = "receive";
    const Run received = run(boris.command(command), saved);
    CHECK_MESSAGE(received.code == 0, received.err);
    check_has(received.out, "Passed over 5 other messages.");
    backlog.check_caught_up();
  }
  for (Path email : backlog.emails) {
    CHECK(run(boris.command({"receive", "-"}), email.replace_extension(".mwif")).code == 0);
  }
  backlog.check_caught_up();

  // Apple Mail's own files, and an mbox from Windows.
  const Bytes first = contents(backlog.emails.front());
  boris.does({"verify",
              boris.machine().file("1.emlx", fmt::format("{}  \n{}<?xml?>", first.size(), first))});
  boris.does({"verify", boris.machine().file("crlf", replace_all(mbox, "\n", "\r\n"))});

  check_fails(boris.tries({"receive", boris.machine().file(
                                          "none", mbox_entry(pile[0]) + mbox_entry(pile.back()))}),
              1, "none of these 2 messages is an email of this game");
  check_fails(boris.tries({"receive", maildir / "cur"}), 1, "there is no file in");
  // One that is bad is named by its place, and does not stop the rest.
  const Run mixed = boris.tries(
      {"receive",
       boris.machine().file("mixed", mbox_entry(first.substr(0, first.size() - 500)) + mbox)});
  check_fails(mixed, 3, "mixed, message 1: the email was damaged");
  backlog.check_caught_up();
}

}  // namespace mwif::test
