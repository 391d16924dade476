#pragma once

// IMAP's syntax (RFC 3501), as far as reading needs it.

#include "common/mail/connection.h"

namespace mwif::mailbox::imap {

/// One untagged response. Its quoted strings and literals are strangers' text, and are taken out
/// so that nothing in them can pass for the server's.
struct Response {
  std::string atoms;  ///< In lower case, with a `"` where each string stood.
  Strings strings;
  std::string last_word;  ///< As it was spelt, whether a string or not.

  /// The number that follows the word `name`.
  [[nodiscard]] std::optional<std::uint32_t> number_after(std::string_view name) const;
  /// The string that follows "BODY[...]", or null.
  [[nodiscard]] std::string* body();
};

struct Answer {
  bool ok = false;
  std::string words;
  std::vector<Response> responses;

  /// Whether the server has stopped at its MESSAGELIMIT (RFC 9738), as Yahoo and AOL do.
  [[nodiscard]] bool is_cut_short() const;
};

class Session {
 public:
  explicit Session(const mail::Account& account) : connection_(account) {}
  Session(const Session&) = delete;
  Session(Session&&) = delete;
  Session& operator=(const Session&) = delete;
  Session& operator=(Session&&) = delete;
  ~Session() { connection_.say_goodbye("end LOGOUT\r\n"); }

  /// A refusal's `words` are ready for a message.
  [[nodiscard]] Answer attempt(const std::string& command);
  /// Fails where the server refuses.
  [[nodiscard]] std::vector<Response> run(const std::string& command);
  [[noreturn]] void fail(const Answer& refusal) const;

 private:
  [[nodiscard]] std::string next_line();
  [[nodiscard]] Response read_response(std::string line);

  mail::Connection connection_;
  int commands_ = 0;
  std::size_t literal_bytes_ = 0;  ///< In the present answer.
  std::size_t line_bytes_ = 0;     ///< The same, of all but its literals.
};

[[nodiscard]] std::optional<std::uint32_t> number_in(std::string_view word);

/// A folder's name, from UTF-8 into the modified UTF-7 that IMAP spells it in.
[[nodiscard]] std::string wire_name(const std::string& name);

/// `text` as one argument of a command.
[[nodiscard]] std::string argument(const std::string& text);

}  // namespace mwif::mailbox::imap
