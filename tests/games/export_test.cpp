#include "tests/support/browser.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

std::size_t count_of(std::string_view text, std::string_view part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

TEST_CASE("the report shows the whole shared log and the opponent's text stays text") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const std::string markup =
      "</td><script>document.title='won'</script><img src=x onerror=alert(1)>";
  game.begin_impulse();
  anna.does({"add", "Note, " + markup, "Note, =HYPERLINK(\"x\")", "Move, <b>, U1, @SUM(1), <i>",
             "Zzzz, <u>"});
  anna.does({"attach", anna.machine().file("..<s>.sav", "save")});
  anna.does({"roll", "9.6/X.2.3", "--for", markup});
  anna.does({"roll", "land-combat", "--for", "H1", "--dice", "20d10", "--set", "odds=<q>"});
  anna.does({"draw", "free", "--for", "chit", "--from", "<s>,<em>"});
  boris.does({"receive", game.end_impulse("Anna")});
  boris.does({"add", "Note, still my draft"});

  const Json files = boris.json({"export"});
  const std::string csv = contents(files.at("csv").string());
  CHECK(csv == anna.log());
  check_has(csv, R"x("'=HYPERLINK(""x"")")x");
  check_has(csv, ", '@SUM(1), ");

  const std::string page = page_in_chromium("file://" + files.at("html").string());
  check_has(page, "<title>Winter War: after-action report</title>");
  check_has(page, "&lt;/td&gt;&lt;script&gt;document.title='won'&lt;/script&gt;");
  for (const char* part : {"<script", "<img", "<i>", "<u>", "<s>", "<q>", "<em>", "<link",
                           "http://", "still my draft"}) {
    check_lacks(page, part);
  }
  check_has(page, "Turn 1: Sep/Oct 1939");
  check_has(page, "<h4>Impulse 1</h4>");
  CHECK(count_of(page, "<tr><td>#") == 5);
  // The weather, the attack and the impulse test were for the Axis. The Allies' fighters rolled
  // two.
  check_has(page, "<h3>Axis: 22 dice with 10 faces</h3>");
  check_has(page, "<h3>Allies: 2 dice with 10 faces</h3>");
  check_has(page, "With fair dice it falls between 4.30 and 6.70");
  CHECK(count_of(page, "<rect") == 20);
}

TEST_CASE("export replaces an earlier export and no other file") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Path report = anna.machine() / "out/war.html";
  anna.does({"export", "--html", report});
  check_has(contents(report), "Nothing has been rolled yet");
  game.begin_impulse();
  anna.does({"export", "--html", report});
  check_has(contents(report), "Axis: 1 die with 10 faces");
  const std::string before = anna.snapshot();
  check_fails(anna.tries({"export", "--csv", anna.folder() / "new.csv", "--html",
                          anna.folder() / "game.db"}),
              1, "is not an earlier export");
  check_fails(anna.tries({"export", "--csv", report}), 1, "is not an earlier export");
  CHECK(anna.snapshot() == before);
}

TEST_CASE("the report gives the result, the rewinds, and the rolls that the log lacks") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1");
  const Player& anna = game["Anna"];
  const auto report = [&] {
    const std::string file = anna.json({"export"}).at("html").string();
    return browse({"open", "file://" + file, "show", "report"}).at("report");
  };
  game.begin_impulse();
  anna.does({"roll", "land-combat", "--for", "Kutno", "--dice", "12d10", "--set", "odds=4:1"});
  game.agree("Boris", {"rewind", "L1"});
  SUBCASE("a concession in the middle of a phase") {
    anna.does({"roll", "land-combat", "--for", "Radom"});
    game.agree("Boris", {"concede"});
    const std::string page = report();
    for (const char* words :
         {"The game is over, conceded by the Allies.", "It is agreed to rewind to the start of",
          "L1 Land action: undone by the rewind of event #8", "Anna: Land combat, Kutno",
          "L1 Land action: not in the log", "Anna: Land combat, Radom"}) {
      check_has(page, words);
    }
  }
  SUBCASE("a winner") {
    game.play_to_end();
    const std::string page = report();
    CHECK(page.find("states that the Axis has won") < page.find("Timeline"));
  }
}

}  // namespace
}  // namespace mwif::test
