#include "mwif_pbem/record_log/catalog.h"

namespace mwif {

Field Field::parse(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  return {from_json<FieldType>(std::string(text.substr(0, space))),
          std::string(trim(text.substr(space)))};
}

std::string Field::text() const { return name_of(type) + " " + name; }

Catalog Catalog::from(const Json& json) {
  auto catalog = within("the entry catalog", [&] { return from_json<Catalog>(json); });
  for (const auto& [name, code] : catalog.codes) {
    if (std::ranges::count(code.fields, FieldType::roll, &Field::type) != std::ssize(code.rolls)) {
      refuse("bad-catalog", "the entry catalog does not name the steps of each roll in " + name);
    }
  }
  // Were one of these open to players, they could type in a roll.
  for (const char* name : {"Roll", "Draw", "File", "Done"}) {
    if (catalog.find(name) == nullptr || !catalog.find(name)->derived) {
      refuse("bad-catalog", std::string("the entry catalog must reserve the code ") + name);
    }
  }
  return catalog;
}

const Code* Catalog::find(const std::string& code) const {
  const auto found = codes.find(code);
  return found == codes.end() ? nullptr : &found->second;
}

}  // namespace mwif
