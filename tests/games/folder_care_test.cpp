// A folder that is damaged, read-only or too large.

#include <unistd.h>

#include <filesystem>

#include "common/crypto/primitives.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// Each has played an impulse with a save, and Anna has rolled the next weather.
struct TwoSaves {
  explicit TwoSaves(std::size_t bytes = 1000) : saves{random_bytes(bytes), random_bytes(bytes)} {
    const InProcess quickly;
    game.begin_impulse();
    anna.does({"attach", anna.machine().file("first.sav", saves[0])});
    boris.does({"receive", game.end_impulse("Anna")});
    game.begin_reply();
    boris.does({"attach", boris.machine().file("second.sav", saves[1])});
    anna.does({"receive", game.end_impulse("Boris")});
    anna.does({"roll", "weather"});
  }

  Strings saves;
  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(TwoSaves, "a damaged database is named, and is mended in place") {
  const Path database = anna.folder() / "game.db";
  const std::string log = anna.log();
  const Bytes whole = contents(database);
  const Bytes spoilt = whole.substr(0, 8192) + Bytes(whole.size() - 8192, 'x');
  int copies = 0;
  for (const auto& [damaged, cause] :
       Cast{{"", "game.db is damaged: it is empty"},
            {whole.substr(0, 8192), "game.db is damaged: it was cut short"},
            {Bytes(5000, 'x'), "does not start as a database does"},
            {spoilt, "part of it is written over"}}) {
    write_file(database, damaged);
    const Run status = anna.tries({"status"});
    check_fails(status, 1, cause);
    check_has(status.err, "rebuild");
    const Run rebuilt = anna.tries({"rebuild", "."});
    CHECK_MESSAGE(rebuilt.code == 0, rebuilt.err);
    const std::string kept =
        ++copies == 1 ? "damaged-game.db" : "damaged-game-" + std::to_string(copies) + ".db";
    check_has(rebuilt.err, kept);
    CHECK(contents(anna.folder() / kept) == damaged);
    CHECK(anna.log() == log);
    CHECK(!has_text(rebuilt.out, "first.sav"));
  }
  anna.does({"done"});
}

TEST_CASE_FIXTURE(TwoSaves, "a read-only folder is read, audited and exported") {
  namespace fs = std::filesystem;
  const std::string log = anna.log();
  for (const Path& file : files_in(anna.folder())) {
    fs::permissions(file, fs::perms::owner_read);
  }
  fs::permissions(anna.folder(), fs::perms::owner_read | fs::perms::owner_exec);
  const auto unprivileged = [&](const Strings& arguments) {
    Strings words = anna.command(arguments);
    if (geteuid() == 0) {
      words.insert(words.begin(),
                   {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"});
    }
    return run(words);
  };
  const std::string before = anna.snapshot();
  CHECK(unprivileged({"log", "--csv"}).out == log);
  CHECK(unprivileged({"status"}).code == 0);
  check_has(unprivileged({"audit"}).out, "Nothing false was found");
  CHECK(unprivileged({"export", "--html", anna.machine() / "report.html"}).code == 0);
  check_fails(unprivileged({"add", "Note, no"}), 1, "Permission denied");
  CHECK(anna.snapshot() == before);
  fs::permissions(anna.folder(), fs::perms::owner_all);
}

TEST_CASE("a roll whose email cannot be written still shows its dice") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"done"});
  const Path outbox = anna.folder() / "outbox";
  remove_tree(outbox);
  write_file(outbox, "in the way");
  const Strings roll = {"roll", "12", "--set", "needs=0"};
  const Run first = anna.tries(roll);
  check_fails(first, 1, "Its email is not written yet");
  check_has(first.out, "Last impulse test: ");
  check_has(anna.tries(roll).out, split(first.out, "(").front());
  remove_file(outbox);
  anna.does({"fetch"});
  CHECK(game.deliver(anna).size() == 1);
  game.begin_reply();
}

TEST_CASE("Ctrl-C at a passphrase leaves the terminal showing what is typed") {
  const Player anna("Anna");
  const Path script = anna.machine().file("interrupt.py", R"(
import os, signal, subprocess, sys, termios
ours, theirs = os.openpty()
child = subprocess.Popen(sys.argv[1:], stdin=theirs, stdout=theirs, stderr=theirs,
                         preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
seen = b""
while b"assphrase" not in seen or termios.tcgetattr(theirs)[3] & termios.ECHO:
    seen += os.read(ours, 1000)
child.send_signal(signal.SIGINT)
print(child.wait(), bool(termios.tcgetattr(theirs)[3] & termios.ECHO))
)");
  const Run asked = run({"/usr/bin/python3", script, player_program(), "--home", anna.home(), "key",
                         "--backup", anna.machine() / "backup.age"});
  CHECK_MESSAGE(asked.out == "-2 True\n", asked.err);
}

TEST_CASE("compact brings a folder under 1.5 times what was attached, and loses nothing") {
  constexpr std::size_t bytes = 1'000'000;
  const InProcess quickly;
  TwoSaves played(bytes);
  Player& anna = played.anna;
  Player& boris = played.boris;
  Game& game = played.game;
  anna.does({"done"});
  anna.does({"done", "--choose", "land"});
  for (int round = 0; round < 2; ++round) {
    for (Player* player : {&anna, &boris}) {
      player->does({"attach", player->machine().file(
                                  "war.sav", played.saves.emplace_back(random_bytes(bytes)))});
      const Path email = game.end_impulse(player->name());
      (player == &anna ? boris : anna).does({"receive", email});
      player == &anna ? game.begin_reply() : game.begin_impulse();
    }
  }
  const auto disk = [&] {
    std::size_t sum = 0;
    for (const Path& file : files_in(anna.folder())) {
      sum += size_of_file(file);
    }
    return sum;
  };
  const std::size_t attached = bytes * played.saves.size();
  const std::vector<Path> written = files_in(anna.folder() / "attachments");
  write_file(written[2], "saved over");
  const std::string log = anna.log();
  CHECK(disk() > 3 * attached);
  CHECK(anna.json({"compact"}).at("freed").integer() > 0);
  CHECK(disk() < 3 * attached / 2);
  CHECK(files_in(anna.folder() / "attachments") == std::vector{written[2], written.back()});
  CHECK(anna.json({"compact"}).at("freed").integer() == 0);
  CHECK(anna.log() == log);

  check_fails(anna.tries({"bring-back", "secnd.sav"}), 1, "Did you mean second.sav?");
  CHECK(contents(std::string(trim(anna.does({"bring-back", "Second.sav"})))) == played.saves[1]);
  anna.does({"bring-back"});
  CHECK(contents(written[0]) == played.saves[0]);
  CHECK(contents(written[2]) == "saved over");

  // Boris loses all, and gets his own emails back from Anna, with his signature.
  static_cast<void>(anna.new_emails());
  anna.does({"resend", "--all", "--to", "Boris"});
  remove_tree(boris.folder());
  Strings rebuild = {"rebuild", boris.folder()};
  for (const Path& email : anna.new_emails()) {
    rebuild.push_back(email);
  }
  boris.does(rebuild);
  CHECK(contents(boris.folder() / "attachments" / written[1].filename()) == played.saves[1]);
  CHECK(files_in(boris.folder() / "attachments").size() == written.size());
}

}  // namespace
}  // namespace mwif::test
