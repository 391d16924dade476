#pragma once

#include "common/mail/connection.h"

namespace mwif::mail {

/// Why one recipient does not get a message. A temporary fault means that trying again can help.
/// The code "mail-sender" means that the fault is not theirs.
struct Refusal {
  std::string address;
  Error error;
};

/// A session with an SMTP server. What it throws concerns the server or the sender, and ends it.
class Smtp {
 public:
  explicit Smtp(Account account, Interrupt interrupt = {});
  Smtp(const Smtp&) = delete;
  Smtp(Smtp&&) = delete;
  Smtp& operator=(const Smtp&) = delete;
  Smtp& operator=(Smtp&&) = delete;
  ~Smtp();

  /// Those of `to` who are not returned have the message. After a throw, all of them may.
  [[nodiscard]] std::vector<Refusal> send(const std::string& from, const Strings& to,
                                          ByteView message);

  /// Asks whether it would take mail from `address` to the same, and sends none.
  void rehearse(const std::string& address);

  /// Whether the last `send` gave the server the whole message, and got no answer.
  [[nodiscard]] bool may_have_sent() const { return unanswered_; }

  /// libcurl makes no login where the server offers none.
  [[nodiscard]] bool has_logged_in() const;

  /// The largest message that the server says it takes, in bytes, or 0.
  [[nodiscard]] std::size_t size_limit() const;

 private:
  struct Reply {
    int code = 0;
    std::string words;

    [[nodiscard]] bool is_good() const { return code < 400; }
  };

  [[nodiscard]] Reply reply(std::chrono::seconds grace = {});
  [[nodiscard]] Reply command(const std::string& line);
  [[nodiscard]] Error error_for(const Reply& answer, const std::string& code,
                                const std::string& what, const std::string& hint) const;
  [[nodiscard]] Error sender_error(const Reply& answer, const std::string& from) const;
  /// For an answer to RCPT or DATA. Nothing unless it blames the sender or this machine.
  [[nodiscard]] std::optional<Error> own_fault(const Reply& answer, const std::string& from) const;
  [[nodiscard]] std::vector<Refusal> open_envelope(const std::string& from, const Strings& to);
  void upload(ByteView message);
  [[nodiscard]] Reply transmit(ByteView message);
  /// What the server has said of a message that it takes no more of.
  [[nodiscard]] std::optional<Reply> early_refusal();
  [[nodiscard]] std::optional<Reply> refusal_by_size(std::size_t bytes) const;
  void abandon();

  Account account_;
  Interrupt interrupt_;
  std::unique_ptr<Connection> connection_;
  bool unanswered_ = false;
  bool in_data_ = false;  ///< The connection is then of no more use.
};

}  // namespace mwif::mail
