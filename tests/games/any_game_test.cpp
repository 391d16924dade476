// Games from rules files of the players' own.

#include <algorithm>
#include <random>
#include <utility>

#include "mwif_pbem/rulebook/rulebook.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// Returns the phases that were played.
std::set<std::string> play_at_random(const Game& game, unsigned seed) {
  std::mt19937 random(seed);
  std::set<std::string> phases;
  for (bool moved = true; std::exchange(moved, false);) {
    for (const auto& player : game.players()) {
      player->does({"fetch"});
      const Json status = player->json({"status"});
      if (const auto next = from_json<std::vector<Strings>>(status.at("next")); !next.empty()) {
        phases.insert(status.at("phase").string());
        player->does(next[random() % next.size()]);
        game.deliver(*player);
        moved = true;
      }
    }
  }
  CHECK(game["Anna"].status("status") == "finished");
  game.check_same_log();
  check_has(game["Boris"].does({"audit"}), "Nothing false was found");
  return phases;
}

TEST_CASE("the examples of other rules start games") {
  const Daemon daemon;
  const Player anna("Anna");
  copy_folder(source_folder() / "ini_examples", anna.machine() / "examples");
  for (const auto& [name, title] : Cast{{"take-turns", "Friday Game (Take turns, 20 turns)"},
                                        {"cards", "Cloak and Dagger (Cloak and Dagger, 6 turns)"},
                                        {"skirmish", "Border Clash (Skirmish, 200 turns)"}}) {
    const Path ini = anna.machine() / "examples" / (name + ".ini");
    write_file(ini, edited(contents(ini), "http://127.0.0.1:8750", daemon.url()));
    check_has(anna.does({"new", ini, anna.machine() / name}), title);
  }
}

TEST_CASE("five players take turns and roll dice, with one email each") {
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(5),
                  with_rules("ini_examples/take-turns.yaml") + "turns = 2");
  check_has(game["Enzo"].does({"rules", "show"}), "Dice (2d6)");
  for (int turn = 1; turn <= 2; ++turn) {
    check_fails(game["Boris"].tries({"roll", "dice"}), 1, "Anna is due for Turn");
    for (const auto& player : game.players()) {
      player->does({"add", "Move, " + player->name() + ", U" + player->status("seat").substr(1) +
                               (turn == 1 ? ", Rome, Paris" : ", Paris, Oslo")});
      CHECK(player->json({"roll", "dice"}).at("dice").items().size() == 2);
      player->does({"done"});
      CHECK(game.deliver(*player).size() == 1);
    }
  }
  CHECK(game["Anna"].status("status") == "finished");
  CHECK(game["Anna"].json({"board", "--place", "Oslo"}).at("units").items().size() == 5);
  game.check_same_log();
}

TEST_CASE("a ruleset that was written from its page alone plays to the end") {
  const Daemon daemon;
  const Game game(daemon.url(), each_for_themselves(3),
                  with_rules("tests/games/third_ruleset.yaml"));
  CHECK(game["Chen"].json({"rules", "check"}).at("findings").items().empty());
  CHECK(play_at_random(game, 1901).size() >= 4);
}

TEST_CASE("rules check fails on a flawed file, and new refuses one that would loop") {
  const Daemon daemon;
  const Player anna("Anna");
  const Path rules = anna.machine().file("loop.yaml",
                                         "name: Loop\nphases:\n- {id: a, owed: one all}\n- {id: b, "
                                         "then: {go: b}}\n- {id: c, then: {advance: end}}\n");
  const Run checked = anna.tries({"rules", "check", rules});
  for (const char* words : {"loop.yaml:4: play would loop for ever", "loop.yaml:5: no branch",
                            "loop.yaml:3: this is a dead end"}) {
    check_fails(checked, 1, words);
  }
  check_fails(
      anna.tries({"new",
                  anna.machine().file("game.ini", game_ini(daemon.url(), each_for_themselves(2),
                                                           "rules = loop.yaml")),
                  anna.folder()}),
      1, "would loop for ever");
  const Run drawn =
      run({"dot", "-Tsvg",
           anna.machine().file("wif.dot", anna.does({"rules", "show", "wif", "--dot"}))});
  check_has(drawn.out, "L1 Land action");
  CHECK(drawn.err.empty());
}

TEST_CASE("a loop that the review misses is refused, and nobody is blamed") {
  const Daemon daemon;
  const TempFolder folder;
  const Path rules =
      folder.file("loop.yaml",
                  "name: Loop\nphases:\n- {id: a, owed: one phasing, choices: spin, then: [{when: "
                  "{chose: spin}}, {advance: end}]}\n"
                  "- {id: b, owed: one all, when: {option: 1}, eliminates: yes, then: {go: b}}\n");
  const Game game(daemon.url(), each_for_themselves(2), "rules = " + rules.string());
  check_fails(game["Anna"].tries({"done", "--choose", "spin"}), 1,
              "cannot go on by this game's rules");
  game["Anna"].does({"done"});
  CHECK(game["Anna"].status("status") == "finished");
}

TEST_CASE("neither the shared code nor the daemon names a game's rules") {
  Strings words = {"skirmish", "\"axis\"", "\"allies\""};
  for (const Phase& phase : world_in_flames().ruleset.phases) {
    words.push_back("\"" + lower(phase.name) + "\"");
  }
  // A ruleset's own term for the side that has won a contest.
  std::erase(words, "\"initiative\"");
  for (const char* folder : {"common", "emwif_daemon"}) {
    for (const Path& file : files_in(source_folder() / folder)) {
      const std::string text = replace_all(lower(contents(file)), R"(class="axis")", "");
      CHECK_MESSAGE(std::ranges::none_of(
                        words, [&](const std::string& word) { return has_text(text, word); }),
                    file.string());
    }
  }
}

}  // namespace
}  // namespace mwif::test
