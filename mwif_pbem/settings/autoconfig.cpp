#include "mwif_pbem/settings/autoconfig.h"

#include <fmt/core.h>
#include <glib.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/web_request.h"
#include "mwif_pbem/settings/providers.h"

namespace mwif {
namespace {

constexpr std::size_t autoconfig_bytes = 256 * limits::kib;
constexpr long autoconfig_seconds = 15;
constexpr std::size_t longest_user = 320;

/// An <incomingServer> or <outgoingServer>.
struct ServerElement {
  std::string type;
  std::map<std::string, std::string> texts{};  ///< By the name of each element in it.
  Strings logins{};                            ///< Each <authentication>, in lower case.

  [[nodiscard]] bool takes_password() const {
    return logins.empty() || std::ranges::any_of(logins, [](const std::string& login) {
             return login.starts_with("password") || login == "plain" || login == "secure";
           });
  }
};

bool is_server_element(const GSList* open) {
  return open != nullptr && contains(Strings{"incomingServer", "outgoingServer"},
                                     static_cast<const char*>(open->data));
}

void note_server(GMarkupParseContext* context, const gchar* /*element*/, const gchar** attributes,
                 const gchar** values, gpointer servers, GError** /*error*/) {
  if (is_server_element(g_markup_parse_context_get_element_stack(context))) {
    ServerElement& server = static_cast<std::vector<ServerElement>*>(servers)->emplace_back();
    for (std::size_t index = 0; attributes[index] != nullptr; ++index) {
      if (std::string_view(attributes[index]) == "type") {
        server.type = lower(values[index]);
      }
    }
  }
}

void note_server_text(GMarkupParseContext* context, const gchar* text, gsize size, gpointer servers,
                      GError** /*error*/) {
  const GSList* open = g_markup_parse_context_get_element_stack(context);
  if (open != nullptr && is_server_element(open->next)) {
    ServerElement& server = static_cast<std::vector<ServerElement>*>(servers)->back();
    const std::string name = static_cast<const char*>(open->data);
    if (name == "authentication") {
      server.logins.push_back(lower(trim({text, size})));
    } else {
      server.texts[name] += trim({text, size});
    }
  }
}

std::vector<ServerElement> server_elements(std::string_view xml) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  // Older files are in Latin-1, which shows only in names that are of no use here.
  const std::string text =
      valid_utf8(xml.substr(xml.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  std::vector<ServerElement> servers;
  const GMarkupParser parser{note_server, nullptr, note_server_text, nullptr, nullptr};
  const std::unique_ptr<GMarkupParseContext, void (*)(GMarkupParseContext*)> context(
      g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &servers, nullptr),
      g_markup_parse_context_free);
  if (g_markup_parse_context_parse(context.get(), text.data(), std::ssize(text), nullptr) == 0 ||
      g_markup_parse_context_end_parse(context.get(), nullptr) == 0 || servers.empty()) {
    refuse("bad-autoconfig", "it is no autoconfig file");
  }
  return servers;
}

std::string filled_in(const std::string& text, const std::string& address) {
  const Strings parts = split(address, "@");
  return replace_all(replace_all(replace_all(text, "%EMAILDOMAIN%", lower(parts.back())),
                                 "%EMAILLOCALPART%", parts.front()),
                     "%EMAILADDRESS%", address);
}

mail::Account account_in(ServerElement server, mail::Protocol protocol, mail::Security security,
                         const std::string& address) {
  mail::Account account;
  account.protocol = protocol;
  account.security = security;
  account.host = filled_in(server.texts["hostname"], address);
  account.port = parse_int(server.texts["port"]).value_or(0);
  account.user =
      server.texts["username"].empty() ? address : filled_in(server.texts["username"], address);
  // Some files name a host such as ".example.org", for the user to complete.
  if (!mail::is_host(account.host) || account.host.starts_with('.') || account.port < 1 ||
      account.port > UINT16_MAX) {
    refuse("bad-autoconfig",
           fmt::format("it gives {} as the {} server",
                       in_quotes(account.host + ":" + server.texts["port"]), name_of(protocol)));
  }
  check_label("its user name", account.user, longest_user);
  account.login = server.takes_password() ? mail::Login::password : mail::Login::token_command;
  return account;
}

std::optional<mail::Account> first_encrypted(std::vector<ServerElement>& servers,
                                             mail::Protocol protocol, const std::string& address) {
  for (ServerElement& server : servers) {
    const std::string socket = lower(server.texts["socketType"]);
    if (server.type == name_of(protocol) && contains(Strings{"ssl", "tls", "starttls"}, socket)) {
      return account_in(server, protocol,
                        socket == "starttls" ? mail::Security::starttls : mail::Security::tls,
                        address);
    }
  }
  return std::nullopt;
}

MailServers built_in_servers(const Provider& provider, const std::string& address) {
  MailServers servers{"", {}, {}, provider.advice};
  servers.smtp.host = provider.smtp_host;
  servers.smtp.port = provider.smtp_port;
  servers.smtp.security = provider.smtp_security();
  servers.smtp.user = address;
  servers.mailbox.protocol = mail::Protocol::imap;
  servers.mailbox.host = provider.imap_host;
  servers.mailbox.port = Provider::imap_port;
  servers.mailbox.user = provider.short_imap_user ? split(address, "@").front() : address;
  return servers;
}

/// Only the address's own domain is told the whole address.
Strings autoconfig_urls(const Profile& profile) {
  const std::string domain = lower(split(profile.email, "@").back());
  const std::string file = "mail/config-v1.1.xml?emailaddress=" + url_escaped(profile.email);
  Strings urls = {fmt::format("https://autoconfig.{}/{}", domain, file),
                  fmt::format("https://{}/.well-known/autoconfig/{}", domain, file)};
  if (!profile.autoconfig_directory.empty()) {
    urls.push_back(profile.autoconfig_directory + "/" + domain);
  }
  return urls;
}

std::string download_autoconfig(const std::string& url) {
  WebReply reply = send_request(
      new_curl_handle(),
      {.url = url, .most_bytes = autoconfig_bytes, .seconds = autoconfig_seconds, .follows = true});
  if (reply.failure == WebFailure::too_large) {
    refuse("bad-autoconfig", "it is too large for an autoconfig file");
  }
  if (reply.failure != WebFailure::none) {
    try_later("unreachable", printable(valid_utf8(reply.cause)));
  }
  if (reply.status != 200) {
    refuse("bad-autoconfig", fmt::format("HTTP {}", reply.status));
  }
  return std::move(reply.body);
}

std::map<std::string, std::string> section_for(const mail::Account& account,
                                               const std::string& shared_user) {
  return {{"host", account.host},
          {"port", std::to_string(account.port)},
          {"security", name_of(account.security)},
          {"user", account.user == shared_user ? "" : account.user}};
}

}  // namespace

MailServers read_autoconfig(std::string_view xml, const std::string& address) {
  std::vector<ServerElement> servers = server_elements(xml);
  const auto smtp = first_encrypted(servers, mail::Protocol::smtp, address);
  auto mailbox = first_encrypted(servers, mail::Protocol::imap, address);
  if (!mailbox) {
    mailbox = first_encrypted(servers, mail::Protocol::pop3, address);
  }
  if (!smtp || !mailbox) {
    refuse("bad-autoconfig",
           fmt::format("it names no {} server that is encrypted", smtp ? "IMAP or POP3" : "SMTP"));
  }
  const bool token =
      smtp->login != mail::Login::password || mailbox->login != mail::Login::password;
  return {"", *smtp, *mailbox,
          token ? "It takes no password. Sign in if it is Microsoft's, and else use token_command."
                : ""};
}

MailServers find_mail_servers(const Profile& profile) {
  if (const Provider* provider = provider_of(profile.email)) {
    return built_in_servers(*provider, profile.email);
  }
  Strings failures;
  bool answered = false;
  for (const std::string& url : autoconfig_urls(profile)) {
    const std::string place = url.substr(0, url.find('?'));
    try {
      MailServers found = read_autoconfig(download_autoconfig(url), profile.email);
      found.source = place;
      return found;
    } catch (const Error& error) {
      failures.push_back(fmt::format("{} ({})", place, error.what()));
      answered = answered || error.fault() != Fault::temporary;
    }
  }
  throw Error(answered ? Fault::refused : Fault::temporary, "no-autoconfig",
              fmt::format("no mail servers were found for {}, at {}", profile.email,
                          in_words(failures, "or")),
              "Nothing was changed. Your provider's help pages name its SMTP and IMAP servers.");
}

IniChanges settings_for(const MailServers& servers) {
  const std::string& user = servers.smtp.user;
  const bool imap = servers.mailbox.protocol == mail::Protocol::imap;
  return {{"mail", {{"user", user}}},
          {"smtp", section_for(servers.smtp, user)},
          {imap ? "imap" : "pop3", section_for(servers.mailbox, user)},
          {imap ? "pop3" : "imap", {{"host", ""}}}};
}

}  // namespace mwif
