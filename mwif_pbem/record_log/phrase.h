#pragma once

// A catalog's phrases: "{who} moves {2}[ by night{5}]". {2} is the second field, and {who} is
// whoever acts. A part in brackets is left out if a field in it is blank.

#include "common/base/text.h"

namespace mwif {

/// How a field reads in a phrase.
struct Wording {
  std::string text;
  bool blank = false;
  bool only_tests = false;  ///< In brackets it decides, and adds no text.
};

[[nodiscard]] std::string fill_phrase(std::string_view phrase, const std::vector<Wording>& fields,
                                      const std::string& who);

/// Refuses a phrase that `fill_phrase` could not fill from that many fields.
void check_phrase(std::string_view phrase, std::size_t fields);

}  // namespace mwif
