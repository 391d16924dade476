#pragma once

// Standing orders as a player writes them. docs/orders.md describes the language.

#include "mwif_pbem/record_log/values.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

/// The steps with a question that `typed` names, by number, by name or by both. Two steps can have
/// one name. Refuses a word that names none.
[[nodiscard]] std::vector<const Step*> questions_named(const Ruleset& ruleset,
                                                       const std::string& typed);

/// Every error names its line.
[[nodiscard]] Orders read_orders(const Vocabulary& words, const Yaml& file, Strings& notices);

}  // namespace mwif
