#include "mwif_pbem/settings/profile_changes.h"

#include <span>

#include "common/base/unicode.h"
#include "common/crypto/primitives.h"
#include "common/platform/keychain.h"
#include "common/platform/text_file.h"

namespace mwif {
namespace {

/// The Credential Manager takes 1,280 characters.
constexpr std::size_t longest_password = 1024;

Strings stored_names(const Profile& profile) {
  Strings names;
  for (const auto& account : {profile.smtp, profile.mailbox}) {
    if (account && account->is_in_store()) {
      names.push_back(account->secret);
    }
  }
  return names;
}

/// Quotes keep a value from being read as a comment, or from losing quotes of its own.
std::string ini_line(const std::string& key, const std::string& value) {
  if ((key + value).find_first_of("\r\n") != std::string::npos) {
    refuse("bad-ini", "a setting must be one line");
  }
  const std::string quote = contains(value, '"') ? "'" : "\"";
  return key + " = " + (value.empty() || has_text(value, quote) ? value : quote + value + quote);
}

bool is_heading(const std::string& line) { return trim(line).starts_with('['); }

void set_line(Strings& lines, const std::string& section, const std::string& key,
              const std::string& value) {
  auto heading = std::ranges::find_if(lines, [&](const std::string& line) {
    return is_heading(line) && fold(line.substr(0, line.find(']'))) == fold(section);
  });
  if (heading == lines.end() && value.empty()) {
    return;
  }
  if (heading == lines.end()) {
    heading = lines.insert(lines.end(), "[" + squeeze(section) + "]");
  }
  const auto end = std::find_if(heading + 1, lines.end(), is_heading);
  const auto old = std::find_if(heading + 1, end, [&](const std::string& line) {
    return trim(line).find_first_of("#;") != 0 && fold(split(line, "=:").front()) == fold(key);
  });
  if (old != end) {
    *old = ini_line(key, value);
  } else if (!value.empty()) {
    lines.insert(heading + 1, ini_line(key, value));
  }
}

/// Makes `secret` the only login under [mail]: as `in_store` where a store takes it, and else as
/// `in_file`.
Profile change_login(const Path& path, const Profile& before, const std::string& secret,
                     mail::Login in_file, mail::Login in_store) {
  // Under a new name, so that a failure leaves the old login in use.
  const std::string name = random_secret().brief();
  const bool stored =
      !secret.empty() && keychain::can_hold(secret) && keychain::store(name, secret);
  constexpr auto keys = names(mail::Login::none);
  std::map<std::string, std::string> lines;
  for (const std::string_view key : std::span(keys).subspan(1)) {
    lines[std::string(key)] = "";
  }
  lines[name_of(stored ? in_store : in_file)] = stored ? name : secret;
  Profile after = change_profile(path, {{"mail", lines}});
  for (const std::string& old : stored_names(before)) {
    if (!contains(stored_names(after), old)) {
      keychain::forget(old);
    }
  }
  return after;
}

}  // namespace

Profile change_profile(const Path& path, const IniChanges& changes) {
  Strings lines = split(trim(read_private_text_file(path)), "\n");
  for (const auto& [section, values] : changes) {
    for (const auto& [key, value] : values) {
      set_line(lines, section, key, value);
    }
  }
  const std::string text = join(lines, "\n") + "\n";
  const ScratchFolder scratch(path.parent_path());
  const Path trial = scratch.path() / path.filename();
  write_file(trial, text, Access::owner_only);
  try {
    static_cast<void>(read_profile(trial));
  } catch (const Error& error) {
    refuse(error.code(), replace_all(error.what(), trial.string(), path.filename().string()),
           "Nothing was changed.");
  }
  write_file(path, text, Access::owner_only);
  return read_profile(path);
}

Profile change_password(const Path& path, const std::string& password) {
  if (password.size() > longest_password || printable(password) != password ||
      contains(password, '\n')) {
    refuse("bad-password",
           prose("a password is one line of text, of at most {} bytes", longest_password));
  }
  const Profile before = read_profile(path);
  if (!password.empty()) {
    need_mail_server(before, path);
  }
  return change_login(path, before, password, mail::Login::password, mail::Login::password_stored);
}

void change_refresh_token(const Path& path, const std::string& token) {
  const Profile before = read_profile(path);
  // The token changes with each use, and player.ini may be open in an editor.
  if (const mail::Account* account = before.signed_in_account();
      account == nullptr || !account->is_in_store() || !keychain::can_hold(token) ||
      !keychain::store(account->secret, token)) {
    change_login(path, before, token, mail::Login::refresh_token,
                 mail::Login::refresh_token_stored);
  }
}

void need_mail_server(const Profile& profile, const Path& path) {
  if (!profile.smtp && !profile.mailbox) {
    refuse("no-mail-server", "no mail server is named, so there is nothing to log in to",
           prose("Try {}, or fill in host under [smtp] and [imap] in {}.", Act::find_servers,
                 path.string()));
  }
}

}  // namespace mwif
