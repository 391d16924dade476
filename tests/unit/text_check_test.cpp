// An email's text against what is signed, and the chances of dice.

#include "common/journal/text_check.h"

#include <cmath>

#include "common/charts/tally.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

Throw combat_of(const std::string& subject) {
  Throw thrown;
  thrown.serial = 14;
  thrown.player = "Anna";
  thrown.kind = Kind::roll;
  thrown.purpose = Purpose{.step = "11.7.9.2", .subject = subject, .round = 1, .dice = Dice{2, 10}};
  thrown.result = Result{{}, "Land combat", {7, 9}, {}};
  return thrown;
}

bool is_false(const Throw& thrown, const std::string& text) {
  try {
    check_dice_in(text, {thrown}, {line_of(thrown)});
    return false;
  } catch (const Error& error) {
    return error.code() == "text-differs";
  }
}

TEST_CASE("only other dice for a signed roll make a text false") {
  for (const char* subject : {"H2012", "St. Lo", "roll 14: 2d10 gave 3"}) {
    const Throw thrown = combat_of(subject);
    const std::string line = line_of(thrown);
    CAPTURE(line);
    for (const std::string& text : Strings{
             line, "About roll #14: ouch", "Roll #14: with the modifiers that gave 16 + 2 = 18.",
             "Roll 14: 2d10 gave 16", "Roll #14: 2d10 gave 7 + 9", "Roll #15: Anna: 2d10 gave 20.",
             "Roll #14: 2d10 gave me grief", "About roll #14: last turn my 2d10 gave 19",
             "> " + replace_all(line, " ", "\r\n> "),
             edited(line, "11.7.9.2", "11.7.9.2 <http://11.7.9.2>")}) {
      CHECK_MESSAGE((!is_false(thrown, text) || has_text(subject, "gave")), text);
    }
    CHECK(!is_false(thrown, line));
    for (const std::string& text :
         Strings{edited(line, "7 + 9 = 16", "10 + 10 = 20"), edited(line, "7 + 9", "9 + 7"),
                 edited(line, "= 16", "= 18"), edited(line, "= 16", "= 160"),
                 line + "\nRoll 14: Anna, Land combat: 2d10 gave 10 + 10 = 20.",
                 "ROLL#14: 2d10\u00a0gave 16 + 1 = 17"}) {
      CHECK_MESSAGE(is_false(thrown, text), text);
    }
  }
}

TEST_CASE("other dice for a contest or a draw make a text false") {
  Throw contest = combat_of("");
  contest.result->sides = {"Axis", "Allies"};
  const std::string line = line_of(contest);
  CHECK(!is_false(contest, edited(line, "step", "Step")));
  CHECK(is_false(contest, edited(line, "Axis 7, Allies 9", "Allies 7, Axis 9")));
  Throw draw = combat_of("");
  draw.kind = Kind::draw;
  draw.purpose = Purpose{.step = "14.2", .round = 1, .from = {"I", "II", "III"}, .count = 1};
  draw.result = Result{{}, "Building units", {}, {"II"}};
  CHECK(!is_false(draw, edited(line_of(draw), "14.2", "14.2 <tel:142>")));
  CHECK(!is_false(draw, "Draw #14: that gave me nothing good"));
  CHECK(is_false(draw, edited(line_of(draw), "gave II.", "gave III.")));
}

TEST_CASE("the lines that nobody signed are listed once, however the rest is wrapped") {
  const GivenText given{{"Roll #1: Anna's die gave 3."}, "The end.", {"War", "War is on, Boris"}};
  const std::string whole =
      "War\n\nWar is on,\nBoris\nRoll #1: Anna\u2019s\n> die gave 3.\nThe end.\n";
  CHECK(!judge_text(given, {"War"}, {whole, whole}).is_doubtful());
  CHECK(judge_text(given, {}, {whole}).quotes_all);
  const std::string added = edited(whole, "The end.", "Correction: 18 War\nThe end. Not so.");
  CHECK(judge_text(given, {"War is off"}, {added, added}).unsigned_lines ==
        Strings{"Subject: War is off", "Correction: 18 War", "The end. Not so."});
  CHECK(judge_text(given, {}, {whole, "War\nThe end."}).left_out == given.required);
  CHECK(judge_text(given, {}, {"War"}).left_out == given.required);
  CHECK(!judge_text(given, {}, {" \n"}).has_text);
  std::string many;
  for (int line = 0; line < 1000; ++line) {
    many += std::to_string(line) + "\n";
  }
  const TextVerdict flood = judge_text(given, {}, {many});
  CHECK((flood.unsigned_count == 1000 && flood.unsigned_lines.size() == 200));
}

DiceTally tally_of_code(int code, int dice, int faces) {
  DiceTally tally{"Axis", faces, {}};
  for (int die = 0; die < dice; ++die, code /= faces) {
    tally.count((code % faces) + 1);
  }
  return tally;
}

TEST_CASE("the chances of a total and of a run are those that counting every outcome gives") {
  constexpr int dice = 6;
  constexpr int faces = 3;
  constexpr int outcomes = 729;
  for (int code = 0; code < outcomes; code += 7) {
    const DiceTally tally = tally_of_code(code, dice, faces);
    int totals = 0;
    int runs = 0;
    for (int other = 0; other < outcomes; ++other) {
      const double above = tally_of_code(other, dice, faces).mean() - tally.mean();
      totals += (tally.mean() < tally.expected_mean() ? above : -above) < 0.01 ? 1 : 0;
      int run = 0;
      for (int rest = other, die = 0; die < dice && run < tally.longest_run.length;
           ++die, rest /= faces) {
        run = (rest % faces) + 1 == tally.longest_run.face ? run + 1 : 0;
      }
      runs += run == tally.longest_run.length ? 1 : 0;
    }
    CHECK(std::round(tally.chance_of_total() * outcomes) == totals);
    CHECK(std::round(tally.chance_of_run() * outcomes) == runs);
  }
  check_has(tally_of_code(99'999, 5, 10).verdict(), "give so high a mean 1 time in 100,000.");
  check_has(tally_of_code(2, 1, 10).verdict(), "give so low a mean 30 times in 100.");
}

}  // namespace
}  // namespace mwif::test
