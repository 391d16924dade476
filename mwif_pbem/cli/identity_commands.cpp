#include "mwif_pbem/cli/identity_commands.h"

#include <fmt/core.h>

#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/settings/identity_backup.h"
#include "mwif_pbem/settings/providers.h"

namespace mwif::cli {
namespace {

void show_keys(const Identity& identity, Output& out) {
  const PlayerKeys keys = identity.keys();
  out.line(keys.signing.text());
  out.line(keys.encryption.text());
  out.set("signing_key", keys.signing.text());
  out.set("encryption_key", keys.encryption.text());
  out.set("fingerprint", keys.signing.fingerprint());
}

enum class Asking : std::uint8_t { once, twice };

std::string passphrase_for(const Options& options, Asking asking) {
  if (!options.passphrase_file.empty()) {
    return read_line_as_typed(options.passphrase_file);
  }
  if (!can_ask()) {
    refuse("no-passphrase", "there is no terminal to ask for the passphrase",
           "Give it as the first line of --passphrase-file FILE.");
  }
  std::string passphrase = ask_unseen("Passphrase: ").value_or("");
  if (asking == Asking::twice && ask_unseen("The same again: ") != passphrase) {
    refuse("no-passphrase", "the two passphrases differ", "Nothing was written.");
  }
  return passphrase;
}

/// Release 0.1.0 read a passphrase file like any other text, and so changed some characters.
IdentityBackup open_backup(const Options& options) {
  const std::string typed = passphrase_for(options, Asking::once);
  try {
    return IdentityBackup::open(options.file, typed);
  } catch (const Error& error) {
    if (error.code() != "wrong-passphrase") {
      throw;
    }
    const TextReading unheard("", [](const std::string& /*notice*/) {});
    std::string former = typed;
    try {
      former = options.passphrase_file.empty() ? decode_text(typed)
                                               : read_text_file(options.passphrase_file);
    } catch (const Error&) {
      throw Error(error);
    }
    return IdentityBackup::open(options.file, split(former, "\n").front());
  }
}

void make_or_restore(const Home& home, const Options& options, Output& out) {
  const std::string name = squeeze(options.name);
  const std::string email(trim(options.email));
  if (options.file.empty()) {
    home.initialise(name, email);
    out.line("Your identity: " + home.identity_path().string());
    out.line("  Without it you cannot play your seats. Back it up: mwif-pbem key --backup FILE");
    return;
  }
  const IdentityBackup backup = open_backup(options);
  home.initialise(name.empty() ? backup.name : name, email.empty() ? backup.email : email,
                  backup.identity);
  out.line("Your identity is back: " + home.identity_path().string());
  out.line("  `mwif-pbem rebuild DIR` makes a lost game folder again from your mail.");
}

}  // namespace

void run_init(const Home& home, const Options& options, Output& out) {
  make_or_restore(home, options, out);
  out.line("Your settings: " + home.profile_path().string());
  if (const Profile& profile = home.profile(); !profile.can_send()) {
    const Provider* provider = provider_of(profile.email);
    out.line(provider == nullptr
                 ? "  To have emails sent and fetched for you, fill in your mail servers and "
                   "password there."
                 : fmt::format("  {}'s servers are filled in. To have emails sent and fetched for "
                               "you, add your {} there.",
                               provider->name,
                               provider->oauth_only ? "token_command" : "password"));
    if (provider != nullptr) {
      out.line("  " + provider->advice);
    }
    out.line(
        "  `mwif-pbem doctor` then tests it. You can also play with files that you mail by hand.");
  }
  out.line("Your public keys:");
  show_keys(home.identity(), out);
  out.set("identity", home.identity_path().string());
  out.set("settings", home.profile_path().string());
}

void run_key(const Home& home, const Options& options, Output& out) {
  const Identity identity = home.identity();
  if (options.file.empty()) {
    show_keys(identity, out);
    if (options.all) {
      out.line(identity.keys().signing.fingerprint());
    }
    return;
  }
  back_up_identity(home, options.file, passphrase_for(options, Asking::twice));
  out.line(options.file + " holds your identity, for all your games, present and future.");
  out.line(
      "Keep it away from this computer: mailing it to yourself will do. Nobody can open it without "
      "the passphrase.");
  out.line("On a new computer, run: mwif-pbem init --restore FILE");
  out.set("backup", full_path(options.file));
}

}  // namespace mwif::cli
