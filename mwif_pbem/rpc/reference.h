#pragma once

#include "mwif_pbem/rpc/methods.h"

namespace mwif::rpc {

/// Every method and type, for a program: the result of `describe`.
[[nodiscard]] Json description(const std::vector<Topic>& offered);

/// The same in Markdown: docs/api.md.
[[nodiscard]] std::string reference();

}  // namespace mwif::rpc
