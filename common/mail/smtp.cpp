#include "common/mail/smtp.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/journal/charter.h"
#include "common/mail/refusals.h"

namespace mwif::mail {
namespace {

constexpr int start_data = 354;
constexpr int closing = 421;
constexpr int login_needed = 530;
constexpr int too_large = 552;
constexpr int most_reply_lines = 100;
/// A slow line may still be carrying the message long after the system has taken it.
constexpr std::size_t slowest_bytes_a_second = 100'000;

/// A relay that scans mail before it answers, as Postfix does with a milter, delivers the email
/// even if the client has given up. So RFC 5321 (4.5.3.2.6) asks for ten minutes there, which is
/// twenty times the usual timeout.
std::chrono::seconds grace_after_data(std::chrono::seconds timeout, std::size_t bytes) {
  const auto wait = std::min<std::chrono::seconds>(20 * timeout, std::chrono::minutes(10));
  return std::max(wait, timeout) - timeout + std::chrono::seconds(bytes / slowest_bytes_a_second);
}

}  // namespace

Smtp::Smtp(Account account, Interrupt interrupt)
    : account_(std::move(account)),
      interrupt_(std::move(interrupt)),
      connection_(std::make_unique<Connection>(account_, interrupt_)) {}

Smtp::~Smtp() {
  if (!in_data_) {
    connection_->say_goodbye("QUIT\r\n");
  }
}

Smtp::Reply Smtp::reply(std::chrono::seconds grace) {
  Reply answer;
  for (int lines = 0;; ++lines) {
    const std::string line = connection_->read_line(grace);
    answer.code = parse_int(line.substr(0, 3)).value_or(0);
    if (answer.code < 200 || answer.code > 599 || lines > most_reply_lines) {
      connection_->puzzled(line);
    }
    answer.words += lines == 0 ? line.substr(0, 3) : "";
    answer.words += " " + line.substr(std::min<std::size_t>(line.size(), 4), limits::kib);
    if (line.size() < 4 || line[3] != '-') {
      break;
    }
  }
  if (answer.code == closing) {
    throw error_for(answer, "mail-busy", "to go on", "");
  }
  if (answer.code == login_needed) {
    throw error_for(answer, "mail-login", "to send without a login",
                    "Check the password in " + account_.file.string() + ".");
  }
  return answer;
}

Smtp::Reply Smtp::command(const std::string& line) {
  connection_->write(line + "\r\n");
  return reply();
}

Error Smtp::error_for(const Reply& answer, const std::string& code, const std::string& what,
                      const std::string& hint) const {
  const bool passing = answer.code < 500;
  return {passing ? Fault::temporary : Fault::refused, code,
          fmt::format("{} refused {}{}: {}", account_.title(), what, passing ? ", for now" : "",
                      connection_->quote(answer.words)),
          passing ? "Nothing is lost. Try again later." : hint};
}

Error Smtp::sender_error(const Reply& answer, const std::string& from) const {
  if (blame_in(answer.words) == Blame::client) {
    return error_for(answer, "mail-sender", "to pass on mail from this machine",
                     fmt::format("The recipient is not at fault. The server wants a login, or "
                                 "another host, port or ehlo under {}.",
                                 account_.place()));
  }
  return error_for(answer, "mail-sender", "mail from " + from,
                   fmt::format("The address in {} must be one that this account may send from.",
                               account_.file.string()));
}

std::optional<Error> Smtp::own_fault(const Reply& answer, const std::string& from) const {
  const Blame blame = blame_in(answer.words);
  return blame == Blame::sender || blame == Blame::client
             ? std::optional(sender_error(answer, from))
             : std::nullopt;
}

std::vector<Refusal> Smtp::open_envelope(const std::string& from, const Strings& to) {
  check_email_address(from);
  if (const Reply answer = command("MAIL FROM:<" + from + ">"); !answer.is_good()) {
    throw sender_error(answer, from);
  }
  std::vector<Refusal> refusals;
  for (const std::string& address : to) {
    check_email_address(address);
    if (const Reply answer = command("RCPT TO:<" + address + ">"); !answer.is_good()) {
      const char* hint =
          blame_in(answer.words) == Blame::recipient
              ? "Check that the address is right, and still in use."
              : "Check the address. If it is right, ask your provider what those words mean.";
      refusals.push_back({address, own_fault(answer, from)
                                       .value_or(error_for(answer, "mail-recipient",
                                                           "the recipient " + address, hint))});
    }
  }
  return refusals;
}

void Smtp::upload(ByteView message) {
  Bytes pending;
  while (!message.empty()) {
    const std::size_t end = std::min(message.find('\n'), message.size());
    const ByteView line = message.substr(0, end - (message.substr(0, end).ends_with('\r') ? 1 : 0));
    pending.append(line.starts_with('.') ? "." : "").append(line).append("\r\n");
    message.remove_prefix(std::min(end + 1, message.size()));
    if (pending.size() > limits::mib) {
      connection_->write(std::exchange(pending, {}));
    }
  }
  connection_->write(pending + ".\r\n");
}

Smtp::Reply Smtp::transmit(ByteView message) {
  const auto grace = grace_after_data(account_.timeout, message.size());
  in_data_ = true;
  try {
    upload(message);
  } catch (const Error& error) {
    if (const auto answer = error.code() == "mail-cut-off" ? early_refusal() : std::nullopt) {
      return *answer;
    }
    throw;
  }
  in_data_ = false;
  try {
    return reply(grace);
  } catch (const Error& error) {
    if (error.code() != "mail-timeout" && error.code() != "mail-cut-off") {
      throw;
    }
    unanswered_ = true;
    throw Error(error.fault(), error.code(),
                std::string(error.what()) + ", after it was given the whole email",
                "The email may have gone. Sending it again does no harm.");
  }
}

std::optional<Smtp::Reply> Smtp::early_refusal() {
  try {
    const Reply answer = reply();
    return answer.is_good() ? std::nullopt : std::optional(answer);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::size_t Smtp::size_limit() const {
  std::size_t most = 0;
  // After STARTTLS the server lists all anew.
  for (const std::string& line : connection_->heard()) {
    if (const Strings words = split(lower(line), " -");
        words.size() == 3 && words[0] == "250" && words[1] == "size") {
      most = static_cast<std::size_t>(std::max(parse_int(words[2]).value_or(0), 0));
    }
  }
  return most;
}

std::optional<Smtp::Reply> Smtp::refusal_by_size(std::size_t bytes) const {
  if (const std::size_t most = size_limit(); most > 0 && bytes > most) {
    return Reply{too_large, fmt::format("SIZE {}, and the email has {} bytes", most, bytes)};
  }
  return std::nullopt;
}

bool Smtp::has_logged_in() const {
  return !connection_->heard().empty() && connection_->heard().back().starts_with("235");
}

void Smtp::abandon() {
  if (const Reply answer = command("RSET"); !answer.is_good()) {
    connection_->puzzled(answer.words);
  }
}

std::vector<Refusal> Smtp::send(const std::string& from, const Strings& to, ByteView message) {
  unanswered_ = false;
  if (in_data_) {
    connection_ = std::make_unique<Connection>(account_, interrupt_);
    in_data_ = false;
  }
  std::vector<Refusal> refusals = open_envelope(from, to);
  if (refusals.size() == to.size()) {
    abandon();
    return refusals;
  }
  const std::optional<Reply> oversize = refusal_by_size(message.size());
  Reply answer = oversize ? *oversize : command("DATA");
  if (answer.code == start_data) {
    answer = transmit(message);
  } else if (answer.is_good()) {
    connection_->puzzled(answer.words);
  } else {
    abandon();
  }
  for (const std::string& address : to) {
    if (!answer.is_good() &&
        std::ranges::find(refusals, address, &Refusal::address) == refusals.end()) {
      refusals.push_back(
          {address, own_fault(answer, from)
                        .value_or(error_for(
                            answer, "mail-refused", "the email",
                            answer.code == too_large
                                ? "If it is too large, share its attachment in some other way."
                                : ""))});
    }
  }
  return refusals;
}

void Smtp::rehearse(const std::string& address) {
  if (const auto refusals = open_envelope(address, {address}); !refusals.empty()) {
    throw Error(refusals.front().error);
  }
  abandon();
}

}  // namespace mwif::mail
