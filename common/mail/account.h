#pragma once

// A mail server and the login to it, as an INI file gives them.

#include <chrono>
#include <functional>
#include <memory>

#include "common/base/codec.h"
#include "common/platform/ini.h"

namespace mwif::mail {

enum class Protocol : std::uint8_t { smtp, imap, pop3 };
constexpr std::array<std::string_view, 3> names(Protocol /*tag*/) {
  return {"smtp", "imap", "pop3"};
}

enum class Security : std::uint8_t { tls, starttls, none };
constexpr std::array<std::string_view, 3> names(Security /*tag*/) {
  return {"tls", "starttls", "none"};
}

/// Named for the settings that give them.
enum class Login : std::uint8_t {
  none,
  password,
  password_command,
  token_command,
  password_stored,
  refresh_token,
  refresh_token_stored
};
constexpr std::array<std::string_view, 7> names(Login /*tag*/) {
  return {"none",
          "password",
          "password_command",
          "token_command",
          "password_stored",
          "refresh_token",
          "refresh_token_stored"};
}

/// Whether an access token that has not run out will do, or a server has just refused that.
enum class Renewal : std::uint8_t { if_expired, now };

struct Account {
  Protocol protocol{};
  Path file;  ///< The INI file, for hints.
  std::string host;
  int port = 0;
  Security security{};
  std::string user;
  Login login{};
  std::string secret;  ///< The password, the command, or the name in the system's store.
  Path ca_file;
  std::chrono::seconds timeout{30};
  Strings folders;  ///< For IMAP: those to read besides the inbox and Junk.
  /// What `password_command` or the store gave, so that a program that connects again does not ask
  /// again.
  std::shared_ptr<std::string> remembered = std::make_shared<std::string>();
  std::string ehlo = "[127.0.0.1]";  ///< For SMTP: what this machine calls itself.
  /// For a player who has signed in: gives an OAuth access token.
  std::function<std::string(Renewal)> access_token{};

  /// "the SMTP server smtp.example.org:465".
  [[nodiscard]] std::string title() const;
  /// "[smtp] in player.ini".
  [[nodiscard]] std::string place() const;
  /// It needs a login, and has no password yet.
  [[nodiscard]] bool lacks_password() const;
  /// The player has signed in with OAuth, and the login is a refresh token.
  [[nodiscard]] bool is_signed_in() const;
  /// The password or refresh token is in the system's store.
  [[nodiscard]] bool is_in_store() const;
  /// `user`, as the server must be given it.
  [[nodiscard]] std::string login_name() const;
};

/// The keys that [mail] can hold for every server.
[[nodiscard]] Strings login_keys();
[[nodiscard]] IniShape account_shape(Protocol protocol);

/// Whether it is a server's name or address, and nothing more.
[[nodiscard]] bool is_host(const std::string& host);

/// The account in the protocol's section of `file`, if that names a host. `address` is the user
/// where none is given. Refuses one that would send a password in clear beyond this machine.
[[nodiscard]] std::optional<Account> read_account(Protocol protocol, const Path& file,
                                                  const std::vector<IniSection>& sections,
                                                  const std::string& address);

/// The password, the refresh token, or the token of `token_command`. It runs any command.
[[nodiscard]] std::string secret_of(const Account& account);

}  // namespace mwif::mail
