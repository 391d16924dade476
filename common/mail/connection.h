#pragma once

// libcurl connects to a mail server, secures the line and logs in. The commands are then sent by
// hand, since its own transfers do not say which recipient was refused, cut long IMAP replies
// short, and mark what they fetch as read.

#include <functional>

#include "common/mail/account.h"
#include "common/platform/curl.h"

namespace mwif::mail {

/// Asked at least once a second while a connection waits. A yes ends the wait with an error.
using Interrupt = std::function<bool()>;

/// Every failure names the server and says how to mend it. No wait outlasts the account's timeout.
class Connection {
 public:
  explicit Connection(Account account, Interrupt interrupt = {});

  [[nodiscard]] const Account& account() const { return account_; }

  /// The server's lines up to the end of the login.
  [[nodiscard]] const Strings& heard() const { return heard_; }

  void write(ByteView bytes);
  /// Waits for no answer, and cannot fail.
  void say_goodbye(std::string_view commands) noexcept;

  /// Without its ending. `grace` lengthens the timeout.
  [[nodiscard]] std::string read_line(std::chrono::seconds grace = {});
  [[nodiscard]] Bytes read(std::size_t count);

  /// What the server said, fit for a message: quoted, short, and without the password.
  [[nodiscard]] std::string quote(std::string_view words) const;
  /// Fails because the server said something that its protocol does not allow.
  [[noreturn]] void puzzled(std::string_view words) const;

 private:
  /// A way to log in.
  struct Manner {
    const char* mechanisms = nullptr;  ///< Null leaves the choice to libcurl.
    bool at_once = false;              ///< The command itself carries the login.
  };

  /// These return libcurl's result.
  int open(Manner manner, std::string& cause);
  int open_with_password(std::string& cause);
  int open_with_token(std::string& cause);
  void configure(const std::string& url);
  [[noreturn]] void fail_to_open(int result, const std::string& cause,
                                 const std::string& last_line) const;
  [[noreturn]] void fail_to_log_in(const std::string& last_line) const;
  [[noreturn]] void silent(std::chrono::seconds waited, const std::string& hint) const;
  [[noreturn]] void cut_off() const;
  void wait(short event, std::chrono::steady_clock::time_point since, std::chrono::seconds limit);
  void fill(std::chrono::seconds grace);

  Account account_;
  Interrupt interrupt_;
  std::string secret_;
  Strings heard_;
  CurlHandle handle_;
  std::unique_ptr<void, void (*)(void*)> waiter_;
  Bytes buffer_;
  std::size_t used_ = 0;
};

}  // namespace mwif::mail
