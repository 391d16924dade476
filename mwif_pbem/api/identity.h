#pragma once

// A player's identity and settings.

#include "mwif_pbem/play/start/doctor.h"
#include "mwif_pbem/settings/providers.h"

namespace mwif::api {

struct InitRequest {
  std::string name{};
  std::string email{};
};

/// It is one or the other.
struct Passphrase {
  std::optional<std::string> typed{};
  Path file{};  ///< Its first line.
};

struct RestoreRequest {
  Path file{};
  Passphrase passphrase{};
  std::string name{};  ///< In place of the backup's, like `email`.
  std::string email{};
};

struct Keys {
  std::string signing;
  std::string encryption;
  std::string fingerprint;
};

struct Installed {
  Keys keys;
  Path identity;
  Path settings;
  bool can_send = false;
  std::optional<Provider> provider;  ///< Where the address's mail servers are known.
};

struct MailServer {
  mail::Protocol protocol{};
  std::string host;
  int port = 0;
  mail::Security security{};
  std::string user{};
};

/// player.ini, but for its password.
struct PlayerSettings {
  std::string name;
  std::string email;
  std::string user;
  bool has_password = false;
  std::optional<MailServer> smtp;
  std::optional<MailServer> mailbox;
  std::string advice;
  Strings servers;
  std::string password_store{};  ///< Which of the system's stores has the password, if one does.
  bool signed_in = false;  ///< With OAuth. `has_password` and `password_store` are then about that.
  std::string client_id{};
  bool needs_sign_in = false;  ///< The provider takes no password.
};

/// What an address's provider says of its servers. Nothing is changed until `values` go to
/// `Client::set_profile`.
struct FoundServers {
  std::string source;  ///< The autoconfig file's URL. Empty for a provider that is built in.
  MailServer smtp;
  MailServer mailbox;
  std::string advice;
  std::map<std::string, std::map<std::string, std::string>> values;
};

struct SignInRequest {
  std::string client_id{};  ///< It is written into player.ini. By default, the one there.
};

/// The player opens `url` in any browser, and types `code` there.
struct SignInCode {
  std::string url;
  std::string code;
  std::string ticket;
  int pause = 0;     ///< Seconds to wait before `Client::finish_sign_in`.
  int lifetime = 0;  ///< Seconds for which the code is good.
};

struct FinishSignInRequest {
  std::string ticket{};
  int pause = 5;  ///< The last that was given.
};

struct SignInProgress {
  std::optional<PlayerSettings> player;  ///< Once the player has signed in.
  int pause = 0;                         ///< Until then, the seconds before the next call.
};

struct PasswordRequest {
  std::string password{};  ///< An empty one is forgotten.
};

struct ProfileRequest {
  std::map<std::string, std::map<std::string, std::string>> values{};  ///< By section and key.
};

struct BackupRequest {
  Path file{};
  Passphrase passphrase{};
};

struct Backup {
  Path file;
};

struct Checkup {
  std::vector<Diagnosis> checks;
};

}  // namespace mwif::api
