#pragma once

#include "mwif_pbem/record_log/values.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

/// The tests under a rule's `if` or `unless`: "odds: at least 3:1", "terrain: [city, forest]".
[[nodiscard]] std::vector<Test> read_conditions(const Vocabulary& words, const Yaml& conditions);

}  // namespace mwif
