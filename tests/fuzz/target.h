#pragma once

// A fuzz target feeds one kind of input to the code that reads it. libFuzzer drives it in
// `scripts/fuzz`, and seeded mutations do in the ordinary tests.

#include <span>

#include "common/base/bytes.h"
#include "common/base/error.h"
#include "common/base/text.h"

namespace mwif::fuzz {

struct Target {
  std::string_view name;
  /// Sound inputs. `run` takes each.
  Strings (*seeds)();
  /// It may refuse its input with an Error. Any other exception is a finding.
  void (*run)(ByteView input);
};

[[nodiscard]] Target age_target();
[[nodiscard]] Target bundles_target();
[[nodiscard]] Target entries_target();
[[nodiscard]] Target games_target();
[[nodiscard]] Target handbacks_target();
[[nodiscard]] Target http_target();
[[nodiscard]] Target orders_target();
[[nodiscard]] Target requests_target();
[[nodiscard]] Target rpc_target();
[[nodiscard]] Target rulesets_target();
[[nodiscard]] Target texts_target();
[[nodiscard]] Target vassal_target();

[[nodiscard]] std::span<const Target> targets();
[[nodiscard]] const Target& target_named(std::string_view name);

/// It is a finding unless `promise` holds.
void expect(bool holds, std::string_view promise);

/// It is a finding if `work` refuses.
template <class Work>
auto must(std::string_view promise, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw std::logic_error("broken: " + std::string(promise) + ": " + error.what());
  }
}

/// Whether `work` ran to its end, and did not refuse.
template <class Work>
bool passes(const Work& work) {
  try {
    static_cast<void>(work());
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// A file of ini_examples/.
[[nodiscard]] std::string example(const std::string& name);

}  // namespace mwif::fuzz
