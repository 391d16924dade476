#include "common/mail/refusals.h"

#include "common/base/text.h"

namespace mwif::mail {
namespace {

using Phrases = std::initializer_list<std::string_view>;

/// A reply in lower case, less the addresses that it quotes, which can hold any phrase.
class Wording {
 public:
  explicit Wording(std::string_view reply) {
    Strings words = split_list(lower(reply), " \t\r\n\"#");
    std::erase_if(words, [](const std::string& word) { return contains(word, '@'); });
    text_ = " " + join(words, " ") + " ";
  }

  [[nodiscard]] bool has(Phrases phrases) const {
    return std::ranges::any_of(phrases,
                               [&](std::string_view phrase) { return has_text(text_, phrase); });
  }

 private:
  std::string text_;
};

}  // namespace

bool is_passing(std::string_view words) {
  const Wording reply(words);
  if (words.starts_with('4') ||
      // RFC 5530 for IMAP, RFC 2449 and RFC 3206 for POP3, and Gmail's own.
      reply.has({"[unavailable]", "[limit]", "[serverbug]", "[inuse]", "[sys/temp]", "[in-use]",
                 "[login-delay]", "[throttled]"}) ||
      reply.has({
          "too many simultaneous",            // Gmail, under [ALERT], past 15 connections.
          "command or bandwidth limits",      // Gmail, after a day of heavy use.
          "too many connections",             // Courier and Zimbra.
          "maximum number of connections",    // Dovecot's mail_max_userip_connections.
          "authenticated but not connected",  // Exchange, while it throttles a mailbox.
      })) {
    return true;
  }
  // A server that calls the password wrong can also say to try again.
  return !reply.has({"[authenticationfailed]", "[auth]", " 5.7.8 "}) &&
         reply.has({"try again later", "temporar", "throttl", "server unavailable"});
}

Blame blame_in(std::string_view words) {
  const Wording reply(words);
  // Postfix and Exim keep what they have against a sender or a client until RCPT.
  if (reply.has({
          " 5.1.7 ", " 5.1.8 ",                 // RFC 3463: the sender's mailbox or domain is bad.
          "sender address", "sender rejected",  // Postfix, also under 5.1.0.
          "sender verif",                       // Exim, whose call-out has failed.
          "domain of sender",                   // Sendmail.
          "not verified",                       // Amazon SES, after DATA.
          "from address", "sender identity",    // SendGrid and Fastmail.
          " 5.7.60 ", "sendasdenied",           // Exchange.
          "sender is not allowed",              // Zoho.
      })) {
    return Blame::sender;
  }
  if (reply.has({
          "relay not permitted",  // Exim.
          "relay access denied",  // Postfix and Exchange Online.
          "client host rejected",
          "helo command",  // Postfix.
          "relaying denied",
          "relaying not",       // Sendmail.
          "unable to relay",    // Exchange.
          "allowed rcpthosts",  // qmail.
          "authentication required",
          "authentication is required",
      })) {
    return Blame::client;
  }
  // Of the codes for addresses and mailboxes, 5.2.3 is about the email's length, and Exchange uses
  // 5.2.0 and 5.2.2 after DATA for the sender's own quota.
  const bool recipient = reply.has({" 5.1.",
                                    " 4.1.1 ",
                                    " 4.1.2 ",
                                    " 5.2.1 ",
                                    " 4.2.1 ",
                                    " 4.2.2 ",
                                    "user unknown",
                                    "unknown user",
                                    "no such user",
                                    "no such recipient",
                                    "unknown recipient",
                                    "invalid recipient",
                                    "recipient address rejected",
                                    "recipient unknown",
                                    "unrouteable address",
                                    "mailbox unavailable",
                                    "mailbox not found",
                                    "no mailbox",
                                    "does not exist",
                                    "mailbox full",
                                    "mailbox is full",
                                    "over quota"});
  return recipient && !reply.has({"submission quota"}) ? Blame::recipient : Blame::unknown;
}

}  // namespace mwif::mail
