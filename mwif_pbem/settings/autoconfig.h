#pragma once

// Finds an address's mail servers in its domain's autoconfig file, as Thunderbird does.

#include "mwif_pbem/settings/profile_changes.h"

namespace mwif {

struct MailServers {
  std::string source;  ///< The file's URL. Empty for a provider that is built in.
  mail::Account smtp;
  mail::Account mailbox;  ///< IMAP, or else POP3.
  std::string advice;     ///< A sentence on what to log in with, if there is more to say.
};

/// Takes the first servers that are encrypted, and refuses a file that has none.
[[nodiscard]] MailServers read_autoconfig(std::string_view xml, const std::string& address);

/// Asks the domain of the player's address, and then their `autoconfig_directory`. It uses only
/// HTTPS, since whoever writes the file chooses where the password goes.
[[nodiscard]] MailServers find_mail_servers(const Profile& profile);

/// The lines of player.ini for those servers.
[[nodiscard]] IniChanges settings_for(const MailServers& servers);

}  // namespace mwif
