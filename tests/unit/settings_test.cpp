#include "mwif_pbem/settings/game_ini.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

Path example(const char* name) { return source_folder() / "ini_examples" / name; }

GamePlan plan_of(ByteView text) {
  const TempFolder folder;
  return read_game_ini(folder.file("game.ini", text), read_profile(example("player.ini")).servers);
}

std::string summary(const GamePlan& plan) {
  return plan.name + plan.server.url + encode(plan.seats) + encode(plan.setup);
}

std::string first_turn(const GamePlan& plan) {
  return turn_name(world_in_flames().ruleset, plan.setup, 1);
}

TEST_CASE("the example game files mean what they say") {
  const GamePlan shortest = plan_of(contents(example("game.ini")));
  CHECK(first_turn(shortest) == "Sep/Oct 1939");
  CHECK(turn_name(world_in_flames().ruleset, shortest.setup, shortest.setup.turns) ==
        "Jul/Aug 1945");
  CHECK(shortest.setup.options == std::vector{46, 47});
  CHECK(shortest.setup.free_rolls);
  CHECK(shortest.notices.empty());

  const GamePlan full = plan_of(contents(example("game-full.ini")));
  CHECK(full.server.url == "https://dice.example.org");
  CHECK(first_turn(full) == "Jul/Aug 1941");
  CHECK(full.setup.turns == 12);
  CHECK(full.setup.order.at(2) == Strings{"Germany", "Japan"});
  CHECK(full.seats.size() == 4);

  const GamePlan under_way = plan_of(contents(example("game-under-way.ini")));
  CHECK(under_way.setup.turns == 26);
  CHECK(under_way.setup.order.empty());
  CHECK(under_way.setup.in_turn);
  CHECK(under_way.setup.first_side == "Allies");
}

TEST_CASE("every scenario can be chosen and says what is assumed") {
  for (const Scenario& scenario : world_in_flames().scenarios) {
    const GamePlan plan =
        plan_of(edited(contents(example("game.ini")), "Global War", lower(scenario.name)));
    CHECK(first_turn(plan) == scenario.start);
    CHECK(plan.notices.size() == (scenario.number == 1 ? 0 : 2));
  }
}

TEST_CASE("a game file as people save it gives the same game") {
  const std::string clean = edited(contents(example("game.ini")), "Winter War", "Guerre d'été #2");
  const std::string latin = edited(clean, "é", "\xE9");
  std::string utf16 = "\xFF\xFE";
  for (const char c : latin) {
    utf16 += {c, '\0'};
  }
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, latin, utf16, edited(clean, "\n", "\r\n"),
        edited(clean, "\n", "\r"), edited(clean, "\n", " \n\t "), edited(clean, " = ", ":"),
        edited(clean, "scenario = Global War", "SCENARIO=\"global war\" ; why not"),
        edited(clean, "[player Anna]", "[ Player  \"Anna\" ] # me"),
        edited(clean, "46, 47", "47 46 # both"),
        edited(clean, "China, Commonwealth, France, USA, USSR", "china; CW; France, US and Russia"),
        edited(clean, "8750", "8750/")}) {
    CHECK(summary(plan_of(text)) == summary(plan_of(clean)));
  }
}

TEST_CASE("a bad game file gets its line and cause") {
  const auto refused = [](const char* from, const std::string& to, const char* words) {
    check_refused([&] { plan_of(edited(contents(example("game.ini")), from, to)); }, words);
  };
  refused("scenario =", "senario =",
          "game.ini:7: [game] has no setting \"senario\". Did you mean scenario?");
  refused("Global War", "Globl War",
          "game.ini:7: \"Globl War\" is not a scenario. Did you mean Global War?");
  refused("pace = quick", "pace = fast", "game.ini:11: pace");
  refused("pace = quick", "first_weather = 13", "game.ini:11: first_weather");
  refused("pace = quick", "land_dice = two", "game.ini:11: ");
  refused("46, 47", "46, 22", "game.ini:9: option 22 cannot be played by email: bounce");
  refused("46, 47", "46, partisans", "not an optional rule's number");
  refused("46, 47", "46\noptions = 47", "game.ini:10: options is set twice");
  refused("46, 47", "46\nturns = 0", "turns must be a whole number from 1");
  refused("46, 47", "46\nstart = Jan/Feb 1950", "Global War has no turn");
  refused("46, 47", "46\nstart = June 41", "is not a turn");
  refused("46, 47", "46\nsetup = Italy > Allies", "Germany is played, so it must stand once");
  refused("46, 47", "46\nsimultaneous = inturm", "Did you mean in-turn?");
  refused("46, 47", "46\nfree_rolls = maybe", "yes or no");
  refused("Germany, Italy", "Germany, Itly",
          "game.ini:22: \"Itly\" is not a power. Did you mean Italy?");
  refused("Germany, Italy", "Germany, France", "opposite sides");
  refused("China, Commonwealth", "Japan", "Japan is already played by Anna");
  refused("anna@example.org", "anna at example.org", "not an email address");
  refused("email = anna@example.org", "",
          "game.ini:20: [player Anna] needs a line \"email = ...\"");
  refused("[player Boris]", "[player anna]", "stands twice");
  refused("[player Boris]", "[player]", "needs a name");
  refused("[player Boris]", "[playr Boris]", "Did you mean [player]?");
  refused("[game]", "", "comes before any [section]");
  refused("http://127", "file://127", "not a dice server's address");
  refused("url = http://127.0.0.1:8750", "name = clob", "Did you mean club?");
  refused("8750", "8750\nkey = abc", "not a public key");
  refused("Winter War", "Roll #3: ten", "must not look like a line of dice");
  refused("Winter War", std::string("a\0b", 3), "not a plain text file");
}

TEST_CASE("an identity survives its file") {
  const Identity identity = Identity::generate();
  const Identity again = Identity::from_file_text(identity.file_text());
  CHECK(again.keys().signing.text() == identity.keys().signing.text());
  CHECK(again.secret().text() == identity.secret().text());
  CHECK(again.unlock(identity.lock("moves")) == "moves");
  check_refused(
      [&] {
        static_cast<void>(
            Identity::from_file_text(edited(identity.file_text(), "format: 1", "format: 2")));
      },
      "Upgrade mwif-pbem");
}

}  // namespace
}  // namespace mwif::test
