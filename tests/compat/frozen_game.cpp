#include "tests/compat/frozen_game.h"

namespace mwif::test {
namespace {

std::vector<StageStep> with_each_players_views(std::vector<StageStep> views) {
  for (const std::string& player : Stage::players) {
    views.push_back({player, {"log", "--csv"}});
    for (const char* command : {"key", "status", "board", "secrets", "pool"}) {
      views.push_back({player, {"--json", command}});
    }
  }
  return views;
}

}  // namespace

FrozenGame frozen_war() {
  const std::vector<StageStep> steps = {
      {"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}},
      {"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.org"}},
      {"anna", {"new", "game.ini", "."}},
      {"shell", {"cp", "anna/war/outbox/invitation-P3*.mwif", "invitation.mwif"}},
      {"boris", {"join", "anna/war/outbox/invitation-P2*.eml", "."}},
      {"dana", {"join", "invitation.mwif", "."}},
      {"boris", {"orders", "set", "orders.yaml"}},

      // The Axis impulse.
      {"anna", {"roll", "weather"}},
      {"anna", {"done"}},
      {"anna", {"done", "--choose", "land"}},
      {"anna", {"add", "ULMv, P1, Guderian, H2010, H2011"}},
      {"anna", {"add", "--file", "moves.csv"}},
      {"anna", {"add", "--secret=me", "Note, the secret aim is Warsaw"}},
      {"anna", {"attach", "front.vlog"}},
      {"anna", {"attach", "--secret=me", "plans.sav"}},
      {"anna", {"ask", "choosing-tables", "--for", "H1", "--power", "USSR", "--set", "odds=4:1"}},
      {"anna", {"roll", "land-combat", "--for", "H1", "--dice", "2d10"}},
      {"anna", {"roll", "free", "--for", "spies", "--dice", "3d6", "--secret=me"}},
      {"anna", {"pool", "make", "chits", "--from", "0,1,2,3,4,5,6,7,8,9"}},
      {"anna", {"draw", "free", "--for", "chits", "--pool", "chits", "--count", "2"}},
      {"anna", {"done", "-m", "On to Lodz."}},
      {"anna", {"roll", "12", "--set", "needs=0"}},
      {"anna", {"send", "--mark"}},
      {"anna", {"save", "first-impulse"}},
      {"boris", {"receive", "anna/war/sent/0*.eml"}},
      {"dana", {"receive", "anna/war/sent/0*.eml"}},

      // A dispute, an amendment, a rewind of the present phase, and a new address for the server.
      {"boris", {"dispute", "-m", "No oil"}},
      {"boris", {"propose", "amend", "ULMv, P1, Guderian, H2011, H2010", "--attach", "plans.sav"}},
      {"anna", {"receive", "boris/war/outbox/0*.eml"}},
      {"dana", {"receive", "boris/war/outbox/0*.eml"}},
      {"anna", {"consent"}},
      {"dana", {"consent"}},
      {"boris", {"roll", "free", "--for", "nothing"}},
      {"boris", {"propose", "rewind", "W1", "--missing", "Dana"}},
      {"anna", {"fetch"}},
      {"anna", {"consent"}},
      {"boris", {"propose", "amend", "ULMv, P1, Guderian, H2011, H2010", "--missing", "Dana"}},
      {"anna", {"receive", "boris/war/outbox/0*.eml"}},
      {"anna", {"consent"}},
      {"dana", {"address", "dana@example.net"}},
      {"dana", {"receive", "boris/war/outbox/0*.eml"}},
      {"boris", {"propose", "move", "OTHER-URL", "--missing", "Dana"}},
      {"anna", {"receive", "boris/war/outbox/0*-vote-*.eml"}},
      {"anna", {"consent"}},
      {"dana", {"fetch"}},
      {"dana", {"consent"}},
      {"dana", {"key", "--backup", "dana.age", "--passphrase-file", "orders.yaml"}},

      // The Allies pass, and the turn ends.
      {"boris", {"take"}},
      {"boris", {"add", "--secret=side", "Note, Zhukov stays"}},
      {"boris", {"done", "--for-side"}},
      {"boris", {"done", "--choose", "pass"}},
      {"boris", {"done", "--for-side"}},
      {"boris", {"roll", "12", "--set", "needs=10"}},
      {"anna", {"receive", "boris/war/outbox/0*.eml"}},
      {"dana", {"receive", "boris/war/outbox/0*.eml"}},

      // Boris finishes the sealed phase. Anna holds his email, and Dana has yet to receive it.
      {"boris", {"draw", "entry-markers", "--pool", "chits"}},
      {"boris", {"add", "Note, under seal"}},
      {"boris", {"done"}},
      {"anna", {"receive", "boris/war/outbox/0*-e3-*.eml"}},
      {"anna", {"add", "Note, before the roll"}},
      {"anna", {"roll", "free", "--for", "luck", "--dice", "9d100"}},
      {"anna", {"add", "Note, after the roll"}},
      {"anna", {"plan", "add", "ULMv, P1, Guderian, H2010, Lodz"}},
      {"anna", {"export", "--evidence", "game.evidence"}},
      {"emwif", {"backup", "dice.backup"}},
  };
  return {
      "wif", steps,
      with_each_players_views({
          {"anna", {"--json", "plan"}},
          {"anna", {"--json", "save"}},
          {"dana", {"--json", "init", "--restore", "dana.age", "--passphrase-file", "orders.yaml"}},
          {"anna", {"--json", "audit", "game.evidence"}},
          {"anna", {"--json", "roll", "free", "--for", "luck", "--dice", "9d100"}},
          {"boris", {"--json", "orders", "try", "choosing-tables", "--set", "odds=5:1"}},
      })};
}

FrozenGame frozen_skirmish() {
  const std::vector<StageStep> steps = {
      {"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}},
      {"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.org"}},
      {"anna", {"new", "table.ini", "."}},
      {"boris", {"join", "THE-URL", "."}},
      {"anna", {"start"}},
      {"anna", {"play"}},
      {"dana", {"join", "THE-URL", ".", "--watch"}},
      {"anna", {"UNTIL-DUE"}},
      {"anna", {"add", "Note, first blood"}},
      {"anna", {"play", "move 2 F1", "attack 2 G1", "move 1 B2", "--done"}},
      {"boris", {"UNTIL-DUE"}},
      {"boris", {"play", "--file", "batch.json"}},
      {"boris", {"play", "move 4 H1"}},
      {"boris", {"add", "Note, in a draft"}},
      {"anna", {"export", "--evidence", "game.evidence"}},
      {"emwif", {"backup", "dice.backup"}},
  };
  return {"skirmish", steps,
          with_each_players_views({
              {"anna", {"--json", "audit", "game.evidence"}},
              {"boris", {"--json", "games", "THE-URL", "--mine"}},
          })};
}

FrozenGame frozen_carried() {
  std::vector<StageStep> steps = {
      {"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}},
      {"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}},
      {"dana", {"init", "--name", "Dana", "--email", "dana@example.org"}},
      {"anna", {"new", "carried.ini", "."}},
      {"boris", {"join", "CODE-0", "."}},
      {"dana", {"join", "CODE-1", "."}},
      {"anna", {"fetch"}},
      {"boris", {"say", "Good luck", "--attach", "plans.sav"}},

      // The Axis impulse, with a live question and both kinds of pool.
      {"anna", {"roll", "weather"}},
      {"anna", {"done"}},
      {"anna", {"done", "--choose", "land"}},
      {"anna", {"attach", "front.vlog"}},
      {"anna", {"ask", "choosing-tables", "--for", "H1", "--power", "USSR", "--live"}},
      {"boris", {"fetch"}},
      {"boris", {"answer", "assault"}},
      {"anna", {"fetch"}},
      {"anna", {"pool", "make", "infantry", "--open", "--from", "A,B,C,D"}},
      {"anna", {"draw", "free", "--pool", "infantry"}},
      {"anna", {"pool", "make", "cards", "--from", "Ambush,Feint,Rain"}},
      {"anna", {"draw", "free", "--for", "cards", "--pool", "cards", "--count", "2"}},
      {"anna", {"done"}},
      {"anna", {"reopen"}},
      {"anna", {"add", "Note, on second thoughts"}},
      {"anna", {"done"}},
      {"anna", {"roll", "12", "--set", "needs=0"}},
      {"boris", {"fetch"}},
      {"boris", {"compact"}},

      // Dana has yet to collect all that, and Boris is deep in a phase.
      {"boris", {"done", "--for-side"}},
      {"boris", {"done", "--choose", "land"}},
      {"boris", {"add", "Note, before many rolls"}},
  };
  for (int hex = 1; hex <= 9; ++hex) {
    steps.push_back({"boris", {"roll", "land-combat", "--for", "H" + std::to_string(hex)}});
  }
  steps.insert(steps.end(), {{"boris", {"add", "Note, after them"}},
                             {"boris", {"export", "--evidence", "game.evidence"}},
                             {"emwif", {"backup", "dice.backup"}}});
  return {"carried", steps,
          with_each_players_views({
              {"anna", {"--json", "audit", "game.evidence"}},
              {"boris", {"--json", "messages"}},
          })};
}

void play_to_middle(Stage& stage, const FrozenGame& game) {
  REQUIRE(stage.serve());
  for (const StageStep& step : game.steps) {
    stage.does(step);
  }
}

}  // namespace mwif::test
