#include "mwif_pbem/record_log/wording.h"
#include "tests/support/log_bench.h"

namespace mwif::test {
namespace {

constexpr std::string_view units = R"(
U1, Germany, H10, Guderian
U2, Germany, Kiel
U3, Italy, Kiel
U7, USSR, H12
U8, Poland, H12
H12, Lodz
)";
const Seat boris(1);

/// Anna plays `lines`, and only the last is refused.
void check_no_effect(const Strings& lines, std::string_view cause) {
  LogBench bench(units);
  check_lacks(join(flags_in(bench.play_lines({lines.begin(), lines.end() - 1}))), "no-effect");
  const Board before = bench.board();
  check_has(join(flags_in(bench.play_lines({lines.back()}))),
            "no-effect: it has no effect, since " + std::string(cause));
  CHECK(bench.board() == before);
}

TEST_CASE("each kind of entry leaves a unit where and as it says") {
  const std::vector<std::pair<Strings, std::string>> cases = {
      {{"ULMv, P1, U1, H10, H11"}, "Germany: H11"},
      {{"Move, Germany, U001, h010, Kiel", "Move, Germany, U1, KIEL, H5"}, "Germany: H5"},
      {{"Plac, Germany, U1, H99"}, "Germany: H99"},
      {{"LCDi, Germany, U1"}, "Germany: H10, disrupted"},
      {{"LCDi, Germany, U1", "Reor, Germany, U1"}, "Germany: H10"},
      {{"LCDi, Germany, U1", "Reor, Italy"}, "Germany: H10, disrupted"},
      {{"LCDi, Germany, U1", "Reor, Axis"}, "Germany: H10"},
      {{"LCDi, Germany, U1", "Reor, Anna"}, "Germany: H10"},
      {{"LCUX, Germany, U1, H10, Force pool", "Reor, Germany"}, "Germany: Force pool, destroyed"},
      {{"LCUX, Germany, U1, H10, Force pool", "Buil, Germany, U1, Force pool, Spiral"},
       "Germany: Spiral"},
      {{"LCSh, Germany, U1, H10, Spiral"}, "Germany: Spiral, shattered"},
      {{"LCRe, Germany, U1, H10, H9"}, "Germany: H9, disrupted"},
      {{"LCAd, Germany, 1, U1, No, H10, H12"}, "Germany: H12 (Lodz)"},
      {{"LCAd, Germany, 1, U1, Yes, H10, H12"}, "Germany: H12 (Lodz), disrupted"},
      {{"ACDX, Germany, U1, H10, Force pool", "PDie, MWIF, U1"}, "Germany: Force pool, destroyed"},
      {{"UJTF, 1, U1", "TFMv, 1, H10, Baltic, 5, 4, 3, 2, 2, 1"}, "Germany: Baltic, in TF1"},
      {{"UJTF, 1, U1", "TFMv, 1, H10, Baltic, 5, 4, 3, 2, 2, 1", "ULTF, 1, U1"}, "Germany: Baltic"},
      {{"UJTF, 1, U1", "Move, Germany, U1, H10, H11"}, "Germany: H11"},
      {{"Ownr, USSR, U1"}, "USSR: H10"},
      {{"Zzzz, u1, H55"}, "Germany: place unknown"},
      {{"Zzzz, U1", "ULMv, P1, U1, H70, H71"}, "Germany: H71"}};
  for (const auto& [lines, wanted] : cases) {
    LogBench bench(units);
    check_lacks(join(flags_in(bench.play_lines(lines))), "no-effect");
    CHECK_MESSAGE(bench.where("U1") == wanted, join(lines, " | "));
  }
}

TEST_CASE("a unit is known from its first mention") {
  LogBench bench;
  bench.play_lines({"ULMv, P1, U5, H1, H2", "Move, Finland, U6, H1, H2", "LCDi, Poland, U8"});
  CHECK(bench.where("U5") == "P1: H2");
  bench.play_lines({"LAtU, Italy, U5"});
  CHECK(bench.where("U5") == "Italy: H2");
  CHECK(flags_in(bench.play_lines(
            {"ULMv, P2, U8, H3, H4", "ULMv, P2, U9, H3, H4", "ULMv, P2, U6, H2, H3"}, boris)) ==
        Strings{"E7 no-effect: it has no effect, since U6 belongs to the Axis, not the Allies"});
  CHECK(bench.where("U8") == "Poland: H4");
  CHECK(bench.where("U9") == "USSR: H4");
}

TEST_CASE("an entry that does not fit the board is flagged and changes nothing") {
  check_no_effect({"ULMv, P1, U1, H11, H12"}, "U1 (Guderian) is in H10, not H11");
  check_no_effect({"ULMv, P1, U7, H12, H13"}, "U7 belongs to the Allies, not the Axis");
  check_no_effect({"ULMv, P2, U50, H1, H2"}, "USSR belongs to the Allies, not the Axis");
  check_no_effect({"Plac, Germany, U7, H1"}, "U7 belongs to the Allies");
  check_no_effect({"Zzzz, U7", "Move, Germany, U7, H1, H2"}, "U7 belongs to the Allies");
}

TEST_CASE("before values and task forces and lost units are checked") {
  check_no_effect({"LCUX, USSR, U7, H13, Force pool"}, "U7 is in H12 (Lodz), not H13");
  check_no_effect({"LCUX, Germany, U1, H10, Pool", "LAtU, Germany, U1"},
                  "U1 (Guderian) is destroyed");
  check_no_effect({"LCSh, USSR, U7, H12, Pool", "LCDi, USSR, U7"}, "U7 is shattered");
  check_no_effect({"LCUX, USSR, U7, H12, Pool", "LCRe, USSR, U7, Pool, H13"}, "U7 is destroyed");
  check_no_effect({"WSPA, Germany, U1, H10, H11, 9, 6", "WSPA, Germany, U1, H11, H12, 06.0, 4",
                   "UAPA, Germany, U1, H12, H13, 5, 0, 3, 2"},
                  "Movement points before is 5, but the last entry left U1 (Guderian) with 4");
  check_no_effect(
      {"LAtA, Germany, H12, 3, 2", "LAtA, Italy, H13, 1, 0", "LAtA, Germany, H14, 3, 2"},
      "Attacks before is 3, but the last entry left Germany with 2");
  check_no_effect({"UJTF, 1, U2", "UJTF, 1, U3", "UJTF, 1, U1"},
                  "U1 (Guderian) is in H10, but TF1 is in Kiel");
  check_no_effect({"UJTF, 1, U2", "UJTF, 2, U2"}, "U2 is already in TF1");
  check_no_effect({"UJTF, 1, U2", "ULTF, 2, U2"}, "U2 is in TF1, not TF2");
  check_no_effect({"ULTF, 1, U2"}, "U2 is in Kiel, and in no task force");
  check_no_effect({"UJTF, 1, U2", "TFMv, 1, Kiel, Baltic, 5, 4, 3, 2, 2, 1",
                   "TFM2, Germany, 1, 4, 2", "TFMv, 1, Baltic, North Sea, 4, 3, 2, 1, 1, 1"},
                  "Movement points before is 4, but the last entry left TF1 with 2");
}

TEST_CASE("counts start afresh with each phase") {
  LogBench bench(units);
  bench.play_lines({"LAtA, Germany, H12, 3, 2"});
  bench.processor().derived({"Done", {"P1", "L1", "", ""}});
  CHECK(flags_in(bench.play_lines({"LAtA, Germany, H12, 3, 2"})).empty());
}

TEST_CASE("a transaction has its whole effect or none") {
  LogBench bench(units);
  const Transactions played =
      bench.play_lines({"LCUX, USSR, U7, H12, Force pool", "+LCAd, Germany, 1, U1, No, H11, H12",
                        "LCDi, Poland, U8"});
  CHECK(flags_in(played) ==
        Strings{"E1 no-effect: it has no effect, being in one transaction with E2",
                "E2 no-effect: it has no effect, since U1 (Guderian) is in H10, not H11"});
  CHECK(bench.where("U7") == "USSR: H12 (Lodz)");
  CHECK(bench.where("U8") == "Poland: H12 (Lodz), disrupted");
}

TEST_CASE("taking back restores a state that the entry does not hold") {
  LogBench bench(units);
  const Transactions played = bench.play_lines({"LCDi, Germany, U1", "UNDM, Germany, U1"});
  Board board = bench.board();
  board.undo(played.at(1).changes);
  CHECK(board.find("U1")->state == UnitState::disrupted);
  board.undo(played.at(0).changes);
  CHECK(board.find("U1")->state == UnitState::ready);
  CHECK(changes_in_words(bench.words(), played.at(0).changes, true) ==
        Strings{"U1 (Guderian): H10, disrupted -> H10"});
}

TEST_CASE("an entry of an earlier step than a roll is flagged and keeps its effect") {
  LogBench bench(units);
  const Transactions played = bench.play(
      {bench.roll("9.6/X.4", "H12", 3), bench.typed("ULMv, P1, U1, H10, H11"),
       bench.roll("11.7.9.2", "H12", 9), bench.typed("LCRo, MWIF, Assault, 0, 0, 3:1, 9, 0"),
       bench.typed("LCAd, Germany, 1, U1, No, H11, H12"), bench.typed("ULMv, P1, U2, Kiel, H11"),
       bench.typed("LAtA, Germany, H13, 2, 1")});
  CHECK(flags_in(played) == Strings{"E6 late: it belongs to step 11.2 Land movement, but was added "
                                    "after roll #2 (Test, H12) was seen",
                                    "E7 late: it belongs to step 11.7.1 Declare attacks, but was "
                                    "added after roll #2 (Test, H12) was seen"});
  CHECK(bench.where("U2") == "Germany: H11");
  CHECK(flags_in(bench.play({bench.roll("10.3.3", "Baltic", 9),
                             bench.typed("TFMv, 1, Baltic, North Sea, 4, 3, 2, 1, 1, 1")},
                            Seat(0), "N1"))
            .empty());
}

TEST_CASE("any move of one's own unit after a roll says so") {
  LogBench bench(units);
  const Transactions played =
      bench.play({bench.roll("11.7.9.2", "H12", 9), bench.typed("Ordr, Germany, U1, H10, H11"),
                  bench.typed("Plac, Germany, U2, H1"), bench.typed("Ordr, USSR, U7, H12, H13")});
  check_has(played.at(1).lines.at(0).words, "(added after roll #1)");
  check_has(played.at(2).lines.at(0).words, "(added after roll #1)");
  check_lacks(played.at(3).lines.at(0).words, "added after");
}

TEST_CASE("a packet cannot go through the whole board over and over") {
  check_refused([] { LogBench().play_lines(Strings(101, "Reor, Germany")); },
                "at most 100 entries");
}

TEST_CASE("unused and repeated rolls are pointed out") {
  LogBench bench;
  CHECK(flags_in(bench.play({bench.roll("11.7.9.2", "H12", 1), bench.roll("11.7.9.2", "H120", 1),
                             bench.typed("Note, by save")}))
            .empty());
  CHECK(
      flags_in(bench.play({bench.roll("11.7.9.2", "H12", 1), bench.roll("11.7.9.2", "12 again", 9),
                           bench.typed("LCRo, MWIF, Assault, 0, 0, 3:1, 1, 0")})) ==
      Strings{"E5 repeated-roll: roll #3 (Test, H12) was for the same step and a like subject, and "
              "gave 1",
              "E5 unused-roll: no entry reports this roll, as they do others of its step"});
  CHECK(flags_in(
            bench.play({bench.roll("10.4.4", "H12 Axis", 1), bench.roll("10.4.4", "H12 Allies", 1)},
                       boris, "N2"))
            .empty());
}

TEST_CASE("entries read as plain words") {
  LogBench bench(units);
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"ULMv, P1, U1, H10, H11", "Germany moves U1 (Guderian) from H10 to H11"},
           {"ULMv, P1, U199, H2010, H2011", "Anna moves U199 from H2010 to H2011"},
           {"UAup, Italy, U3, Kiel, H12, Yes, 4, 0",
            "Italy flies U3 from Kiel by night to give ground support in H12 (Lodz)"},
           {"UAup, Germany, U2, Kiel, H12, No, 4, 0",
            "Germany flies U2 from Kiel to give ground support in H12 (Lodz)"},
           {"LCRe, USSR, U7, H12, H13", "U7 of USSR retreats from H12 (Lodz) to H13"},
           {"LCDi, Germany, U7", "U7 of USSR is disrupted"},
           {"DWar, Germany, Poland", "Germany declares war on Poland"},
           {"Note, {1} [and] {who}", "Anna notes: {1} [and] {who}"},
           {"Zzzz, a, b", "Anna records Zzzz, a, b"}}) {
    CHECK(bench.play_lines({line}).at(0).lines.at(0).words == words);
  }
  CHECK(bench.board().facts().at("Germany and Poland") == "at war");
}

}  // namespace
}  // namespace mwif::test
