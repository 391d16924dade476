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

/// The messages that a server lists and does not hand over, which make one error together.
class Withheld {
 public:
  void add(const std::string& source, const std::string& words);
  /// The same where the server has said no.
  void add_refused(const std::string& source, const std::string& words);
  /// The server has handed something over.
  void note_success() { refusals_in_a_row_ = 0; }

  /// Exchange ("Request is throttled") and Yahoo ("[UNAVAILABLE]") refuse every message for a
  /// while, and for longer if they are asked on.
  [[nodiscard]] bool refuses_all() const { return refusals_in_a_row_ >= 3; }

  /// Tells `reader` of those since the last report.
  void report(const Reader& reader);

 private:
  std::size_t count_ = 0;
  std::string source_;  ///< Of the first, like the words.
  std::string words_;
  int refusals_in_a_row_ = 0;
};

}  // namespace mwif::mailbox
