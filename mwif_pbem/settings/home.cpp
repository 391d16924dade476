#include "mwif_pbem/settings/home.h"

#include <fmt/core.h>

#include "common/journal/charter.h"
#include "common/platform/curl.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/settings/providers.h"
#include "mwif_pbem/settings/sign_in.h"

namespace mwif {
namespace {

std::string profile_text(const std::string& name, const std::string& email) {
  return fmt::format(R"(# Your mwif-pbem settings. A line that starts with # is a comment.

[player]
# `mwif-pbem new` finds your seat in game.ini by this name and address.
name = "{}"
email = {}

{}
# You can name dice servers here, and write "name = club" under [emwif] in a game.ini.
# [emwif club]
# url = https://dice.example.org
# key = ssh-ed25519 AAAA...
)",
                     name, email, mail_settings_text(email));
}

void need_file(const Path& path) {
  if (!path_exists(path)) {
    refuse("no-identity", "you have not set up mwif-pbem here: there is no " + path.string(),
           prose("Run {}, or name your folder with {}.", Act::init, Act::with_home));
  }
}

IniShape shared_mail_shape() {
  IniShape shape{"mail", false, mail::login_keys()};
  shape.keys.insert(shape.keys.end(), {"refresh_token", "refresh_token_stored", "oauth_client_id",
                                       "oauth_url", "autoconfig_directory"});
  return shape;
}

/// Of a service that gets the player's token, or says where their password goes.
std::string trusted_url(const IniValue& value) {
  try {
    if (std::string url = parse_server_url(value.text); !is_exposed(url)) {
      return url;
    }
  } catch (const Error&) {
    refuse("bad-ini", fmt::format("{}: {} must be a URL with no query", value.place, value.key));
  }
  refuse("bad-ini", fmt::format("{}: {} must start with https://", value.place, value.key));
}

void read_mail_services(const IniSection& section, Profile& profile) {
  if (const IniValue* id = section.find("oauth_client_id")) {
    profile.oauth.id = id->text;
  }
  if (const IniValue* url = section.find("oauth_url")) {
    profile.oauth.url = trusted_url(*url);
  }
  if (const IniValue* url = section.find("autoconfig_directory")) {
    profile.autoconfig_directory = lower(url->text) == "none" ? "" : trusted_url(*url);
  }
}

std::optional<mail::Account> read_own_account(mail::Protocol protocol, const Path& path,
                                              const std::vector<IniSection>& sections,
                                              const std::string& address) {
  std::optional<mail::Account> account = mail::read_account(protocol, path, sections, address);
  if (account && account->is_signed_in()) {
    account->access_token = std::bind_front(access_token_for, path);
  }
  return account;
}

}  // namespace

const mail::Account* Profile::signed_in_account() const {
  if (smtp && smtp->is_signed_in()) {
    return &*smtp;
  }
  return mailbox && mailbox->is_signed_in() ? &*mailbox : nullptr;
}

ServerSetting read_server(const IniSection& section) {
  ServerSetting server{section.name, {}, {}};
  server.url = section.require("url").read(parse_server_url);
  if (const IniValue* key = section.find("key")) {
    server.key = key->read(PublicKey::parse);
  }
  return server;
}

Profile read_profile(const Path& path) {
  using mail::Protocol;
  const std::vector<IniSection> sections = read_ini(path, {{"player", false, {"name", "email"}},
                                                           shared_mail_shape(),
                                                           mail::account_shape(Protocol::smtp),
                                                           mail::account_shape(Protocol::imap),
                                                           mail::account_shape(Protocol::pop3),
                                                           {"emwif", true, {"url", "key"}}});
  Profile profile;
  for (const IniSection& section : sections) {
    if (section.kind == "emwif") {
      profile.servers.push_back(read_server(section));
    } else if (section.kind == "mail") {
      read_mail_services(section, profile);
    } else if (section.kind == "player") {
      profile.name = squeeze(section.require("name").text);
      profile.email = section.require("email").text;
      within(section.require("name").place, [&] { check_player_name(profile.name); });
      section.require("email").read(check_email_address);
    }
  }
  if (profile.name.empty()) {
    refuse("bad-ini", path.string() + ": there is no [player] section");
  }
  profile.smtp = read_own_account(Protocol::smtp, path, sections, profile.email);
  profile.mailbox = read_own_account(Protocol::imap, path, sections, profile.email);
  if (auto pop3 = read_own_account(Protocol::pop3, path, sections, profile.email)) {
    if (profile.mailbox) {
      refuse("bad-ini", path.string() + ": both [imap] and [pop3] name a host",
             "Keep one. IMAP is the better, since POP3 cannot see Junk.");
    }
    profile.mailbox = std::move(pop3);
  }
  if (profile.smtp && profile.mailbox && profile.smtp->secret == profile.mailbox->secret) {
    profile.mailbox->remembered = profile.smtp->remembered;
  }
  return profile;
}

Home::Home(const Path& folder)
    : identity_path_((folder.empty() ? data_folder() / "mwif-pbem" : folder) / "identity.txt"),
      profile_path_((folder.empty() ? config_folder() / "mwif-pbem" : folder) / "player.ini") {}

void Home::initialise(const std::string& name, const std::string& email,
                      const std::optional<Identity>& restored) const {
  check_player_name(name);
  check_email_address(email);
  make_folder(identity_path_.parent_path(), Access::owner_only);
  make_folder(profile_path_.parent_path(), Access::owner_only);
  const bool made_identity = create_file(
      identity_path_, restored.value_or(Identity::generate()).file_text(), Access::owner_only);
  if (restored && identity().keys() != restored->keys()) {
    refuse(
        "exists", "another identity is in " + identity_path_.string() + ", and is left as it is",
        prose("If you play no game with it, move it away. Or restore into another folder, with {}.",
              Act::with_home));
  }
  const bool made_profile =
      create_file(profile_path_, profile_text(name, email), Access::owner_only);
  if (!made_identity && !made_profile && !restored) {
    refuse("exists", "you already have an identity, in " + identity_path_.string(),
           "It serves for all your games. To change your name or address, edit " +
               profile_path_.string() + ".");
  }
}

Identity Home::identity() const {
  need_file(identity_path_);
  const std::string text = read_private_text_file(identity_path_);
  return within(identity_path_.string(), [&] { return Identity::from_file_text(text); });
}

const Profile& Home::profile() const {
  if (!profile_) {
    need_file(profile_path_);
    profile_ = read_profile(profile_path_);
  }
  return *profile_;
}

bool Home::has_joined(const std::string& game) const {
  return path_exists(joined_path()) && has_text(read_text_file(joined_path()), game);
}

void Home::note_joined(const std::string& game) const {
  if (!has_joined(game)) {
    write_file(joined_path(),
               (path_exists(joined_path()) ? read_text_file(joined_path()) : "") + game + "\n",
               Access::owner_only);
  }
}

std::optional<Profile> Home::profile_if_any() const {
  return path_exists(profile_path_) ? std::optional(profile()) : std::nullopt;
}

}  // namespace mwif
