#pragma once

// One line of the record log: fields with ", " between them, in CSV quotes where needed.

#include "common/base/text.h"

namespace mwif {

/// The code of the error about a quote that is not closed.
inline constexpr const char* open_quote = "open-quote";

/// Trims the fields that are not quoted. Refuses a quote that is not closed.
[[nodiscard]] Strings split_fields(std::string_view line, char separator = ',');

/// A spreadsheet may save with semicolons or tabs. The first one outside quotes decides.
[[nodiscard]] char separator_of(std::string_view line);

/// A line as people save it: split at its own separator unless one is given, with single spaces,
/// and without the empty fields at its end. There is always at least one.
[[nodiscard]] Strings cells_of(std::string_view line, std::optional<char> separator = {});

[[nodiscard]] std::string join_fields(const Strings& fields);
/// One of them, in quotes if it needs any.
void append_field(std::string_view field, std::string& line);

/// `field` changed just enough that no spreadsheet takes any of it for a formula.
[[nodiscard]] std::string inert(std::string_view field);

}  // namespace mwif
