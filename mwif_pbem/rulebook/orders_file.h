#pragma once

// Standing orders as a player writes them. docs/orders.md describes the language.

#include "mwif_pbem/record_log/values.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

/// The steps with a question that `typed` names, by number, by name or by both. Two steps can have
/// one name. Refuses a word that names none.
[[nodiscard]] std::vector<const Step*> questions_named(const Ruleset& ruleset,
                                                       const std::string& typed);

struct WrittenTest {
  std::string fact;
  Strings values;  ///< "city", "at least 3:1".
};

/// A rule in a file's words, from which `read_orders` gives it again.
struct WrittenRule {
  std::string name;
  std::vector<WrittenTest> when;
  std::vector<WrittenTest> unless;
  Strings answer;
  Strings spare;
  std::optional<int> at_most;
};

[[nodiscard]] WrittenRule written_rule(const Question& question, const Rule& rule);

/// Every error names its line.
[[nodiscard]] Orders read_orders(const Vocabulary& words, const Yaml& file, Strings& notices);

}  // namespace mwif
