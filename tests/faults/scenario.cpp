#include "tests/faults/scenario.h"

namespace mwif::test {

const std::vector<ScenarioStep>& scenario() {
  constexpr bool spared = true;
  static const std::vector<ScenarioStep> steps = {
      {"emwif", {"serve"}},
      {"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}},
      {"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}, spared},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.org"}, spared},
      {"anna", {"new", "game.ini", "."}},
      {"boris", {"join", "anna/war/outbox/invitation-P2*.eml", "."}, spared},
      {"dana", {"join", "anna/war/outbox/invitation-P3*.eml", "."}},
      {"anna", {"fetch"}},
      {"boris", {"orders", "set", "orders.yaml"}},

      // The Axis impulse.
      {"anna", {"roll", "weather"}},
      {"anna", {"done"}},
      {"anna", {"done", "--choose", "land"}, spared},
      {"anna", {"add", "Note, to be kept"}},
      {"anna", {"add", "--file", "moves.csv"}},
      {"anna", {"undo"}},
      {"anna", {"attach", "front.vlog"}},
      {"anna", {"ask", "choosing-tables", "--for", "H1", "--power", "USSR", "--set", "odds=4:1"}},
      {"anna", {"roll", "land-combat", "--for", "H1", "--dice", "20d100"}, spared},
      {"anna", {"pool", "make", "chits", "--from", "0,1,2,3,4,5,6,7,8,9"}, spared},
      {"emwif", {"backup", "old.backup"}},
      {"anna", {"pool", "add", "chits", "--from", "10,11"}},
      {"anna", {"draw", "free", "--for", "chits", "--pool", "chits", "--count", "4"}},
      {"anna", {"draw", "free", "--for", "spies", "--from", "A,B,C,D,E,F,G,H", "--secret=me"}},
      {"anna", {"done", "-m", "On to Lodz."}},
      {"anna", {"roll", "12", "--set", "needs=0"}},
      {"anna", {"plan", "add", "ULMv, P2, Zhukov, H2020, H2019"}},
      {"anna", {"send", "--mark"}},
      {"boris", {"receive", "anna/war/sent/0*.eml"}},
      {"boris", {"resend", "--from", "Anna", "--to", "Dana"}},
      {"dana", {"receive", "boris/war/outbox/0*.eml"}, spared},

      // The server loses its disk, and Anna heals it.
      {"shell", {"rm", "-r", "server"}, spared},
      {"emwif", {"restore", "old.backup"}},
      {"emwif", {"serve"}},
      {"anna", {"fetch"}},
      {"boris", {"fetch"}, spared},

      // The game is amended and rewound, and its server gets another address.
      {"boris", {"dispute", "-m", "No oil", "--evidence", "plans.sav"}},
      {"dana", {"address", "dana@example.net"}},
      {"boris", {"propose", "end"}, spared},
      {"boris", {"propose", "--withdraw"}},
      {"boris", {"propose", "end"}, spared},
      {"dana", {"fetch"}, spared},
      {"dana", {"consent", "--decline"}},
      {"boris", {"propose", "amend", "ULMv, P1, U200, H2009, H2010", "--attach", "plans.sav"}},
      {"anna", {"receive", "boris/war/outbox/0*-propose-*.eml"}, spared},
      {"dana", {"receive", "boris/war/outbox/0*-propose-*.eml"}, spared},
      {"dana", {"consent"}, spared},
      {"anna", {"consent"}},
      {"boris", {"propose", "rewind", "L1"}, spared},
      {"dana", {"fetch"}, spared},
      {"dana", {"consent"}, spared},
      {"anna", {"fetch"}, spared},
      {"anna", {"consent"}},
      {"anna", {"done"}, spared},
      {"anna", {"roll", "12", "--set", "needs=0"}, spared},
      {"boris", {"receive", "anna/war/outbox/0*.eml"}, spared},
      {"boris", {"propose", "move", "OTHER-URL", "--missing", "Dana"}},
      {"anna", {"receive", "boris/war/outbox/0*-vote-*.eml"}, spared},
      {"anna", {"consent"}},
      {"boris", {"fetch"}, spared},

      // Dana loses her folder.
      {"shell", {"rm", "-r", "dana/war"}, spared},
      {"dana", {"rebuild", ".", "anna/war/sent", "anna/war/outbox", "boris/war/outbox"}},
      {"dana", {"consent"}, spared},

      // She loses her identity too, and her seat goes to a new key.
      {"shell", {"rm", "-r", "dana"}, spared},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.net"}, spared},
      {"boris", {"propose", "reseat", "Dana", "--keys", "KEYS-OF-dana"}},
      {"anna", {"fetch"}, spared},
      {"anna", {"consent"}},
      {"dana", {"join", "anna/war/outbox/0*-briefing-*.eml", "."}},
      {"shell", {"rm", "anna/war/sent/*", "anna/war/outbox/*", "boris/war/outbox/*"}, spared},
      {"boris", {"fetch"}, spared},

      // The Allied impulse.
      {"boris", {"take"}},
      {"boris", {"done", "--for-side"}, spared},
      {"boris", {"done", "--choose", "pass"}, spared},
      {"boris", {"done", "--for-side"}, spared},
      {"boris", {"roll", "12", "--set", "needs=10"}},
      {"anna", {"receive", "boris/war/outbox/0*P2.eml"}, spared},
      {"dana", {"receive", "boris/war/outbox/0*P2.eml"}, spared},

      // A sealed phase. Its last `done` leaves Anna due in the next.
      {"boris", {"draw", "entry-markers", "--from", "0,1,2,3,4,5,6,7", "--count", "4"}},
      {"boris", {"done"}},
      {"dana", {"done"}, spared},
      {"anna", {"receive", "boris/war/outbox/0*-e3-*.eml", "dana/war/outbox/0*.eml"}},
      {"anna", {"done"}},
      {"anna", {"export"}},

      // The end, after which the server gives up its secrets.
      {"anna", {"done"}, spared},
      {"boris", {"receive", "anna/war/outbox/0*.eml", "dana/war/outbox/0*.eml"}, spared},
      {"boris", {"done", "--for-side"}, spared},
      {"boris", {"done"}, spared},
      {"anna", {"receive", "boris/war/outbox/0*-e[56]-*.eml"}, spared},
      {"anna", {"done"}, spared},
      {"dana", {"receive", "anna/war/outbox/0*.eml", "boris/war/outbox/0*-e[356]-*.eml"}, spared},
      {"dana", {"done"}, spared},
      {"dana", {"done", "--choose", "draw"}},
      {"dana", {"audit"}, spared},
      {"anna", {"fetch"}},
      {"emwif", {"backup", "dice.backup"}, spared},
  };
  return steps;
}

const std::vector<ScenarioStep>& table_scenario() {
  constexpr bool spared = true;
  static const std::vector<ScenarioStep> steps = {
      {"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}, spared},
      {"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}, spared},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.org"}, spared},
      {"erik", {"init", "--name", "Erik", "--email", "erik@example.org"}, spared},
      {"anna", {"new", "table.ini", "."}, spared},
      {"boris", {"join", "THE-URL", "."}},
      {"anna", {"start"}},
      {"dana", {"join", "THE-URL", ".", "--watch"}},
      {"anna", {"play"}},
      {"anna", {"UNTIL-DUE"}, spared},
      {"erik", {"join", "THE-URL", ".", "--watch"}, spared},
      {"erik", {"leave"}},
      {"anna", {"play", "move 2 F1", "attack 2 G1"}},
      {"anna", {"play", "move 1 B2", "--done"}},
      {"boris", {"UNTIL-DUE"}, spared},
      {"boris", {"play", "--file", "batch.json"}},
  };
  return steps;
}

const std::vector<ScenarioStep>& carried_scenario() {
  constexpr bool spared = true;
  static const std::vector<ScenarioStep> steps = {
      {"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}, spared},
      {"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}, spared},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.org"}, spared},
      {"anna", {"new", "carried.ini", "."}, spared},
      {"boris", {"join", "CODE-0", "."}, spared},
      {"dana", {"join", "CODE-1", "."}},
      {"anna", {"fetch"}, spared},
      {"boris", {"say", "Hold Kiev", "--to", "side", "--attach", "plans.sav"}},
      {"dana", {"fetch"}},
      {"anna", {"roll", "weather"}, spared},
      {"anna", {"done"}, spared},
      {"anna", {"done", "--choose", "land"}, spared},
      {"anna", {"ask", "choosing-tables", "--for", "H1", "--power", "USSR", "--live"}},
      {"boris", {"fetch"}},
      {"boris", {"answer", "assault"}},
      {"anna", {"fetch"}},

      // An email of four pieces.
      {"shell", {"sh", "-c", "head -c 3300000 /dev/urandom >large.sav"}, spared},
      {"anna", {"attach", "large.sav"}, spared},
      {"anna", {"done"}, spared},
      {"emwif", {"backup", "old.backup"}, spared},
      {"anna", {"roll", "12", "--set", "needs=0"}},
      {"boris", {"fetch"}},

      // The server loses it before Dana has it, and Dana her folder.
      {"shell", {"rm", "-r", "server"}, spared},
      {"emwif", {"restore", "old.backup"}, spared},
      {"emwif", {"serve"}, spared},
      {"anna", {"fetch"}},
      {"boris", {"fetch"}, spared},
      {"shell", {"rm", "-r", "dana/war"}, spared},
      {"dana", {"rebuild", ".", "THE-URL"}},
  };
  return steps;
}

const std::vector<ScenarioStep>& mailed_scenario() {
  constexpr bool spared = true;
  static const std::vector<ScenarioStep> steps = [] {
    std::vector<ScenarioStep> all = {
        {"anna", {"new", "game.ini", "."}},
        {"boris", {"join", "anna/war/sent/invitation-P2*.eml", "."}, spared},
        {"dana", {"join", "anna/war/sent/invitation-P3*.eml", "."}},
        {"anna", {"fetch"}, spared},
        {"anna", {"roll", "weather"}},
        {"anna", {"done"}, spared},
        {"anna", {"done", "--choose", "land"}, spared},
        {"anna", {"attach", "plans.sav"}, spared},
    };
    // The eighth roll stores what the draft amounts to.
    for (int hex = 1; hex <= 8; ++hex) {
      all.push_back({"anna", {"roll", "land-combat", "--for", "H" + std::to_string(hex)}, hex < 8});
    }
    all.insert(all.end(), {{"anna", {"done"}, spared},
                           {"anna", {"roll", "12", "--set", "needs=0"}},
                           {"boris", {"receive", "anna/war/sent/0*.eml"}, spared},
                           {"boris", {"dispute", "-m", "No oil"}},
                           {"boris", {"dispute", "--withdraw"}, spared}});
    return all;
  }();
  return steps;
}

}  // namespace mwif::test
