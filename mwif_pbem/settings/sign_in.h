#pragma once

// Outlook.com takes no password. The player signs in once in a browser, by OAuth's device-code flow
// (RFC 8628). That gives a refresh token, which is kept as a password is, and which buys the access
// tokens that the mail servers take.

#include "mwif_pbem/settings/home.h"

namespace mwif {

struct DeviceCode {
  std::string url;
  std::string user_code;
  std::string device_code;
  int pause = 0;     ///< In seconds, between two calls of `poll_sign_in`.
  int lifetime = 0;  ///< In seconds.
};

[[nodiscard]] DeviceCode request_device_code(const OAuthClient& client);

enum class SignInState : std::uint8_t { done, pending, too_fast };

/// Asks once whether the player has signed in. If so, that becomes the login of `profile_path`.
[[nodiscard]] SignInState poll_sign_in(const Path& profile_path, const std::string& device_code);

/// A program keeps it in memory until it runs out. Each renewal stores the new refresh token.
[[nodiscard]] std::string access_token_for(const Path& profile_path, mail::Renewal renewal);

}  // namespace mwif
