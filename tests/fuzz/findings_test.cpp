// Inputs that once broke a promise, each cut down to what matters.

#include "mwif_pbem/rulebook/yaml.h"
#include "tests/fuzz/target.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

TEST_CASE("a stray comma in YAML is refused, and not read for ever") {
  for (const char* text : {"[a],", ", a: b", "a: 1\n---\n,"}) {
    check_refused([&] { static_cast<void>(Yaml::parse(text, "a.yaml")); },
                  "belongs to no list or key");
  }
}

}  // namespace
}  // namespace mwif::test
