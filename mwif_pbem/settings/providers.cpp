#include "mwif_pbem/settings/providers.h"

#include <fmt/core.h>

namespace mwif {
namespace {

constexpr int starttls_port = 587;

const std::vector<Provider>& providers() {
  const char* app_password = "Make an app password in your account's security settings.";
  const char* allow_imap = "Allow POP3 and IMAP in the webmail's settings, and use your password.";
  static const std::vector<Provider> known = {
      {"Gmail",
       {"gmail.com", "googlemail.com"},
       "smtp.gmail.com",
       465,
       "imap.gmail.com",
       "Turn on 2-step verification, and make an app password at "
       "https://myaccount.google.com/apppasswords."},
      {"Outlook.com",
       {"outlook.", "hotmail.", "live.", "msn.com"},
       "smtp-mail.outlook.com",
       587,
       "outlook.office365.com",
       "It takes no password. You sign in with a code, which needs a client id.",
       true},
      {"Yahoo",
       {"yahoo.", "ymail.com", "rocketmail.com"},
       "smtp.mail.yahoo.com",
       465,
       "imap.mail.yahoo.com",
       app_password},
      {"AOL", {"aol.com", "aim.com"}, "smtp.aol.com", 465, "imap.aol.com", app_password},
      {"iCloud",
       {"icloud.com", "me.com", "mac.com"},
       "smtp.mail.me.com",
       587,
       "imap.mail.me.com",
       app_password,
       false,
       true},
      {"Fastmail",
       {"fastmail.com", "fastmail.fm"},
       "smtp.fastmail.com",
       465,
       "imap.fastmail.com",
       app_password},
      {"GMX",
       {"gmx.net", "gmx.de", "gmx.at", "gmx.ch"},
       "mail.gmx.net",
       465,
       "imap.gmx.net",
       allow_imap},
      {"GMX", {"gmx.com"}, "mail.gmx.com", 465, "imap.gmx.com", allow_imap},
      {"WEB.DE", {"web.de"}, "smtp.web.de", 587, "imap.web.de", allow_imap}};
  return known;
}

bool serves(const std::string& pattern, const std::string& domain) {
  if (!pattern.ends_with('.')) {
    return domain == pattern;
  }
  // Yahoo in Japan is another company.
  if (!domain.starts_with(pattern) || domain == "yahoo.co.jp") {
    return false;
  }
  const Strings ending = split(domain.substr(pattern.size()), ".");
  const bool country = ending.back().size() == 2;
  return ending.size() == 1
             ? country || ending.front() == "com"
             : ending.size() == 2 && country && contains(Strings{"co", "com"}, ending.front());
}

}  // namespace

mail::Security Provider::smtp_security() const {
  return smtp_port == starttls_port ? mail::Security::starttls : mail::Security::tls;
}

const Provider* provider_of(const std::string& address) {
  const std::string domain = lower(split(address, "@").back());
  const auto found = std::ranges::find_if(providers(), [&](const Provider& provider) {
    return std::ranges::any_of(provider.domains,
                               [&](const std::string& pattern) { return serves(pattern, domain); });
  });
  return found == providers().end() ? nullptr : &*found;
}

std::string mail_settings_text(const std::string& address) {
  const Provider unknown{
      "Your provider",
      {},
      "",
      465,
      "",
      "`mwif-pbem find-servers` looks for the two servers below. Its help pages also name them."};
  const Provider* known = provider_of(address);
  const Provider& provider = known != nullptr ? *known : unknown;
  return fmt::format(
      R"(# Fill in the rest, and `done` sends your emails and `fetch` receives the others'.
# `mwif-pbem doctor` tests it. Until then you send and save emails by hand.
[mail]
# {}: {}
user = {}
{}

[smtp]
host = {}
port = {}
security = {}

[imap]
host = {}
port = {}
security = tls
{})",
      provider.name, provider.advice, address,
      provider.oauth_only ? "# Fill it in, and run `mwif-pbem sign-in`.\noauth_client_id ="
                          : "password =\n# Or in its place a command that prints it, as in: "
                            "password_command = pass show mail",
      provider.smtp_host, provider.smtp_port, name_of(provider.smtp_security()), provider.imap_host,
      Provider::imap_port,
      provider.short_imap_user ? "user = " + split(address, "@").front() + "\n" : "");
}

}  // namespace mwif
