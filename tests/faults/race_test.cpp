#include <fmt/core.h>

#include <atomic>
#include <set>
#include <thread>

#include "common/base/codec.h"
#include "tests/support/stage.h"

namespace mwif::test {
namespace {

struct Racer {
  StageStep step;
  Run run{};

  [[nodiscard]] const std::string& name() const { return step.command.front(); }
};

/// Starts them all, with --json, before it waits for any.
std::vector<Racer> race(const Stage& stage, const std::vector<StageStep>& steps) {
  std::vector<std::unique_ptr<Child>> children;
  for (StageStep step : steps) {
    step.command.insert(step.command.begin(), "--json");
    children.push_back(std::make_unique<Child>(stage.command(step)));
  }
  std::vector<Racer> racers;
  racers.reserve(steps.size());
  for (const StageStep& step : steps) {
    racers.push_back({step, children[racers.size()]->wait()});
  }
  return racers;
}

/// What each command of that name gave as `field`, if it succeeded.
Strings results(const std::vector<Racer>& racers, std::string_view name, std::string_view field) {
  Strings found;
  for (const Racer& racer : racers) {
    if (racer.name() == name && racer.run.code == 0) {
      found.push_back(racer.run.json().at(field).text());
    }
  }
  return found;
}

std::size_t distinct(const Strings& texts) { return std::set(texts.begin(), texts.end()).size(); }

/// Each succeeded, or failed with one of these error codes.
void check_orderly(const std::vector<Racer>& racers, const Strings& codes = {}) {
  for (const Racer& racer : racers) {
    const bool orderly =
        racer.run.code == 0 || contains(codes, racer.run.json().at("error").at("code").string());
    CHECK_MESSAGE(orderly, racer.step.text(), "\n", racer.run.out);
  }
}

StageStep init_of(const std::string& player) {
  return {player, {"init", "--name", player, "--email", player + "@example.org"}};
}

StageStep join_as(const std::string& player, const std::string& seat) {
  return {player, {"join", "anna/war/outbox/invitation-" + seat + "*.eml", "."}};
}

struct Unfounded {
  Unfounded() {
    REQUIRE(stage.serve());
    for (const std::string& player : Stage::players) {
      stage.does(init_of(player));
    }
  }

  Stage stage;
  const StageStep founding{"anna", {"new", "game.ini", "."}};
};

/// Anna is in her land action.
struct UnderWay : Unfounded {
  UnderWay() {
    for (const StageStep& step : {founding,
                                  join_as("boris", "P2"),
                                  join_as("dana", "P3"),
                                  {"anna", {"roll", "weather"}},
                                  {"anna", {"done"}},
                                  {"anna", {"done", "--choose", "land"}}}) {
      stage.does(step);
    }
  }

  /// Adds, undos and rolls, among commands that only look. Keeps `notes` true to what they said.
  void race_in_draft(int round, const std::vector<StageStep>& more) {
    std::vector<StageStep> steps;
    for (int index = 0; index < 3; ++index) {
      steps.push_back({"anna", {"add", fmt::format("Note, first {} of round {}", index, round)}});
      steps.push_back({"anna", {index == 0 ? "status" : "log"}});
      steps.push_back({"anna", {"add", fmt::format("Note, second {} of round {}", index, round)}});
      steps.push_back({"anna", {index == 0 ? "fetch" : "undo"}});
      steps.insert(steps.end(), more.begin(), more.end());
    }
    steps.push_back({"anna", {"verify", "server/outbox/*-000004-P1.eml"}});
    racers = race(stage, steps);
    for (const Racer& racer : racers) {
      if (racer.run.code == 0 && (racer.name() == "add" || racer.name() == "undo")) {
        const std::string entry = racer.run.json().at("entries").items().at(0).string();
        notes[split_list(entry).back()] += racer.name() == "add" ? 1 : -1;
      }
    }
  }

  void check_notes(const std::string& player) const {
    const Strings cells = split_list(stage.does({player, {"log", "--csv"}}), ",\r\n");
    for (const auto& note : notes) {
      CHECK_MESSAGE(std::ranges::count(cells, note.first) == note.second, note.first);
    }
  }

  std::vector<Racer> racers;
  std::map<std::string, int> notes;  ///< How often each is to be in the log.
};

TEST_CASE_FIXTURE(UnderWay, "commands that race in one folder each happen once") {
  wait_until([&] { return !stage.matches("server/outbox/*-000004-P1.eml").empty(); });
  for (int round = 1; round <= 3; ++round) {
    race_in_draft(
        round,
        {{"anna", {"roll", "land-combat", "--for", fmt::format("H{}", round), "--dice", "9d100"}}});
    check_orderly(racers, {"nothing-to-undo", "undo-barrier"});
    CHECK(distinct(results(racers, "roll", "dice")) == 1);
    CHECK(std::ranges::count(results(racers, "roll", "repeat"), "false") == 1);
    check_notes("anna");
  }

  // The next phase needs a roll, and takes no entries.
  race_in_draft(4, {{"anna", {"done"}}});
  check_orderly(racers, {"nothing-to-undo", "undo-barrier", "no-entries", "roll-owed"});
  CHECK(results(racers, "done", "serial").size() == 1);

  racers = race(stage, std::vector<StageStep>(4, {"anna", {"roll", "12", "--set", "needs=0"}}));
  check_orderly(racers);
  CHECK(distinct(results(racers, "roll", "serial")) == 1);
  CHECK(stage.matches("anna/war/outbox/0*.eml").size() == 1);

  std::vector<StageStep> steps;
  for (int index = 0; index < 3; ++index) {
    steps.push_back({"boris", {"receive", "anna/war/outbox/0*.eml"}});
    steps.push_back({"boris", {"verify", "anna/war/outbox/0*.eml"}});
    steps.push_back({"boris", {"fetch"}});
    steps.push_back({"boris", {"status"}});
  }
  racers = race(stage, steps);
  check_orderly(racers);
  CHECK(std::ranges::count_if(results(racers, "receive", "received"),
                              [](const auto& text) { return has_text(text, "applied"); }) == 1);
  check_notes("boris");

  stage.play_to_end();
  stage.check_ending();
}

TEST_CASE("inits that race make one identity") {
  for (int round = 0; round < 5; ++round) {
    const Stage stage;
    const std::vector<Racer> racers = race(stage, std::vector(5, init_of("anna")));
    check_orderly(racers, {"exists"});
    Strings keys = results(racers, "init", "signing_key");
    REQUIRE(!keys.empty());
    keys.push_back(stage.json({"anna", {"key"}}).at("signing_key").text());
    CHECK(distinct(keys) == 1);
    CHECK(files_in(stage.root() / "anna").size() == 2);
  }
}

TEST_CASE_FIXTURE(Unfounded, "news and joins that race make one game and take one seat") {
  for (std::size_t round = 1; round <= 4; ++round) {
    for (const std::string& player : Stage::players) {
      std::filesystem::remove_all(stage.root() / player / "war");
    }
    std::vector<Racer> racers = race(stage, std::vector(4, founding));
    check_orderly(racers, {"exists"});
    CHECK(distinct(results(racers, "new", "game")) == 1);
    CHECK(Json::parse(stage.does({"emwif", {"games", "--json"}})).at("games").items().size() ==
          round);
    CHECK(stage.matches("anna/war/outbox/*.eml").size() == 2);

    // One that cannot reach the server takes its folder away again, from under the others.
    stage.stop();
    racers = race(stage, std::vector(6, join_as("boris", "P2")));
    check_orderly(racers, {"unreachable", "exists", "no-game", "file"});
    REQUIRE(stage.serve());

    racers = race(stage, {join_as("boris", "P2"), join_as("boris", "P3"), join_as("boris", "P2"),
                          join_as("boris", "P3")});
    check_orderly(racers, {"exists"});
    CHECK(distinct(results(racers, "join", "seat")) == 1);
    CHECK(stage.json({"anna", {"fetch"}}).at("serial").integer() == 2);
    CHECK(stage.json({"boris", {"fetch"}}).at("serial").integer() == 2);
  }
}

TEST_CASE("writers that race in one folder never mix their files") {
  const TempFolder folder;
  std::atomic<int> wrong = 0;
  const auto write_often = [&](char letter) {
    const Path own = folder / std::string(1, letter);
    for (std::size_t size = 1; size <= 100; ++size) {
      const std::string content(size * 100, letter);
      write_file(own, content);
      write_file(folder / "shared", content);
      const Bytes shared = contents(folder / "shared");
      wrong += contents(own) == content && shared == Bytes(shared.size(), shared.at(0)) ? 0 : 1;
    }
  };
  {
    std::vector<std::jthread> writers;
    for (const char letter : std::string("abcd")) {
      writers.emplace_back(write_often, letter);
    }
  }
  CHECK(wrong == 0);
  CHECK(files_in(folder / "").size() == 5);
}

}  // namespace
}  // namespace mwif::test
