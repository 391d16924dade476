#pragma once

// The mail settings that `init` writes.

#include "common/mail/account.h"

namespace mwif {

struct Provider {
  std::string name;
  Strings domains;  ///< "hotmail." stands for every country's.
  std::string smtp_host;
  int smtp_port = 0;
  std::string imap_host;
  std::string advice;  ///< A sentence on what to log in with.
  bool oauth_only = false;
  bool short_imap_user = false;  ///< IMAP wants the address without its domain.

  static constexpr int imap_port = 993;
  [[nodiscard]] mail::Security smtp_security() const;
};

/// Null where the address's provider is not known.
[[nodiscard]] const Provider* provider_of(const std::string& address);

/// The mail sections of a new player.ini. They lack the password, so nothing is sent yet.
[[nodiscard]] std::string mail_settings_text(const std::string& address);

}  // namespace mwif
