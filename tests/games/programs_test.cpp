#include <csignal>

#include "tests/support/world.h"

namespace mwif::test {
namespace {

TEST_CASE("the demo plays a turn and shows three cheats fail") {
  const TempFolder folder;
  const Run demo = run({"env", "MWIF_BIN=" + player_program().parent_path().string(),
                        source_folder() / "scripts/demo", folder / "demo"});
  REQUIRE_MESSAGE(demo.code == 0, demo.err);
  for (const char* words :
       {"Both are in Nov/Dec 1939", "This roll was already made", "by Boris's orders",
        "kept secret", "but what was signed is", "sealed until every player", "The files are in"}) {
    check_has(squeeze(demo.out), words);
  }
  CHECK(demo.err.empty());
  CHECK(split(demo.out, "\n").size() < 90);
}

TEST_CASE("the example files start a server and games") {
  const TempFolder folder;
  const Path examples = folder / "examples";
  copy_folder(source_folder() / "ini_examples", examples);
  Daemon daemon(Strings{"--config", examples / "emwif.ini"});
  CHECK(path_exists(examples / "emwif-data/server.key"));
  const Player anna("Anna");
  write_file(anna.home() / "player.ini",
             edited(contents(examples / "player.ini"), "https://dice.example.org", daemon.url()));
  Strings games;
  for (const Path& file : files_in(source_folder() / "ini_examples")) {
    if (file.filename().string().starts_with("game")) {
      const Path copy = folder.file(
          "examples/copy.ini", replace_all(contents(file), "http://127.0.0.1:8750", daemon.url()));
      games.push_back(anna.json({"new", copy, folder / file.stem()}).at("game").string());
    }
  }
  CHECK(games.size() == 3);
  Player boris("Boris");
  boris.does({"join", folder / "game/outbox/invitation-P2-boris.eml", boris.folder()});
  daemon.stop(SIGTERM);
  check_has(contents(files_in(examples / "emwif-data/outbox").at(0)),
            "From: Club dice server <dice@example.org>");
}

TEST_CASE("the server says why it cannot start") {
  Daemon daemon;
  const TempFolder folder;
  const auto serve = [](const Path& data, const std::string& listen) {
    return run({server_program(), "serve", "--data", data, "--listen", listen});
  };
  check_fails(serve(folder / "data", daemon.url().substr(7)), 1, "cannot listen on");
  check_fails(serve(folder / "data", "8750"), 1, "is not HOST:PORT");
  check_fails(serve(daemon.data(), "127.0.0.1:0"), 75, "another emwif");
  check_fails(
      run({server_program(), "serve", "--config", folder.file("bad.ini", "[server]\nlisen = x\n")}),
      1, "bad.ini:2: [server] has no setting \"lisen\". Did you mean listen?");
  daemon.stop(SIGTERM);
  std::filesystem::remove(daemon.data() / "server.key");
  check_fails(serve(daemon.data(), "127.0.0.1:0"), 1, "server.key is missing");
  std::filesystem::copy(folder / "data/server.key", daemon.data());
  check_fails(serve(daemon.data(), "127.0.0.1:0"), 1, "another server key");
}

TEST_CASE("on a terminal done asks before it finishes what looks unfinished") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  game.begin_impulse();
  check_has(anna.on_terminal({"done"}, "\n"), "You have added nothing to L1");
  CHECK(anna.status("phase") == "L1");
  anna.does({"roll", "land-combat", "--attach", anna.machine().file("war.sav", "panzers")});
  check_has(anna.on_terminal({"done"}, "y\n"), "war.sav, is from before your last roll");
  CHECK(anna.status("phase") == "12");
}

TEST_CASE("without --home the identity is in the XDG folders and private") {
  const TempFolder home;
  const Run made = run({"env", "-u", "XDG_DATA_HOME", "HOME=" + (home / "").string(),
                        "XDG_CONFIG_HOME=" + (home / "config").string(), player_program(), "init",
                        "--name", "Anna", "--email", "anna@example.org"});
  CHECK(made.code == 0);
  CHECK(path_exists(home / "config/mwif-pbem/player.ini"));
  using std::filesystem::perms;
  CHECK(std::filesystem::status(home / ".local/share/mwif-pbem/identity.txt").permissions() ==
        (perms::owner_read | perms::owner_write));
}

}  // namespace
}  // namespace mwif::test
