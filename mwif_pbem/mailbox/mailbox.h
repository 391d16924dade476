#pragma once

// Reads a mailbox, and leaves it as it was: nothing is deleted, moved or marked as read.

#include <functional>

#include "common/mail/account.h"
#include "common/mail/mime.h"

namespace mwif::mailbox {

/// What is known of a message before it is downloaded.
struct Glance {
  mail::Headers headers;
  std::string outline;  ///< Its raw headers and, over IMAP, the names and types of its parts.
};

/// Gets messages, each with a name by which the user could find it.
struct Reader {
  std::function<void(const std::string& source, Bytes message)> take;
  /// For one that cannot be had. The others still come.
  std::function<void(const Error&)> miss;
};

struct Scan {
  Time since;  ///< IMAP passes over what arrived before.
  std::function<bool(const Glance&)> wants;
  Reader reader;
  /// Bookmarks keep a later scan from looking at the same messages. None covers a message
  /// that has not been taken. An unknown one is "".
  std::function<std::string(const std::string& name)> bookmark;
  std::function<void(const std::string& name, const std::string& value)> set_bookmark;
};

struct Tally {
  Strings folders;
  std::size_t looked_at = 0;
  std::size_t downloaded = 0;
};

/// Offers every new message to `scan.wants`, and downloads those that it picks.
Tally scan(const mail::Account& account, const Scan& scan);

/// Logs in, and opens the folders that `scan` would read. Returns their names.
[[nodiscard]] Strings probe(const mail::Account& account);

}  // namespace mwif::mailbox
