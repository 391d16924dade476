// One game between this release's programs and an earlier one's. scripts/cross-play builds those,
// and names their folder in MWIF_EARLIER_RELEASE.

#include <set>

#include "tests/compat/frozen_game.h"

namespace mwif::test {
namespace {

/// Returns false where there is no earlier release to give them.
bool give_earlier_release(Stage& stage, const Strings& users) {
  const char* folder = std::getenv("MWIF_EARLIER_RELEASE");
  if (folder == nullptr) {
    MESSAGE("SKIPPED: scripts/cross-play runs this");
    return false;
  }
  for (const std::string& who : users) {
    stage.use_release(who, folder);
    CHECK(stage.does({who, {"--version"}}) !=
          run({who == "emwif" ? server_program() : player_program(), "--version"}).out);
  }
  return true;
}

void check_plays_through(const Strings& with_earlier_release) {
  for (const FrozenGame& game : {frozen_war(), frozen_skirmish()}) {
    CAPTURE(game.name);
    Stage stage;
    if (!give_earlier_release(stage, with_earlier_release)) {
      return;
    }
    play_to_middle(stage, game);
    stage.play_to_end();
    stage.check_ending();
    // Each release audits the other's evidence.
    for (const auto& [writer, reader] : {std::pair("anna", "boris"), std::pair("boris", "anna")}) {
      stage.does({writer, {"export", "--evidence", "end.evidence"}});
      CHECK(stage.json({reader, {"audit", "end.evidence"}}).at("faults").text() == "[]");
    }
  }
}

TEST_CASE("two releases: the earlier founds a game, and this one hosts and joins it") {
  check_plays_through({"anna"});
}

TEST_CASE("two releases: this one founds a game, and the earlier hosts and joins it") {
  check_plays_through({"emwif", "boris", "dana"});
}

TEST_CASE(
    "two releases: the earlier is asked to upgrade for a game that this one founds and hosts") {
  Stage stage;
  if (!give_earlier_release(stage, {"boris"})) {
    return;
  }
  REQUIRE(stage.serve());
  stage.does({"anna", {"init", "--name", "Anna", "--email", "anna@example.org"}});
  stage.does({"boris", {"init", "--name", "Boris", "--email", "boris@example.org"}});
  stage.does({"anna", {"new", "game.ini", "."}});
  check_fails(stage.tries({"boris", {"join", "anna/war/outbox/invitation-P2*.eml", "."}}), 1,
              "Upgrade mwif-pbem");
}

TEST_CASE("two releases: the earlier checks this one's dice emails, or is asked to upgrade") {
  Stage stage;
  if (!give_earlier_release(stage, {"erik"})) {
    return;
  }
  stage.configure("[mail]\ngather = 0");
  play_to_middle(stage, frozen_carried());
  stage.stop();
  const std::string key(trim(stage.does({"emwif", {"key"}})));
  std::set<int> codes;
  for (const std::string& email : stage.matches("server/outbox/*.eml")) {
    if (!has_text(email, "-parcel-")) {
      const Run verdict = stage.tries({"erik", {"verify", email, "--server-key", key}});
      CHECK_MESSAGE((verdict.code == 0 || has_text(verdict.err, "Upgrade mwif-pbem")), verdict.err);
      codes.insert(verdict.code);
    }
  }
  CHECK(codes == std::set{0, 1});
}

}  // namespace
}  // namespace mwif::test
