#pragma once

// Real Dovecot on loopback. mail_rig.py says what it is made of, and how it is steered.

#include "tests/support/world.h"

namespace mwif::test {

class MailRig {
 public:
  /// Every account's. It is their OAuth token too.
  static constexpr const char* password = "tiger; # 1939";

  MailRig();
  MailRig(const MailRig&) = delete;
  MailRig(MailRig&&) = delete;
  MailRig& operator=(const MailRig&) = delete;
  MailRig& operator=(MailRig&&) = delete;
  ~MailRig();

  /// An INI section for the port of this name: "imaps" has implicit TLS, and "imap" STARTTLS.
  /// "imap-tap" has neither, and is recorded.
  [[nodiscard]] std::string server(const std::string& port) const;
  /// The same with any port: also "relay", "fussy", "silent" or "closed".
  [[nodiscard]] std::string server(const std::string& protocol, const std::string& port,
                                   const std::string& security) const;
  /// INI lines with the password and the rig's certificate authority.
  [[nodiscard]] std::string login() const;
  [[nodiscard]] std::string authority() const;

  /// Writes the player's player.ini. `mail` takes the place of `login()`.
  void set_up(const Player& player, const std::string& servers, const std::string& mail = "") const;
  /// With SMTP and IMAP over TLS.
  void set_up(const Player& player) const { set_up(player, server("smtps") + server("imaps")); }

  [[nodiscard]] Path maildir(const std::string& user, const std::string& folder = "") const;
  /// Puts a message straight into a mailbox.
  void drop(const std::string& user, ByteView message, const std::string& folder = "");
  /// The files in all of a user's folders, by their paths without Dovecot's "new" or "cur".
  [[nodiscard]] std::map<std::string, Path> messages(const std::string& user) const;

  /// Waits for a message that holds `words`, and returns a copy of it.
  [[nodiscard]] Path arrival(const std::string& user, const std::string& words) const;

  /// "" ends it.
  void steer(const std::string& name, std::string_view text) const;
  /// What the taps have carried "up" or "down" since the last call.
  [[nodiscard]] Bytes tapped(const std::string& direction) const;
  [[nodiscard]] std::string dovecot_log() const { return contents(folder_ / "log"); }
  [[nodiscard]] int port(const std::string& name) const;

 private:
  Child child_;
  Json ports_;
  Path folder_;
  TempFolder copies_;
  int dropped_ = 0;
};

/// The email in `file` after each of mangle.py's treatments in `how`, with spaces between.
[[nodiscard]] Bytes mangled(const Path& file, const std::string& how);

/// Someone else's message. Its text holds "PRIVATE".
[[nodiscard]] Bytes other_mail(int number);

}  // namespace mwif::test
