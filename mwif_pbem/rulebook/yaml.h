#pragma once

#include "common/base/json.h"

namespace mwif {

/// YAML as JSON. Only a plain whole number, `true` or `false` is anything but text, so that
/// step 9.10 stays "9.10".
[[nodiscard]] Json parse_yaml(std::string_view text);

}  // namespace mwif
