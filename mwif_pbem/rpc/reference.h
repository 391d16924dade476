#pragma once

#include "common/base/json.h"

namespace mwif::rpc {

/// Every method and type, for a program: the result of `describe`.
[[nodiscard]] Json description();

/// The same in Markdown: docs/api.md.
[[nodiscard]] std::string reference();

}  // namespace mwif::rpc
