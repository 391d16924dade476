// What players type and save is read as they meant it, or they are told.

#include "common/crypto/age.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

struct Typist {
  Typist() { game.begin_impulse(); }

  /// The command takes place, and its output is lost.
  void unheard(const Strings& arguments) const {
    Strings command = {"sh", "-c", R"("$@" >/dev/full)", "sh"};
    std::ranges::copy(anna.command(arguments), std::back_inserter(command));
    check_fails(run(command), 1, "cannot write the output");
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Typist, "a type can follow any name among an ask's options") {
  const Path orders =
      boris.machine().file("orders.yaml",
                           "Choosing losses:\n  answer: [CAV, weakest]\n  spare: HQ\n"
                           "11.2.2:\n  - {if: {unit: HQ}, answer: farthest}\n");
  const auto picked = [&](const std::string& options) {
    return boris.json({"orders", "try", "choosing-losses", "--file", orders, "--options", options})
        .at("answer")
        .string();
  };
  CHECK(picked("Rydz HQ strength=2, Lodz INF strength=4, Pomorska CAV strength=3") == "Pomorska");
  CHECK(picked("Army Group North HQ strength=1, 2nd Light Div INF strength=4") == "2nd Light Div");
  CHECK(picked("1st HQ strength=1, 1st CAV strength=4") == "1st CAV");
  CHECK(picked("Rydz HQ-I strength=2, Lodz INF strength=4") == "Lodz");
  CHECK(picked("u1 hq strength=1, Panzer IV strength=4") == "Panzer IV");
  CHECK(boris
            .json({"orders", "try", "11.2.2", "--file", orders, "--set", "unit=Rydz HQ-A",
                   "--options", "KIEL distance=1, NEW YORK distance=9"})
            .at("answer")
            .string() == "NEW YORK");
  const Path wide = boris.machine().file("wide.yaml", "Choosing losses:\n  spare: ＨＱ\n");
  check_has(boris.tries({"orders", "set", wide}).err, "has full-width characters");
}

TEST_CASE_FIXTURE(Typist, "an ask is not sent while its options lack what the question lists") {
  const auto ask = [&](const std::string& options) {
    return anna.tries({"ask", "choosing-losses", "--for", "Lodz", "--options", options});
  };
  const std::string before = anna.snapshot();
  check_fails(ask("Rydz hq cost=5 strength=2, Lodz INF strength=4"), 1,
              R"("Rydz hq" has no type; "Lodz" has no cost)");
  check_fails(ask("Rydz HQ POL cost=5 strength=2, Lodz INF cost=3 strength=4"), 1,
              "both HQ and POL could be the type");
  check_fails(ask("Rydz HQ cost=5 strength=5, Lodz INF cost=3 strength=4-3"), 1,
              "which orders cannot compare");
  CHECK(anna.snapshot() == before);
  check_has(ask("Rydz HQ cost=5 strength=2, Lodz INF cost=none strength=4").out, ": Rydz (ask");
}

TEST_CASE_FIXTURE(Typist, "a command with any other argument is no repeat") {
  unheard({"add", "Note, plan X"});
  const Run secret = anna.tries({"add", "--secret=me", "Note, plan X"});
  check_has(secret.out, "for your eyes only");
  check_has(secret.err, "had taken place, and it stands beside this one");
  check_has(secret.err, "it will go out IN CLEAR");
  check_has(anna.does({"secrets"}), "plan X");

  unheard({"add", "--file", anna.machine().file("more.csv", "Note, plan A\n")});
  check_has(anna.does({"add", "--file", anna.machine().file("more.csv", "Note, plan B\n")}),
            "plan B");

  unheard({"add", "--together", "--secret=me", "Note, plan Y"});
  check_has(anna.does({"add", "Note, plan Y", "--secret", "me", "--together"}),
            "It is not repeated");

  // A second `done` would finish another phase.
  unheard({"done", "-m", "On to Lodz"});
  const std::string serial = anna.status("serial");
  check_fails(anna.tries({"done"}), 1, "This one was not carried out");
  CHECK(anna.status("serial") == serial);
}

TEST_CASE_FIXTURE(Typist, "a file that is not UTF-8 is named with its first such line") {
  const auto add = [&](const Bytes& content, const Strings& flags = {}) {
    Strings command = {"add", "--all", "--file", anna.machine().file("moves.csv", content)};
    command.insert(command.end(), flags.begin(), flags.end());
    return anna.tries(command);
  };
  const Bytes russian = "Note, first\r\nNote, \xCC\xEE\xF1\xEA\xE2\xE0\r\n";
  const Run guessed = add(russian);
  CHECK(guessed.code == 0);
  check_has(guessed.err, R"(is read as Windows-1252. Line 2 then has "Note, Ìîñêâà")");
  const Run named = add(russian, {"--encoding", "windows-1251"});
  check_has(named.out, "Note, Москва");
  CHECK(named.err.empty());

  const Bytes stray =
      "Note, Köln\nNote, Orl\xE9"
      "ans\n";
  check_has(add(stray).err, R"(Line 2 then has "Note, Orléans", and line 1 has "Note, KÃ¶ln")");
  check_fails(add("Note, Łódź\nNote, b\x92s"), 1, "as line 2 shows");
  check_fails(add(stray, {"--encoding", "UTF-8"}), 1, "in UTF-8, as line 2 shows");
  check_fails(add("Note, \x90"), 1, "--encoding");
  check_fails(add(russian, {"--encoding", "Klingon"}), 1, "knows no encoding");
  check_has(add("Note, Köln", {"--encoding", "windows-1251"}).out, "Note, Köln");

  const Path profile = anna.home() / "player.ini";
  write_file(profile, contents(profile) + "\n; password = s\xE9same\n");
  const std::string told = anna.tries({"fetch"}).err;
  check_has(told, "player.ini is not UTF-8");
  check_lacks(told, "same");
}

TEST_CASE("a passphrase file is taken as typed, and opens the backups of release 0.1.0") {
  const Player anna("Anna");
  const TempFolder& machine = anna.machine();
  int homes = 0;
  const auto restores = [&](const Path& backup, const Bytes& phrase) {
    return run({player_program(), "--home", machine / std::to_string(++homes), "init", "--restore",
                backup, "--name", "Anna", "--email", "anna@example.org", "--passphrase-file",
                machine.file("phrase", phrase)})
               .code == 0;
  };
  for (const auto& [typed, formerly] : std::vector<std::pair<Bytes, Bytes>>{
           {"four\u00a0words at least", "four words at least"},
           {"\xCC\xEE\xF1\xEA\xE2\xE0 holds out", "Ìîñêâà holds out"}}) {
    const Path backup = machine / ("backup" + std::to_string(homes));
    anna.does(
        {"key", "--backup", backup, "--passphrase-file", machine.file("phrase", typed + "\r\n")});
    check_has(age::decrypt(contents(backup), {}, {typed}), "AGE-SECRET-KEY");
    CHECK(restores(backup, typed));
    CHECK(restores(machine.file("old", age::encrypt_with_passphrase(
                                           contents(anna.home() / "identity.txt"), formerly)),
                   typed));
  }
}

}  // namespace
}  // namespace mwif::test
