#pragma once

#include "common/rules/ruleset.h"
#include "mwif_pbem/record_log/catalog.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

/// Adds a game's own entry codes to `catalog`. None of those that it has can be replaced.
void add_own_codes(const Yaml& file, const Ruleset& ruleset, Catalog& catalog);

}  // namespace mwif
