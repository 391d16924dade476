#include "common/mail/account.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/curl.h"
#include "common/platform/keychain.h"
#include "common/platform/shell.h"
#include "common/platform/system.h"

namespace mwif::mail {
namespace {

constexpr int longest_timeout = 3600;

/// By protocol, and then by security.
constexpr std::array<std::array<int, 3>, 3> usual_ports = {
    {{465, 587, 25}, {993, 143, 143}, {995, 110, 110}}};

int usual_port(Protocol protocol, Security security) {
  return usual_ports.at(static_cast<std::size_t>(protocol)).at(static_cast<std::size_t>(security));
}

void check_host(const std::string& host) {
  if (!is_host(host)) {
    // It is not quoted, since a URL can hold a password.
    refuse("bad-ini", "host must be the server's name alone, such as mail.example.org",
           "The port goes on a line of its own: port = 465.");
  }
}

/// Providers call implicit TLS by many names.
Security read_security(const IniValue& value) {
  if (contains(Strings{"ssl", "ssltls", "tlsssl"}, fold(value.text))) {
    return Security::tls;
  }
  return static_cast<Security>(value.one_of({"tls", "starttls", "none"}));
}

void read_server(const IniSection& section, Account& account) {
  section.require("host").read(check_host);
  account.host = section.require("host").text;
  const IniValue* port = section.find("port");
  account.port = port == nullptr ? 0 : port->number(1, UINT16_MAX);
  if (const IniValue* security = section.find("security")) {
    account.security = read_security(*security);
  } else if (account.port == usual_port(account.protocol, Security::starttls) ||
             account.port == usual_port(account.protocol, Security::none)) {
    account.security = Security::starttls;
  }
  if (port == nullptr) {
    account.port = usual_port(account.protocol, account.security);
  }
  if (const IniValue* folders = section.find("folders")) {
    account.folders = split_list(folders->text, ",");
  }
}

/// Postfix's reject_non_fqdn_helo_hostname, Exim under cPanel and Gmail's relay refuse a client
/// that calls itself localhost. This machine's own name would tell more than the address's domain
/// does.
void read_ehlo(const IniSection& section, const std::string& address, Account& account) {
  if (const IniValue* ehlo = section.find("ehlo")) {
    if (!is_host(ehlo->text)) {
      refuse("bad-ini", ehlo->place + ": ehlo must be a machine's name, such as dice.example.org");
    }
    account.ehlo = ehlo->text;
  } else if (const std::string domain = lower(split(address, "@").back());
             is_host(domain) && contains(domain, '.')) {
    account.ehlo = domain;
  }
}

/// Whatever `section` gives replaces what the account has.
void read_login(const IniSection& section, Account& account) {
  const IniValue* given = nullptr;
  for (const Login login :
       {Login::password, Login::password_command, Login::token_command, Login::password_stored,
        Login::refresh_token, Login::refresh_token_stored}) {
    const IniValue* value = section.find(name_of(login));
    if (value != nullptr && given != nullptr) {
      refuse("bad-ini",
             fmt::format("{}: {} and {} are both set", value->place, given->key, value->key),
             "Keep one of them.");
    }
    if (value != nullptr) {
      given = value;
      account.login = login;
      account.secret = value->text;
    }
  }
  if (const IniValue* user = section.find("user")) {
    account.user = user->text;
  }
  if (const IniValue* ca_file = section.find("ca_file")) {
    account.ca_file = path_from(account.file, ca_file->text);
  }
  if (const IniValue* timeout = section.find("timeout")) {
    account.timeout = std::chrono::seconds(timeout->number(1, longest_timeout));
  }
}

std::string stored_password(const Account& account) {
  const std::optional<std::string> found = keychain::look_up(account.secret);
  if (!found && account.is_signed_in()) {
    refuse("no-stored-password",
           fmt::format("{} did not give your sign-in for {}", keychain::title(), account.title()),
           prose("It may be locked, or you may have signed in on another computer. Sign in again "
                 "with {}.",
                 Act::sign_in));
  }
  if (!found) {
    refuse("no-stored-password",
           fmt::format("{} did not give the password for {}", keychain::title(), account.title()),
           prose("It may be locked, or the password may have been stored on another computer. "
                 "Enter it again with {}.",
                 Act::set_password));
  }
  return *found;
}

}  // namespace

std::string Account::title() const {
  constexpr std::array<std::string_view, 3> kinds = {"SMTP", "IMAP", "POP3"};
  return fmt::format("the {} server {}:{}", kinds.at(static_cast<std::size_t>(protocol)), host,
                     port);
}

std::string Account::place() const {
  return fmt::format("[{}] in {}", name_of(protocol), file.string());
}

bool Account::lacks_password() const {
  return login == Login::none && (protocol != Protocol::smtp || !user.empty());
}

bool Account::is_signed_in() const {
  return login == Login::refresh_token || login == Login::refresh_token_stored;
}

bool Account::is_in_store() const {
  return login == Login::password_stored || login == Login::refresh_token_stored;
}

std::string Account::login_name() const {
  // Gmail's POP3 otherwise lists only the oldest 250 or so messages that no program has taken, and
  // since none is taken here, never a new one. With this it lists those of the last 30 days.
  const bool gmail = protocol == Protocol::pop3 &&
                     contains(Strings{"pop.gmail.com", "pop.googlemail.com"}, lower(host));
  return gmail && !user.starts_with("recent:") ? "recent:" + user : user;
}

bool is_host(const std::string& host) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  const std::string allowed =
      bracketed ? "0123456789abcdef:.[]" : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  return !host.empty() && lower(host).find_first_not_of(allowed) == std::string::npos;
}

Strings login_keys() {
  return {"user",    "password", "password_command", "token_command", "password_stored",
          "ca_file", "timeout"};
}

IniShape account_shape(Protocol protocol) {
  IniShape shape{name_of(protocol), false, {"host", "port", "security"}};
  std::ranges::move(login_keys(), std::back_inserter(shape.keys));
  if (protocol == Protocol::imap) {
    shape.keys.emplace_back("folders");
  } else if (protocol == Protocol::smtp) {
    shape.keys.emplace_back("ehlo");
  }
  return shape;
}

std::optional<Account> read_account(Protocol protocol, const Path& file,
                                    const std::vector<IniSection>& sections,
                                    const std::string& address) {
  const auto own = std::ranges::find(sections, name_of(protocol), &IniSection::kind);
  if (own == sections.end() || own->find("host") == nullptr) {
    return std::nullopt;
  }
  Account account;
  account.protocol = protocol;
  account.file = file;
  read_server(*own, account);
  read_ehlo(*own, address, account);
  if (const auto shared = std::ranges::find(sections, "mail", &IniSection::kind);
      shared != sections.end()) {
    read_login(*shared, account);
  }
  read_login(*own, account);
  if (account.login != Login::none && account.user.empty()) {
    account.user = address;
  }
  if (account.login != Login::none && account.security == Security::none &&
      !is_loopback(account.host)) {
    refuse("bad-ini",
           fmt::format("{}: with security = none, the password would go to {} in clear",
                       own->require("security").place, account.host),
           "Use security = tls or starttls.");
  }
  return account;
}

std::string secret_of(const Account& account) {
  if (account.login == Login::password || account.login == Login::refresh_token) {
    return account.secret;
  }
  if (account.login == Login::refresh_token_stored) {
    return stored_password(account);
  }
  if (!account.remembered->empty()) {
    return *account.remembered;
  }
  if (account.login == Login::password_stored) {
    return *account.remembered = stored_password(account);
  }
  try {
    const std::string output = shell::output_of(account.secret, account.timeout);
    std::string line = split(output, "\r\n").front();
    if (line.empty() || contains(line, '\0')) {
      refuse("command-failed", "it printed no line of text");
    }
    // A token runs out, so its command is asked every time.
    *account.remembered = account.login == Login::password_command ? line : "";
    return line;
  } catch (const Error& error) {
    throw Error(
        error.fault(), error.code(),
        fmt::format("the {} for {}: {}", name_of(account.login), account.title(), error.what()),
        fmt::format("The command is in {}. Run it by hand: its first line must be the {}.",
                    account.file.string(),
                    account.login == Login::token_command ? "access token" : "password"));
  }
}

}  // namespace mwif::mail
