#pragma once

// One line of the record log: fields with ", " between them, in CSV quotes where needed.

#include "common/base/text.h"

namespace mwif {

/// Trims the fields that are not quoted. Refuses a quote that is not closed.
[[nodiscard]] Strings split_fields(std::string_view line, char separator = ',');

[[nodiscard]] std::string join_fields(const Strings& fields);

/// `field` changed just enough that no spreadsheet takes any of it for a formula.
[[nodiscard]] std::string inert(std::string_view field);

}  // namespace mwif
