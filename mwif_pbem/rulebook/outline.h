#pragma once

// A sequence of play, for people to read.

#include "common/rules/ruleset.h"

namespace mwif {

/// A few lines for each phase: who owes it, what it holds, and what follows.
[[nodiscard]] Strings outline(const Ruleset& ruleset);
/// The lines of a Graphviz digraph.
[[nodiscard]] Strings as_graphviz(const Ruleset& ruleset);

}  // namespace mwif
