#pragma once

#include "tests/support/stage.h"

namespace mwif::test {

struct ScenarioStep {
  std::string who;
  Strings command;
  bool spared = false;  ///< It gets no faults, since it only leads up to a step that does.
};

/// A game from the server's first start to its end. Each step must succeed.
[[nodiscard]] const std::vector<ScenarioStep>& scenario();

/// The first turn of a game of Skirmish at an open table, with spectators.
[[nodiscard]] const std::vector<ScenarioStep>& table_scenario();

/// An impulse whose emails the server carries, with messages and a live question.
[[nodiscard]] const std::vector<ScenarioStep>& carried_scenario();

/// An impulse whose players and server send their emails by SMTP. The players have their
/// identities.
[[nodiscard]] const std::vector<ScenarioStep>& mailed_scenario();

}  // namespace mwif::test
