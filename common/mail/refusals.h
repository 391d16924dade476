#pragma once

// What a mail server means by a refusal. Providers agree on little, so its words count as well as
// its codes.

#include <cstdint>
#include <string_view>

namespace mwif::mail {

/// Whether the refusal of a login is one that passes by itself, and says nothing of the password.
[[nodiscard]] bool is_passing(std::string_view words);

/// Whose fault it is that an SMTP server refuses a recipient or an email.
enum class Blame : std::uint8_t {
  unknown,
  recipient,
  sender,  ///< The sender's address.
  client,  ///< This machine or its login may not send through the server.
};

[[nodiscard]] Blame blame_in(std::string_view words);

}  // namespace mwif::mail
