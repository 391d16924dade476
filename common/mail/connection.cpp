#include "common/mail/connection.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/mail/refusals.h"
#include "common/platform/cancellation.h"

namespace mwif::mail {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t piece_bytes = 64 * limits::kib;
constexpr std::size_t longest_line = 8 * limits::mib;
constexpr std::size_t longest_words = 400;
constexpr int interrupt_milliseconds = 200;
constexpr const char* try_again = "Nothing is lost. Try again later.";

/// Whether `line` lists one of these SASL mechanisms, as any of the three protocols does.
bool offers(const std::string& line, const Strings& mechanisms) {
  const std::string text = lower(line);
  const bool listing = (text.starts_with("250") && text.substr(3).find("auth") == 1) ||
                       text.starts_with("* capability") || text.starts_with("sasl");
  return listing && std::ranges::any_of(split(text, " ="), [&](const std::string& word) {
           return contains(mechanisms, word);
         });
}

std::size_t note_line(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  constexpr std::size_t most_lines = 200;
  auto& heard = *static_cast<Strings*>(user);
  heard.resize(std::min(heard.size(), most_lines));
  heard.emplace_back(trim(std::string_view(data, size).substr(0, limits::kib)));
  return size;
}

/// libcurl prefers each of these to PLAIN, and tries no second way. But Exchange offers GSSAPI and
/// NTLM to all, and Postfix with saslauthd offers CRAM-MD5, which cannot work on hashed passwords.
bool misleads_libcurl(const std::string& line) {
  return offers(line, {"gssapi", "ntlm", "cram-md5", "digest-md5"}) &&
         offers(line, {"plain", "login"});
}

/// Hangs up on such an offer, since fail2ban counts each login that fails.
std::size_t note_line_warily(char* data, std::size_t one, std::size_t size, void* user) {
  note_line(data, one, size, user);
  return misleads_libcurl(static_cast<Strings*>(user)->back()) ? 0 : size;
}

/// An SMTP reply goes on where a hyphen follows its code.
std::string last_reply(const Strings& heard) {
  constexpr std::size_t code = 3;
  std::string reply = heard.empty() ? "" : heard.back();
  for (std::size_t index = heard.size(); index > 1 && reply.size() > code &&
                                         heard[index - 2].starts_with(reply.substr(0, code) + "-");
       --index) {
    reply = heard[index - 2] + reply.substr(code);
    reply[code] = ' ';
  }
  return reply;
}

int ask_interrupt(void* user, curl_off_t /*down_total*/, curl_off_t /*down*/,
                  curl_off_t /*up_total*/, curl_off_t /*up*/) {
  const auto& interrupt = *static_cast<const Interrupt*>(user);
  return is_cancelled() || (interrupt && interrupt()) ? 1 : 0;
}

/// The path is what EHLO says. Without one, that would give away this machine's name.
std::string url_of(const Account& account) {
  return fmt::format("{}{}://{}:{}/{}", name_of(account.protocol),
                     account.security == Security::tls ? "s" : "", account.host, account.port,
                     account.protocol == Protocol::smtp ? account.ehlo : "");
}

/// The refusal of a login. Gmail's IMAP can give its reason on an untagged line before it.
std::string refusal_in(const Strings& heard) {
  const std::string before = heard.size() < 2 ? "" : heard[heard.size() - 2];
  const bool explains = before.starts_with("* NO ") || before.starts_with("* BYE ");
  return (explains ? before + " " : "") + last_reply(heard);
}

/// Whether the server has refused the way to log in, and has not judged the password. `given` is
/// whether the command itself held that.
bool refuses_manner(const Strings& heard, bool given) {
  const std::string refusal = refusal_in(heard);
  const bool asked = std::ranges::any_of(heard, [](const std::string& line) {
    return line.starts_with("334") || line == "+" || line.starts_with("+ ");
  });
  const bool not_understood = refusal.starts_with("50") || has_text(refusal, " BAD ");
  return !is_passing(refusal) && (not_understood || !(asked || given));
}

bool takes_token(const Account& account) {
  return account.login == Login::token_command || account.is_signed_in();
}

void end_waiter(void* waiter) { curl_multi_cleanup(waiter); }

}  // namespace

Connection::Connection(Account account, Interrupt interrupt)
    : account_(std::move(account)),
      interrupt_(std::move(interrupt)),
      handle_(nullptr, curl_easy_cleanup),
      waiter_(nullptr, end_waiter) {
  std::string cause;
  const int result = takes_token(account_) ? open_with_token(cause) : open_with_password(cause);
  if (result != CURLE_OK) {
    stop_if_cancelled();
    fail_to_open(result, cause, refusal_in(heard_));
  }
  waiter_.reset(curl_multi_init());
}

int Connection::open_with_token(std::string& cause) {
  secret_ =
      account_.access_token ? account_.access_token(Renewal::if_expired) : secret_of(account_);
  const int result = open({}, cause);
  if (result != CURLE_LOGIN_DENIED || !account_.access_token || is_passing(refusal_in(heard_))) {
    return result;
  }
  // Microsoft can end a token before its time.
  secret_ = account_.access_token(Renewal::now);
  return open({}, cause);
}

int Connection::open_with_password(std::string& cause) {
  secret_ = account_.login == Login::none ? "" : secret_of(account_);
  int result = open({}, cause);
  const bool misleading = result == CURLE_WRITE_ERROR;
  if (misleading) {
    result = open({"AUTH=PLAIN;AUTH=LOGIN"}, cause);
  }
  const auto is_offered = [&](const char* word) {
    return std::ranges::any_of(heard_,
                               [&](const std::string& line) { return offers(line, {word}); });
  };
  // With SASL-IR, libcurl has put the password into the command by itself.
  const bool always_at_once = is_offered("sasl-ir");
  bool given = always_at_once;
  // Some relays do not know AUTH PLAIN without its initial response, and answer 501.
  for (const auto& [manner, fits] : {std::pair(Manner{"AUTH=PLAIN", true}, is_offered("plain")),
                                     std::pair(Manner{"AUTH=LOGIN"}, is_offered("login")),
                                     std::pair(Manner{"AUTH=*"}, misleading)}) {
    // A wrong password is tried once only.
    if (fits && result == CURLE_LOGIN_DENIED && refuses_manner(heard_, given)) {
      result = open(manner, cause);
      given = always_at_once || manner.at_once;
    }
  }
  return result;
}

int Connection::open(Manner manner, std::string& cause) {
  handle_ = new_curl_handle();
  heard_.clear();
  CURL* curl = handle_.get();
  configure(url_of(account_));
  std::array<char, CURL_ERROR_SIZE> words{};
  curl_easy_setopt(curl, CURLOPT_LOGIN_OPTIONS, manner.mechanisms);
  curl_easy_setopt(curl, CURLOPT_SASL_IR, manner.at_once ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, words.data());
  const bool wary =
      manner.mechanisms == nullptr && account_.login != Login::none && !takes_token(account_);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, wary ? note_line_warily : note_line);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &heard_);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, ask_interrupt);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &interrupt_);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  const CURLcode result = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 1L);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, nullptr);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, nullptr);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  cause = words.front() != '\0' ? words.data() : curl_easy_strerror(result);
  return result;
}

void Connection::configure(const std::string& url) {
  CURL* curl = handle_.get();
  const long seconds = std::chrono::duration<long>(account_.timeout).count();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, seconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, seconds);
  // A web proxy would be asked for the URL, with the password.
  curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
  if (account_.security != Security::none) {
    curl_easy_setopt(curl, CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
    curl_easy_setopt(curl, CURLOPT_SSLVERSION, static_cast<long>(CURL_SSLVERSION_TLSv1_2));
  }
  if (!account_.ca_file.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, account_.ca_file.string().c_str());
  }
  if (account_.login != Login::none) {
    curl_easy_setopt(curl, CURLOPT_USERNAME, account_.login_name().c_str());
    if (takes_token(account_)) {
      curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, secret_.c_str());
    } else {
      curl_easy_setopt(curl, CURLOPT_PASSWORD, secret_.c_str());
    }
  }
}

void Connection::fail_to_open(int result, const std::string& cause,
                              const std::string& last_line) const {
  const std::string server = account_.title();
  const std::string check = "Check host, port and security under " + account_.place() + ".";
  switch (result) {
    case CURLE_LOGIN_DENIED:
      fail_to_log_in(last_line);
    case CURLE_PEER_FAILED_VERIFICATION:
      refuse(
          "mail-certificate",
          fmt::format("{} has a certificate that cannot be trusted: {}", server, printable(cause)),
          fmt::format("No password was sent. Check the host under {}, and this computer's "
                      "clock. If the server has an authority of its own, name its certificate "
                      "with ca_file.",
                      account_.place()));
    case CURLE_SSL_CACERT_BADFILE:
      refuse("mail-certificate", "cannot read any certificate in " + account_.ca_file.string(),
             "Check ca_file in " + account_.file.string() + ".");
    case CURLE_USE_SSL_FAILED:
      refuse("mail-tls", server + " does not offer STARTTLS", "No password was sent. " + check);
    case CURLE_SSL_CONNECT_ERROR:
      try_later("mail-tls", fmt::format("{} did not start TLS: {}", server, printable(cause)),
                "No password was sent. Ports 587, 143 and 110 want security = starttls. " + check);
    case CURLE_OPERATION_TIMEDOUT:
      silent(account_.timeout, try_again + std::string(" If it stays so: ") + check);
    default:
      try_later("mail-unreachable",
                fmt::format("cannot reach {}: {}{}", server, printable(cause),
                            last_line.empty() ? "" : ". Its last words were " + quote(last_line)),
                try_again + std::string(" If it stays so: ") + check);
  }
}

void Connection::fail_to_log_in(const std::string& last_line) const {
  if (is_passing(last_line)) {
    try_later("mail-busy",
              fmt::format("{} takes no login just now: {}", account_.title(), quote(last_line)),
              try_again);
  }
  if (account_.is_signed_in()) {
    refuse("mail-login",
           fmt::format("{} refused your sign-in as {}: {}", account_.title(), account_.user,
                       quote(last_line)),
           prose("The user name must be the account that you signed in to, and its webmail's "
                 "settings must allow POP and IMAP. {} signs in anew.",
                 Act::sign_in));
  }
  account_.remembered->clear();
  const bool token = account_.login == Login::token_command;
  refuse(
      "mail-login",
      fmt::format("{} refused the user name or {}: {}", account_.title(),
                  token ? "token" : "password", quote(last_line)),
      (account_.login == Login::password_stored
           ? prose("Check the user name, and enter the password again with {}.", Act::set_password)
           : prose("Check user and {} in {}.", name_of(account_.login), account_.file.string())) +
          (token ? " The command must print a fresh OAuth access token."
                 : " Most providers want an app password, not your usual one."));
}

void Connection::silent(std::chrono::seconds waited, const std::string& hint) const {
  try_later("mail-timeout",
            fmt::format("{} did not answer within {}", account_.title(),
                        counted(static_cast<std::size_t>(waited.count()), "second")),
            hint);
}

void Connection::cut_off() const {
  try_later("mail-cut-off", account_.title() + " closed the connection", try_again);
}

void Connection::puzzled(std::string_view words) const {
  try_later(
      "mail-protocol",
      fmt::format("{} gave an answer that makes no sense here: {}", account_.title(), quote(words)),
      "Check host and port under " + account_.place() + ".");
}

std::string Connection::quote(std::string_view words) const {
  const std::string text =
      secret_.empty() ? std::string(words) : replace_all(words, secret_, "***");
  return "\"" + printable(valid_utf8(squeeze(text).substr(0, longest_words))) + "\"";
}

void Connection::wait(short event, Clock::time_point since, std::chrono::seconds limit) {
  stop_if_cancelled();
  if (interrupt_ && interrupt_()) {
    try_later("interrupted", "stopped while waiting for " + account_.title());
  }
  if (Clock::now() - since > limit) {
    silent(limit, try_again);
  }
  curl_waitfd socket{CURL_SOCKET_BAD, event, 0};
  curl_easy_getinfo(handle_.get(), CURLINFO_ACTIVESOCKET, &socket.fd);
  if (socket.fd == CURL_SOCKET_BAD ||
      curl_multi_poll(waiter_.get(), &socket, 1, interrupt_milliseconds, nullptr) != CURLM_OK) {
    cut_off();
  }
}

void Connection::write(ByteView bytes) {
  for (auto since = Clock::now(); !bytes.empty();) {
    std::size_t sent = 0;
    const ByteView piece = bytes.substr(0, piece_bytes);
    const CURLcode result = curl_easy_send(handle_.get(), piece.data(), piece.size(), &sent);
    if (result != CURLE_OK && result != CURLE_AGAIN) {
      cut_off();
    }
    if (sent == 0) {
      wait(CURL_WAIT_POLLOUT, since, account_.timeout);
    } else {
      bytes.remove_prefix(sent);
      since = Clock::now();
    }
  }
}

void Connection::say_goodbye(std::string_view commands) noexcept {
  std::size_t sent = 0;
  curl_easy_send(handle_.get(), commands.data(), commands.size(), &sent);
}

void Connection::fill(std::chrono::seconds grace) {
  buffer_.erase(0, std::exchange(used_, 0));
  Bytes piece(piece_bytes, '\0');
  std::size_t count = 0;
  CURLcode result = CURLE_AGAIN;
  for (const auto since = Clock::now();; wait(CURL_WAIT_POLLIN, since, account_.timeout + grace)) {
    result = curl_easy_recv(handle_.get(), piece.data(), piece.size(), &count);
    if (result != CURLE_AGAIN) {
      break;
    }
  }
  if (result != CURLE_OK || count == 0) {
    cut_off();
  }
  buffer_.append(piece, 0, count);
}

std::string Connection::read_line(std::chrono::seconds grace) {
  std::size_t end = buffer_.find('\n', used_);
  while (end == Bytes::npos) {
    const std::size_t searched = buffer_.size() - used_;
    if (searched > longest_line) {
      puzzled("a line without an end");
    }
    fill(grace);
    end = buffer_.find('\n', searched);
  }
  std::string line = buffer_.substr(used_, end - used_);
  used_ = end + 1;
  if (line.ends_with('\r')) {
    line.pop_back();
  }
  return line;
}

Bytes Connection::read(std::size_t count) {
  Bytes bytes;
  bytes.reserve(count);
  while (true) {
    const std::size_t ready = std::min(count - bytes.size(), buffer_.size() - used_);
    bytes.append(buffer_, used_, ready);
    used_ += ready;
    if (bytes.size() == count) {
      return bytes;
    }
    fill({});
  }
}

}  // namespace mwif::mail
