#pragma once

// Shared by this folder's source files only.

#include "mwif_pbem/mailbox/mailbox.h"

namespace mwif::mailbox {

/// How many messages are looked at between two bookmarks.
inline constexpr std::size_t window = 200;

/// A null `scan` only opens the mailbox.
Tally scan_imap(const mail::Account& account, const Scan* scan);
Tally scan_pop3(const mail::Account& account, const Scan* scan);

[[nodiscard]] std::string bookmark_name(const mail::Account& account, const std::string& folder);
/// `the email "SUBJECT" in Junk`.
[[nodiscard]] std::string source_name(const Glance& glance, const std::string& folder);
[[nodiscard]] Error too_large(const std::string& source);
/// For a message that the server lists, and does not hand over.
[[nodiscard]] Error withheld(const std::string& source, const std::string& words);

}  // namespace mwif::mailbox
