#include "mwif_pbem/rulebook/rulebook.h"

#include "mwif_pbem/record_log/catalog.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

Rulebook read_rulebook(std::string_view rules_yaml, std::string_view catalog_yaml) {
  auto book = from_json<Rulebook>(parse_yaml(rules_yaml));
  check_ruleset(book.ruleset);
  Catalog catalog = Catalog::from(parse_yaml(catalog_yaml));
  catalog.aliases = book.aliases;
  book.catalog = to_json(catalog);
  return book;
}

}  // namespace mwif
