#include "common/base/codec.h"
#include "tests/compat/frozen_game.h"

namespace mwif::test {
namespace {

/// A charter pins its server's URL, so every fixture has this one. No other test uses the address.
constexpr const char* frozen_address = "127.39.9.1:19390";

/// A command, and what it printed when the game was frozen.
struct FrozenView {
  std::string who;
  Strings command;
  std::string output;

  MWIF_FIELDS(who, command, output)
};

/// Keeps the address from the tests of another checkout.
class AddressLock : FileLock {
 public:
  AddressLock() : FileLock("/tmp/mwif-test-fixtures.lock", 600, "another test of the fixtures") {}
};

std::string view_of(const Stage& stage, const StageStep& step) {
  return replace_all(stage.does(step), std::filesystem::canonical(stage.root()).string() + "/", "");
}

/// A later release may add members, and may reword what is meant for people.
bool still_holds(const Json& frozen, const Json& now) {
  if (frozen.type() == Json::Type::object && now.type() == Json::Type::object) {
    return std::ranges::all_of(frozen.keys(), [&](const std::string& key) {
      return contains(Strings{"words", "notices", "unchecked"}, key) ||
             (now.find(key) != nullptr && still_holds(frozen.at(key), now.at(key)));
    });
  }
  if (frozen.type() == Json::Type::array && now.type() == Json::Type::array) {
    return std::ranges::equal(frozen.items(), now.items(), still_holds);
  }
  return frozen.text() == now.text();
}

/// Release 0.1.0's audit of Skirmish counted the defender's dice for the attacker, and the
/// lottery's. It also flagged the rolls of a player who reports none of their step.
Json less_mistakes(const Json& frozen) {
  Json kept = Json::object();
  for (const std::string& key : frozen.keys()) {
    const std::string value = frozen.at(key).text();
    if (key == "flagged" && value == "1") {
      kept.set(key, 0);
    } else if (key != "dice" || !has_text(value, R"("faces":840)")) {
      kept.set(key, frozen.at(key));
    }
  }
  return kept;
}

void freeze(const FrozenGame& game, const Path& fixture) {
  Stage stage(frozen_address);
  play_to_middle(stage, game);
  std::vector<FrozenView> views;
  views.reserve(game.views.size());
  for (const StageStep& step : game.views) {
    views.push_back({step.who, step.command, view_of(stage, step)});
  }
  write_file(stage.root() / "frozen.json", encode(views));
  REQUIRE(stage.stop().code == 0);
  for (const Path& file : files_in(stage.root())) {
    for (const Path& local : {stage.root().parent_path().filename(), source_folder()}) {
      REQUIRE_MESSAGE(!has_text(contents(file), local.string()), file.string(), " has a path");
    }
  }
  stage.does({"shell",
              {"tar", "--create", "--xz", "--sort=name", "--owner=0", "--group=0",
               "--numeric-owner", "--file", fixture, "."}});
}

void check_emails(const Stage& stage) {
  Strings patterns = {"*/war/*/0*.eml", "server/outbox/*.eml"};
  // An open table has none.
  std::ranges::move(stage.matches("invitation.mwif"), std::back_inserter(patterns));
  for (const std::string& pattern : patterns) {
    const std::size_t count = stage.matches(pattern).size();
    CHECK(count > 0);
    CHECK(stage.json({"anna", {"verify", pattern}}).at("verified").items().size() == count);
  }
}

/// Returns the notes in the players' logs, with those that were still in a draft or under seal.
Strings check_views(const Stage& stage) {
  const auto views = decode<std::vector<FrozenView>>(contents(stage.root() / "frozen.json"));
  Strings notes;
  for (const FrozenView& view : views) {
    const StageStep step{view.who, view.command};
    const std::string now = view_of(stage, step);
    const bool same = view.command.front() == "--json"
                          ? still_holds(less_mistakes(Json::parse(view.output)), Json::parse(now))
                          : view.output == now;
    CHECK_MESSAGE(same, step.text(), "\nwas: ", view.output, "\nis:  ", now);
    for (const std::string& line : split_list(view.output, "\n")) {
      if (line.starts_with('E') && has_text(line, ", Note, ")) {
        notes.push_back(split_list(line).back());
      }
    }
  }
  return notes;
}

void thaw(const Path& fixture, int days_ahead, bool from_backup) {
  INFO(fixture.filename().string(), ", ", days_ahead, " days ahead");
  Stage stage(frozen_address);
  stage.does({"shell", {"tar", "--extract", "--no-same-owner", "--file", fixture}});
  stage.move_clock(days_ahead);
  check_emails(stage);
  CHECK(stage.does({"emwif", {"check", "dice.backup"}}) == stage.does({"emwif", {"check"}}));
  if (from_backup) {
    std::filesystem::remove_all(stage.root() / "server");
    stage.does({"emwif", {"restore", "dice.backup"}});
  }
  REQUIRE_MESSAGE(stage.serve(), stage.stop().err);
  const Strings notes = from_backup ? Strings() : check_views(stage);
  CHECK((from_backup || !notes.empty()));
  for (const std::string& player : Stage::players) {
    stage.does({player, {"fetch"}});
  }
  stage.play_to_end();
  stage.check_ending();
  const std::string log = stage.does({"dana", {"log", "--csv"}});
  for (const std::string& note : notes) {
    check_has(log, note);
  }
}

TEST_CASE("every frozen game opens and plays to its end") {
  const AddressLock lock;
  const std::vector<Path> fixtures = files_in(source_folder() / "tests/compat/fixtures");
  REQUIRE(!fixtures.empty());
  for (const Path& fixture : fixtures) {
    thaw(fixture, 3650, false);
    thaw(fixture, 0, true);
  }
}

// scripts/freeze sets MWIF_FREEZE to a folder, to keep the fixtures.
TEST_CASE("a game that is frozen now thaws where the clock is behind") {
  const AddressLock lock;
  const TempFolder folder;
  for (const FrozenGame& game : {frozen_war(), frozen_skirmish(), frozen_carried()}) {
    const std::string name = game.name + ".tar.xz";
    freeze(game, folder / name);
    thaw(folder / name, -365, false);
    if (const char* keep = std::getenv("MWIF_FREEZE")) {
      write_file(Path(keep) / name, contents(folder / name));
    }
  }
}

TEST_CASE("a frozen result holds only if nothing in it has changed") {
  const auto holds = [](const char* now) {
    return still_holds(Json::parse(R"({"dice":[3,4],"seat":{"name":"Anna"}})"), Json::parse(now));
  };
  CHECK(holds(R"({"dice":[3,4],"new":1,"seat":{"name":"Anna","new":1}})"));
  CHECK(!holds(R"({"dice":[3,5],"seat":{"name":"Anna"}})"));
  CHECK(!holds(R"({"dice":[3,4,5],"seat":{"name":"Anna"}})"));
  CHECK(!holds(R"({"dice":[3,4],"seat":{}})"));
}

}  // namespace
}  // namespace mwif::test
