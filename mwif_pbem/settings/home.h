#pragma once

#include "common/mail/account.h"
#include "mwif_pbem/settings/identity.h"

namespace mwif {

/// A dice server as an INI file names it.
struct ServerSetting {
  std::string name;
  std::string url;
  std::optional<PublicKey> key;
  bool allow_http = false;
};

/// Reads `url` and `key` from an [emwif] section.
[[nodiscard]] ServerSetting read_server(const IniSection& section);

/// Where a player signs in to their mail provider, and as which registered program.
struct OAuthClient {
  std::string id;
  std::string url = "https://login.microsoftonline.com/consumers/oauth2/v2.0";
};

/// player.ini.
struct Profile {
  std::string name;
  std::string email;
  std::vector<ServerSetting> servers;
  std::optional<mail::Account> smtp;
  std::optional<mail::Account> mailbox;  ///< IMAP or POP3.
  OAuthClient oauth{};
  /// Has the autoconfig files of domains that publish none. Empty where none is to be asked.
  std::string autoconfig_directory = "https://autoconfig.thunderbird.net/v1.1";

  [[nodiscard]] bool can_send() const { return smtp && !smtp->lacks_password(); }
  [[nodiscard]] bool can_fetch() const { return mailbox && !mailbox->lacks_password(); }
  /// One whose login is the refresh token, or null.
  [[nodiscard]] const mail::Account* signed_in_account() const;
};

[[nodiscard]] Profile read_profile(const Path& path);

/// Where a player's identity and player.ini live.
class Home {
 public:
  /// An empty `folder` means the XDG folders.
  explicit Home(const Path& folder);

  [[nodiscard]] const Path& identity_path() const { return identity_path_; }
  [[nodiscard]] const Path& profile_path() const { return profile_path_; }

  /// Makes whichever of the two files is missing. It never replaces an identity.
  void initialise(const std::string& name, const std::string& email,
                  const std::optional<Identity>& restored = {}) const;

  [[nodiscard]] Identity identity() const;
  /// It is read once.
  [[nodiscard]] const Profile& profile() const;
  /// Play by hand needs only the identity.
  [[nodiscard]] std::optional<Profile> profile_if_any() const;

  /// The games that were joined from here, so that their invitations are not taken for new ones.
  [[nodiscard]] bool has_joined(const std::string& game) const;
  void note_joined(const std::string& game) const;

 private:
  [[nodiscard]] Path joined_path() const { return identity_path_.parent_path() / "joined.txt"; }

  Path identity_path_;
  Path profile_path_;
  mutable std::optional<Profile> profile_;
};

}  // namespace mwif
