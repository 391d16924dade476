#include <fmt/core.h>

#include "common/platform/system.h"
#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

constexpr const char* about_passphrase =
    "Read the passphrase from its first line, and not from the terminal";

enum class Asking : std::uint8_t { once, twice };

void complete_passphrase(const Run& run, api::Passphrase& passphrase, Asking asking) {
  if (!passphrase.file.empty()) {
    return;
  }
  if (!run.out().console().can_ask) {
    refuse("no-passphrase", "there is no terminal to ask for the passphrase",
           "Give it as the first line of --passphrase-file FILE.");
  }
  passphrase.typed = ask_unseen("Passphrase: ").value_or("");
  if (asking == Asking::twice && ask_unseen("The same again: ") != passphrase.typed) {
    refuse("no-passphrase", "the two passphrases differ", "Nothing was written.");
  }
}

void show_installed(const api::Installed& installed, Output& out) {
  out.line("Your settings: " + installed.settings.string());
  if (!installed.can_send) {
    out.line("  You need no mail settings for a game whose dice server carries the emails.");
    if (const auto& provider = installed.provider) {
      out.line(
          fmt::format("  {}'s servers are filled in. To use that account, add "
                      "your {} there.",
                      provider->name, provider->oauth_only ? "token_command" : "password"));
      out.line("  " + provider->advice);
    } else {
      out.line(
          "  To use your own mail account, fill in your mail servers and password "
          "there.");
    }
    out.line(
        "  `mwif-pbem doctor` then tests it. You can also play with files that you mail by hand.");
  }
  out.line("Your public keys:");
  out.line(installed.keys.signing);
  out.line(installed.keys.encryption);
}

void run_init(Run& run, api::RestoreRequest& request) {
  if (request.file.empty()) {
    if (const auto made = run.take(run.client().init({request.name, request.email}))) {
      run.line("Your identity: " + made->identity.string());
      run.line("  Without it you cannot play your seats. Back it up: mwif-pbem key --backup FILE");
      show_installed(*made, run.out());
    }
    return;
  }
  complete_passphrase(run, request.passphrase, Asking::once);
  if (const auto back = run.take(run.client().restore(request))) {
    run.line("Your identity is back: " + back->identity.string());
    run.line(
        "  `mwif-pbem rebuild DIR` makes a lost game folder again, from the dice server or your "
        "mail.");
    show_installed(*back, run.out());
  }
}

void run_backup(Run& run, api::BackupRequest& request) {
  // Nobody should type a passphrase only to hear that they have no identity.
  run.client().keys().value();
  complete_passphrase(run, request.passphrase, Asking::twice);
  if (run.take(run.client().back_up(request))) {
    run.line(request.file.string() +
             " holds your identity, for all your games, present and future.");
    run.line(
        "Keep it away from this computer: mailing it to yourself will do. Nobody can open it "
        "without the passphrase.");
    run.line("On a new computer, run: mwif-pbem init --restore FILE");
  }
}

void declare_init(Command init) {
  auto& request = init.request<api::RestoreRequest>();
  init.text("--name", request.name, "NAME", "Your name, as game.ini files will give it");
  init.text("--email", request.email, "ADDRESS", "Your email address");
  const Option restore = init.file("--restore", request.file, "FILE",
                                   "Take the identity, name and address from `key --backup`");
  init.path("--passphrase-file", request.passphrase.file, "FILE", about_passphrase).needs(restore);
  init.runs([&request](Run& run) { run_init(run, request); });
}

void declare_key(Command key) {
  auto& request = key.request<api::BackupRequest>();
  auto& short_form = key.request<bool>();
  const Option backup =
      key.file("--backup", request.file, "FILE", "Write your identity there, under a passphrase");
  key.path("--passphrase-file", request.passphrase.file, "FILE", about_passphrase).needs(backup);
  key.flag("--fingerprint", short_form, "Also print the short form that proposals show")
      .excludes(backup);
  key.runs([&request, &short_form](Run& run) {
    if (!request.file.empty()) {
      run_backup(run, request);
    } else if (const auto keys = run.take(run.client().keys())) {
      run.line(keys->signing);
      run.line(keys->encryption);
      if (short_form) {
        run.line(keys->fingerprint);
      }
    }
  });
}

void run_password(Run& run, bool forgets) {
  run.client().profile().value();
  api::PasswordRequest request;
  if (!forgets) {
    request.password =
        (run.out().console().can_ask ? ask_unseen("Mail password: ") : typed_line()).value_or("");
    if (request.password.empty()) {
      refuse("bad-password", "no password was given", "To remove the present one, add --forget.");
    }
  }
  if (const auto player = run.take(run.client().set_password(request))) {
    const std::string place = player->password_store.empty()
                                  ? "player.ini, since no keyring answers here"
                                  : player->password_store;
    run.line(forgets ? "The mail password is forgotten."
                     : "The mail password is kept in " + place + ". `mwif-pbem doctor` tests it.");
  }
}

void declare_password(Command password) {
  auto& forgets = password.request<bool>();
  password.flag("--forget", forgets, "Remove the one that is kept");
  password.runs([&forgets](Run& run) { run_password(run, forgets); });
}

}  // namespace

void add_identity_commands(Command program) {
  declare_init(program.command("init", "Make your identity and player.ini, once for all games"));
  declare_key(program.command("key", "Print your public keys, or back up your identity"));
  declare_password(
      program.command("password", "Ask for your mail password, and keep it in the system's store"));
}

}  // namespace mwif::cli
