// The files that game.ini can name: the units, and a game's own codes.

#include "mwif_pbem/rulebook/own_codes.h"
#include "mwif_pbem/rulebook/rulebook.h"
#include "tests/support/log_bench.h"

namespace mwif::test {
namespace {

std::string units_in(std::string_view text) {
  const LogBench bench;
  Strings notices;
  return read_units_file(bench.words(), text, "units.csv", notices);
}

std::string codes_in(std::string_view text) {
  Catalog catalog = wif_catalog();
  add_own_codes(Yaml::parse(text, "codes.yaml"), world_in_flames().ruleset, catalog);
  return encode(catalog.codes.at("Rail"));
}

TEST_CASE("a unit's type, cost and strength are read from any columns") {
  for (const char* text : {"U1, USSR, H12, Zhukov, , , HQ A, 8, 7",
                           "Str.;Remark;Unit type;Unit;Name;Build cost;Hex;Power;Type\n7;x;HQ "
                           "A;1;Zhukov;8;12;Russia;other"}) {
    CHECK(units_in(text) ==
          "U1, USSR, H12, Zhukov, ready, Allies, \"type=HQ-A, cost=8, strength=7\"\n");
  }
  CHECK(units_in("Unit;Cost;Strength\nU1;2,5;(3)") == "U1, , , , ready, , cost=2.5\n");
  CHECK(Units::without_traits(units_in("Unit;Cost\nU1;2")) == units_in("U1"));
}

TEST_CASE("a set-up file whose force pool is too large is refused") {
  std::string text = "Unit,Owner,Place,Type,Name\n";
  for (int unit = 1; unit <= 200; ++unit) {
    text += "U" + std::to_string(unit) + ",Germany,Force pool,INF," + std::string(40, 'x') + "\n";
  }
  check_refused([&] { static_cast<void>(units_in(text)); },
                "the force pool germany-inf would have over");
}

TEST_CASE("a set-up file as people save it gives the same units") {
  for (const char* text : {
           "U1, USSR, H12, \"Zhukov, G.\", disrupted\nU2, Poland, Force pool, , , Allies\nH12, "
           "Lodz",
           "Barbarossa set-up;;\n\nNAME;Country;Unit;Hex;Status;Side;Coast\nZhukov, "
           "G.;russia;1;lodz;DISRUPTED;;8\n;Poland;u2;Force pool;;allied\nLodz;;;12",
           "unit\towner\tplace\tname\tstate\tside\n 1 \tSoviet Union\t12\tZhukov, "
           "G.\tDisrupted\n2\tPoland\tForce  pool\t\t\tALLIES\nh12\t\t\tLodz\n",
       }) {
    CHECK_MESSAGE(units_in(text) ==
                      "U1, USSR, H12, \"Zhukov, G.\", disrupted, Allies\nU2, Poland, Force pool, , "
                      "ready, Allies\n, , H12, Lodz, , \n",
                  text);
  }
}

TEST_CASE("a bad set-up file names its line and cause") {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"U1, Germny, H1", "units.csv:1: \"Germny\" is not a power. Did you mean Germany?"},
           {"Tank, Germany, H1", "units.csv:1: \"Tank\" is not a unit"},
           {"Tank, Germany\nU1, Italy", "units.csv:1: \"Tank\" is not a unit"},
           {"U1, Italy\n\nU01, Germany", "units.csv:3: U01 already stands at units.csv:1"},
           {"Guderian, H1\nU1, Italy", "units.csv:1: \"Guderian\" is not a unit"},
           {"U1, Guderian, Germany", "units.csv:1: the cells seem to be in another order"},
           {"H1, Berlin\nU1, Germany, Berln",
            "units.csv:2: \"Berln\" is not a named hex. Did you mean Berlin?"},
           {"U1, H5", "\"H5\" is a hex, not an owner"},
           {"U1, Italy, H1, , disruptd", "Did you mean disrupted?"},
           {"U1, Italy, H1, , , Allies", "Italy belongs to the Axis, not the Allies"},
           {"Unit, Ownr, Place\nU1, Italy, H1",
            "units.csv:1: \"Ownr\" is not a column. Did you mean owner?"},
           {"Unit, Name\nU1, Zhukov, G.", "units.csv:2: the row has 3 cells"},
           {"H1, Brest\nH2, Brest\nU1, USSR, Brest", "units.csv:3: \"Brest\" could be H1 or H2"},
           {"U1, Italy, H1, \x1b[2J", "units.csv:1: a cell"},
           {"Units", "names no unit or hex"}}) {
    check_refused([&, &file = text] { units_in(file); }, cause);
  }
}

TEST_CASE("a charter's units are refused unless the tool could have written them") {
  for (const char* text : {"U1, Italy", "TF1, Italy, H1, , ready, Axis",
                           "U1, Italy, \"H1\tx\", , ready, Axis", "U1, Italy, H1, , , Axis"}) {
    check_refused([&] { static_cast<void>(Units::parse(text)); }, "the charter's units");
  }
}

constexpr std::string_view rail = R"(codes:
  Rail:
    about: a unit moves by rail
    fields: [country Country, unit Unit, from Old, to New]
    says: "{who} rails {2}"
    steps: [9.10, 11.1]
    any_side: yes
    state: ready
)";

TEST_CASE("a codes file as people save it gives the same code") {
  CHECK(
      codes_in(rail) ==
      R"({"about":"a unit moves by rail","any_side":true,"fields":["country Country","unit Unit","from Old","to New"],"says":"{who} rails {2}","state":"ready","steps":["9.10","11.1"]})");
  CHECK(codes_in("Our house codes\n\nCODES :\n\tRail:  \n\t\tAbout: 'a unit  moves by "
                 "rail'\n\t\tFields: Country Country; UNIT Unit; from Old, to New\n"
                 "\t\tsays: “{who} rails {2}”\n\t\tsteps:\n\t\t- 9.10\n\t\t- \"11.1\"\n\t\tAny "
                 "side:\tTRUE\n\t\tstate: Ready\n") == codes_in(rail));
}

TEST_CASE("a bad codes file names its line and cause") {
  const auto refused = [](const char* from, const char* to, const char* cause) {
    check_refused([&] { codes_in(edited(rail, from, to)); }, cause);
  };
  refused("fields", "feilds", "codes.yaml:4: \"feilds\" is not a key here. Did you mean fields?");
  refused("unit Unit", "unti Unit",
          "codes.yaml:4: \"unti\" is not a type of field. Did you mean unit?");
  refused("Rail:", "roll:", "codes.yaml:2: there is already a code Roll");
  refused("Rail:", "Railway:", "codes.yaml:2: \"Railway\" is not a code");
  refused("{2}", "{5}", "there is no field \"5\"");
  refused("\"{who} rails {2}\"", "{who} rails {2}", "codes.yaml:5: ");
  refused("11.1", "11.99", "codes.yaml:6: there is no step \"11.99\"");
  refused("ready", "redy",
          "codes.yaml:8: \"redy\" is not ready, disrupted, shattered or destroyed. Did you mean "
          "ready?");
  refused("state: ready", "Any_Side: no", "codes.yaml:8: \"Any_Side\" stands twice");
  refused("unit Unit", "text Unit", "it needs a unit or force field");
  refused("to New", "to New, roll Die", "must name the steps of each roll field");
  refused("to New", "to New, before Fuel", "needs a field of type after");
  refused("about: a unit moves by rail", "derived: true", "is not a key here");
}

}  // namespace
}  // namespace mwif::test
