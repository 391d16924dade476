#include "mwif_pbem/record_log/entry_check.h"
#include "mwif_pbem/record_log/log_lines.h"
#include "mwif_pbem/rulebook/rulebook.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

const Catalog& catalog() {
  static const Catalog value = Catalog::from(world_in_flames().catalog);
  return value;
}

EntryReader reader() {
  static const Setup setup;
  static const Table table{
      &world_in_flames().ruleset, &setup, {"Anna", "Boris"}, {{"Germany"}, {"USSR"}}};
  return {catalog(), table};
}

std::string tidy(std::string_view line) { return reader().read_typed(line).entry.text(); }

TEST_CASE("loose spellings of an entry give the published one") {
  for (const char* line :
       {"E1512, ULMv, T1000100, P2, U199, H2010, H2011", "1512,[ULMv],7,2,199,2010,2011",
        "ulmv, p2, u199, h2010, h2011,", "ULMv;Boris;U199;H2010;H2011;;",
        "ULMv\tP2\tU199\tH2010\tH2011", R"(" ULMv", "P2", "U199", " H2010", "H2011")"}) {
    CHECK(tidy(line) == "ULMv, P2, U199, H2010, H2011");
  }
  CHECK(reader().read_typed("ULMv, 7, 2, 199, 2010, 2011").transaction == "T7");
  CHECK(tidy("Move, cw, 5, North Sea, Scapa Flow") ==
        "Move, Commonwealth, U5, North Sea, Scapa Flow");
  CHECK(tidy("Note, 1,000 men; \"quoted\"") == R"(Note, "1,000 men; ""quoted""")");
  CHECK(tidy("Note: a, b") == R"(Note, "a, b")");
  CHECK(tidy("Note, T34") == "Note, T34");
  CHECK(tidy("ZZzz, T4, as it, came") == "ZZzz, as it, came");
}

TEST_CASE("a bad entry names its cause") {
  const auto refused = [](const std::string& line, const char* words) {
    check_refused([&] { tidy(line); }, words);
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
  check_refused([] { static_cast<void>(reader().read_stored("roll, P1")); }, "written by the tool");
  check_refused([] { static_cast<void>(reader().read_stored("Note,x")); },
                "not written as the tool writes");
}

TEST_CASE("every code that a player can write survives the log") {
  CHECK(catalog().codes.size() == 77 + 9);
  for (const auto& [name, code] : catalog().codes) {
    if (!code.derived && code.option == 0) {
      const Entry entry =
          reader().read_typed(Entry{name, Strings(code.fields.size(), "1")}.text()).entry;
      CHECK(reader().read_stored(entry.text()).text() == entry.text());
      CHECK(tidy(Numbering(catalog()).of(entry).text()) == entry.text());
    }
  }
}

TEST_CASE("entries and transactions are numbered without gaps") {
  const Items items = {{.entry = "Note, a"},
                       {.entry = "Roll, P1", .event = 9},
                       {.entry = "Note, b", .joins = true},
                       {.entry = "CAPP, Italy"},
                       {.entry = "Note, c"}};
  Strings lines;
  std::ranges::transform(Numbering(catalog()).of(Seat(), items), std::back_inserter(lines),
                         &LogLine::text);
  CHECK(lines == Strings{"E1, Note, T1, a", "E2, Roll, T2, P1", "E3, Note, T1, b",
                         "E4, CAPP, Italy", "E5, Note, T3, c"});
}

TEST_CASE("a log line holds no formula") {
  CHECK(LogLine{1, 1, {"Note", {"=1+1", "a,@b; -c", "-2", "+1.5"}}}.text() ==
        R"(E1, Note, T1, '=1+1, "a,'@b; '-c", -2, +1.5)");
}

TEST_CASE("an entry's roll must be the server's for that side") {
  const ThrowFinder find = [](Serial serial) {
    return Throw{serial,
                 Seat(),
                 "Anna",
                 Kind::roll,
                 Purpose{.step = serial == 1 ? "9.6/X.2.3" : "9.6/X.2.5", .round = 1},
                 Result{{}, "Air", {static_cast<int>(serial), 5}, {}}};
  };
  const auto check = [&](const Strings& entries) {
    EntryCheck checker(reader(), "Axis", find);
    checker.check({.event = 1});
    checker.check({.event = 2});
    for (const std::string& entry : entries) {
      checker.check({.entry = entry});
    }
  };
  CHECK_NOTHROW(check({"ACRx, MWIF, 7, DA, DA", "ACRl, MWIF, 6, AA, AA"}));
  check_refused([&] { check({"ACRx, MWIF, 6, DA, DA"}); }, "reports 6, but roll #2 (Air) gave 7");
  check_refused([&] { check({"ACRx, MWIF, 7, DA, DA", "ACRx, MWIF, 7, DA, DA"}); },
                "no unreported roll");
}

}  // namespace
}  // namespace mwif::test
