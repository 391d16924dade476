#pragma once

// A table in a text file, as people and spreadsheets save it.

#include <functional>

#include "common/base/text.h"

namespace mwif {

struct Row {
  std::string text;
  std::string place;  ///< For errors: "moves.csv:4". It can be empty.
};

/// Visits the rows of decoded `text`, without blank ones and # comments. A quoted cell can span
/// lines, and a row that was saved as one quoted cell is unwrapped.
void each_row(std::string_view text, const std::string& file,
              const std::function<void(const Row&)>& visit);

/// "moves.csv:1: skipped the heading ...".
[[nodiscard]] std::string heading_skipped(const Row& row);

}  // namespace mwif
