#pragma once

#include <string>
#include <string_view>

namespace mwif {

/// What all the spellings of an email address share: no letter case, no +tag, and none of Gmail's
/// dots. "Anna.B+wif@googlemail.com" gives "annab@gmail.com". The server stores hashes of these.
[[nodiscard]] std::string mailbox_of(std::string_view address);

/// False for anything that has no "@".
[[nodiscard]] bool is_same_mailbox(std::string_view a, std::string_view b);

}  // namespace mwif
