#include "mwif_pbem/rulebook/rulebook.h"

#include "mwif_pbem/record_log/catalog.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

Rulebook read_rulebook(std::string_view rules_yaml, std::string_view catalog_yaml) {
  auto book = from_json<Rulebook>(Yaml::parse(rules_yaml, "the ruleset").json());
  check_ruleset(book.ruleset);
  Catalog catalog = Catalog::from(Yaml::parse(catalog_yaml, "the catalog").json());
  catalog.aliases = book.aliases;
  book.catalog = to_json(catalog);
  return book;
}

}  // namespace mwif
