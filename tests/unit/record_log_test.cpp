#include "mwif_pbem/record_log/log_file.h"
#include "tests/support/log_bench.h"

namespace mwif::test {
namespace {

const Vocabulary& words() {
  static const LogBench bench(
      "U1, Germany, , Guderian\nU2, Italy, , Inf\nU3, Italy, , INF\nH12, Łódź");
  return bench.words();
}

std::string tidy(std::string_view line) { return read_typed(words(), line).entry.text(); }

Strings entries_in(std::string_view file, Strings& notices) {
  Strings texts;
  for (const WrittenEntry& written : read_log_file(words(), file, "moves.csv", notices)) {
    texts.push_back(written.typed.entry.text());
  }
  return texts;
}

TEST_CASE("loose spellings of an entry give the published one") {
  for (const char* line :
       {"E1512, ULMv, T1000100, P2, U199, H2010, H2011", "1512,[ULMv],7,2,199,2010,2011",
        "ulmv, p2, u199, h2010, h2011,", "ULMv;Boris;U199;H2010;H2011;;",
        "ULMv\tP2\tU199\tH2010\tH2011", R"(" ULMv", "P2", "U199", " H2010", "H2011")"}) {
    CHECK(tidy(line) == "ULMv, P2, U199, H2010, H2011");
  }
  CHECK(read_typed(words(), "ULMv, 7, 2, 199, 2010, 2011").transaction == "T7");
  CHECK(tidy("Move, cw, 5, North Sea, Scapa Flow") ==
        "Move, Commonwealth, U5, North Sea, Scapa Flow");
  CHECK(tidy("Note, 1,000 men; \"quoted\"") == R"(Note, "1,000 men; ""quoted""")");
  CHECK(tidy("Note: a, b") == R"(Note, "a, b")");
  CHECK(tidy("Note, T34") == "Note, T34");
  CHECK(tidy("Note, T34, is here") == R"(Note, "T34, is here")");
  CHECK(tidy(R"(Note, "Lodz" falls)") == R"(Note, """Lodz"" falls")");
  CHECK(tidy("DWar, Germany, Prussia") == "DWar, Germany, Prussia");
  CHECK(tidy("ZZzz, T4, as it, came") == "ZZzz, as it, came");
  CHECK(tidy("Move, russia, guderian, ŁÓDŹ, 13") == "Move, USSR, U1, H12, H13");
  CHECK(tidy("Move, Chile, 7, 1, 2") == "Move, Chile, U7, H1, H2");
  CHECK(tidy("LCTD;MWIF;4,5") == "LCTD, MWIF, 4.5");
  CHECK(tidy("UJTF, tf3, 7") == "UJTF, TF3, U7");
  CHECK(tidy("LANo, Poland, y") == "LANo, Poland, Yes");
  CHECK(tidy("E9,CAPP,,Italy,U2,H1,H2") == "CAPP, Italy, U2, H1, H2");
}

TEST_CASE("a bad entry names its cause") {
  const auto refused = [](const std::string& line, const char* cause) {
    check_refused([&] { tidy(line); }, cause);
  };
  refused("ULMv, P1, U199, H2010", "takes 4 fields, not 3");
  refused("ULMv, P3, U199, H2010, H2011", "P1 to P2");
  refused("ULMv, Gemany, U199, H2010, H2011", "Did you mean Germany?");
  refused("ULMv, P1, tank, H2010, H2011", "Unit: \"tank\" is not a unit");
  refused("LAtA, Germany, H2012, one, 2", "is not a number");
  refused("I move my tank", "not an entry code");
  refused("", "not an entry code");
  refused("Note, \"open", "quote is not closed");
  refused("Note, \x1b[2J", "control characters");
  refused("Note, " + std::string(9000, 'x'), "at most");
  refused("Roll, P1, 9, 6, , 1, , 1d10, 10", "written by the tool");
  refused("roll, P1, 9, 6, , 1, , 1d10, 10", "written by the tool");
  refused("ACBo, Germany, U1, U2", "needs option 22");
  refused("Move, Germny, U1, H1, H2", "Did you mean Germany?");
  refused("Move, Germany, U1, H1, Łodź", "Did you mean Łódź?");
  refused("NaN, ULMv, 1, P1, U1, H1, H2", "is not an entry's number");
  refused("Move, Germany, Guderain, H1, H2", "Did you mean Guderian?");
  refused("Move, Italy, inf, H1, H2", "\"inf\" could be U2 or U3");
  refused("LCTD;MWIF;1,000", "could be 1000 or 1.000");
  refused("LANo, Poland, perhaps", "is not Yes or No");
  refused("UJTF, U1, U2", "is a unit, not a task force");
  refused("ULMov, P1, U1, H1, H2", "Did you mean ULMv?");
  check_refused([] { static_cast<void>(read_stored(words(), "roll, P1")); }, "written by the tool");
  check_refused([] { static_cast<void>(read_stored(words(), "Note,x")); },
                "not written as the tool writes");
}

TEST_CASE("the catalog has the 77 published codes and 21 of its own") {
  const Strings own = {"Roll", "Draw", "Ask",  "Pool", "Hide", "Show", "File",
                       "Done", "Note", "Plac", "Move", "Buil", "Reor", "Ordr",
                       "Ownr", "DWar", "Void", "UDef", "HDef", "FPIn", "FPOu"};
  Strings published = wif_catalog().names();
  CHECK(std::erase_if(published, [&](const std::string& name) { return contains(own, name); }) ==
        21);
  CHECK(published.size() == 77);
}

TEST_CASE("a charter's catalog is refused unless the tool can write its own entries by it") {
  for (const char* name : {"Mode", "ARDi", "Roll", "File", "Done", "Note"}) {
    Catalog catalog = wif_catalog();
    catalog.codes.at(name).fields.push_back({FieldType::text, "More"});
    check_refused([&] { static_cast<void>(Catalog::from(to_json(catalog))); },
                  "as the tool writes it");
  }
}

TEST_CASE("a log file as people save it gives the same entries") {
  const Strings wanted = {"ULMv, P1, U1, H1, H2", R"(Note, "on, to the east")"};
  for (const char* file : {
           "ULMv, P1, U1, H1, H2\nNote, on, to the east\n",
           "Anna's moves, turn 1\n\nCode,Player,Unit,From,To\nULMv,P1,U1,H1,H2\n,,,,\nNote,\"on, "
           "to the east\",,,\n",
           "sep=;\nEntry;Code;T\n1;ULMv;1;1;1;1;2\nEntry;Code;T\n2;Note;T2;on, to the east;;;\n",
           "\"ULMv, P1, U1, H1, H2\"\n\"Note, \"\"on, to the east\"\"\"\n",
           "Log\n# a comment\n ulmv \t anna \tGuderian\t1\t2\nNOTE\t\"on,\nto the east\"\n",
       }) {
    Strings notices;
    CHECK_MESSAGE(entries_in(file, notices) == wanted, file);
  }
  Strings notices;
  entries_in("My moves\nULMv, P1, U1, H1, H2", notices);
  CHECK(notices == Strings{"moves.csv:1: skipped the heading \"My moves\"."});
}

TEST_CASE("a mistyped row of a log file is never taken for a heading") {
  for (const auto& [file, cause] : std::map<std::string, std::string>{
           {"ULMov, P1, U1, H1, H2\nNote, a", "moves.csv:1: \"ULMov\" is not an entry code"},
           {"ULMov, 1, 1, 1, 2\nNote, a", "moves.csv:1: \"ULMov\" is not an entry code"},
           {"ULMv P1 U1 H1 H2\nNote, a", "moves.csv:1: \"ULMv P1 U1 H1 H2\" is not an entry code"},
           {"Note, a\n\nSecond impulse\n", "moves.csv:3: \"Second impulse\" is not an entry code"},
           {"Note, a\nNote, \"open\nNote, b\n", "moves.csv:2: a quote is not closed"},
           {"Notes, we attack\nNote, a", "moves.csv:1: \"Notes\" is not an entry code"},
           {"#N/A,Note,1,a\n2,Note,2,b", "moves.csv:1: \"#N/A\" is not an entry code"},
           {"Only a title\n", "moves.csv holds no entries"}}) {
    Strings notices;
    check_refused([&, &text = file] { entries_in(text, notices); }, cause);
  }
}

TEST_CASE("entries and transactions are numbered without gaps") {
  const Items items = {{.entry = "Note, a"},
                       {.entry = "Roll, P1", .event = 9},
                       {.entry = "Note, b", .joins = true},
                       {.entry = "CAPP, Italy"},
                       {.entry = "Note, c"}};
  Strings lines;
  std::ranges::transform(Numbering(wif_catalog()).of(Seat(), items), std::back_inserter(lines),
                         &LogLine::text);
  CHECK(lines == Strings{"E1, Note, T1, a", "E2, Roll, T2, P1", "E3, Note, T1, b",
                         "E4, CAPP, Italy", "E5, Note, T3, c"});
}

TEST_CASE("a log line holds no formula") {
  CHECK(LogLine{1, 1, {"Note", {"=1+1", "a,@b; -c", "-2", "+1.5"}}}.text() ==
        R"(E1, Note, T1, '=1+1, "a,'@b; '-c", -2, +1.5)");
}

TEST_CASE("an entry's roll must be the server's for that side") {
  const auto play = [](const Strings& entries) {
    LogBench bench;
    Items items = {bench.roll("9.6/X.2.3", "H1", 6), bench.roll("9.6/X.2.5", "H1", 7)};
    for (const std::string& entry : entries) {
      items.push_back({.entry = entry});
    }
    return bench.play(items);
  };
  const Transactions played = play({"ACRx, MWIF, 7, DA, DA", "ACRl, MWIF, 6, AA, AA"});
  CHECK(played.at(2).lines.at(0).words ==
        "In the air the Axis rolls 7: result DA, as modified DA (roll #2)");
  CHECK(played.at(3).lines.at(0).reports == std::vector<Serial>{1});
  check_refused([&] { play({"ACRx, MWIF, 6, DA, DA"}); },
                "reports 6, but roll #2 (Test, H1) gave 7");
  check_refused([&] { play({"ACRx, MWIF, 7, DA, DA", "ACRx, MWIF, 7, DA, DA"}); },
                "no unreported roll");
}

}  // namespace
}  // namespace mwif::test
