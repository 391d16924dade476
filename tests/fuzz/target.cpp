#include "tests/fuzz/target.h"

#include "common/platform/text_file.h"

namespace mwif::fuzz {

std::span<const Target> targets() {
  static const std::array all = {age_target(),      bundles_target(),   entries_target(),
                                 games_target(),    handbacks_target(), http_target(),
                                 orders_target(),   requests_target(),  rpc_target(),
                                 rulesets_target(), texts_target(),     vassal_target()};
  return all;
}

const Target& target_named(std::string_view name) {
  const auto found = std::ranges::find(targets(), name, &Target::name);
  if (found == targets().end()) {
    throw std::invalid_argument("there is no fuzz target \"" + std::string(name) + "\"");
  }
  return *found;
}

void expect(bool holds, std::string_view promise) {
  if (!holds) {
    throw std::logic_error("broken: " + std::string(promise));
  }
}

std::string example(const std::string& name) {
  return read_text_file(Path(MWIF_SOURCE) / "ini_examples" / name);
}

}  // namespace mwif::fuzz
