#include <fmt/core.h>

#include <thread>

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
      out.line(fmt::format(
          "  {}'s servers are filled in. To use that account, {}.", provider->name,
          provider->oauth_only ? "run `mwif-pbem sign-in`" : "add your password there"));
      out.line("  " + provider->advice);
    } else {
      out.line(
          "  To use your own mail account, fill in your mail servers and password "
          "there.");
      out.line("  `mwif-pbem find-servers` looks for the servers.");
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

std::string place_of_login(const api::PlayerSettings& player) {
  return player.password_store.empty() ? "player.ini, since no keyring answers here"
                                       : player.password_store;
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
    const std::string place = place_of_login(*player);
    run.line(forgets ? "The mail password is forgotten."
                     : "The mail password is kept in " + place + ". `mwif-pbem doctor` tests it.");
  }
}

void declare_password(Command password) {
  auto& forgets = password.request<bool>();
  password.flag("--forget", forgets, "Remove the one that is kept, or the sign-in");
  password.runs([&forgets](Run& run) { run_password(run, forgets); });
}

std::string server_line(const api::MailServer& server) {
  return fmt::format("  {}  {}, port {}, {}, as {}", name_of(server.protocol), server.host,
                     server.port, name_of(server.security), server.user);
}

void run_find_servers(Run& run, bool saves) {
  const auto found = run.take(run.client().find_servers());
  if (!found) {
    return;
  }
  run.line(found->source.empty() ? "Your provider's servers are:" : found->source + " names:");
  run.line(server_line(found->smtp));
  run.line(server_line(found->mailbox));
  if (!found->advice.empty()) {
    run.line(found->advice);
  }
  if (!saves && run.can_ask()) {
    run.out().flush();
    saves = run.ask_yes_or_no("Your password will go to these. Use them?");
  }
  if (!saves) {
    run.line("Nothing was changed. With --save they are written into player.ini.");
    return;
  }
  const bool has_login = run.client().set_profile({found->values}).value().has_password;
  run.line(has_login ? "They are in player.ini. `mwif-pbem doctor` tests them."
                     : "They are in player.ini. Now run `mwif-pbem password`, or for Outlook.com "
                       "`mwif-pbem sign-in`.");
}

void declare_find_servers(Command find) {
  auto& saves = find.request<bool>();
  find.flag("--save", saves, "Write them into player.ini, without asking");
  find.runs([&saves](Run& run) { run_find_servers(run, saves); });
}

void run_sign_in(Run& run, const api::SignInRequest& request) {
  const api::SignInCode code = run.client().begin_sign_in(request).value();
  run.tell(fmt::format("Open {} in any browser, and type the code {}", code.url, code.code));
  const std::int64_t end = now().unix_seconds + code.lifetime;
  for (int pause = code.pause; now().unix_seconds < end;) {
    std::this_thread::sleep_for(std::chrono::seconds(pause));
    const auto progress = run.take_or_throw(run.client().finish_sign_in({code.ticket, pause}));
    if (progress.player) {
      run.line(fmt::format("You are signed in. That is kept in {}. `mwif-pbem doctor` tests it.",
                           place_of_login(*progress.player)));
      return;
    }
    pause = progress.pause;
    run.out().flush();
  }
  refuse("sign-in", "the code has run out", "Nothing was changed. Run the command again.");
}

void declare_sign_in(Command sign_in) {
  auto& request = sign_in.request<api::SignInRequest>();
  sign_in.text("--client-id", request.client_id, "ID",
               "That of a program registered with Microsoft, if player.ini has none");
  sign_in.runs([&request](Run& run) { run_sign_in(run, request); });
}

}  // namespace

void add_identity_commands(Command program) {
  declare_init(program.command("init", "Make your identity and player.ini, once for all games"));
  declare_key(program.command("key", "Print your public keys, or back up your identity"));
  declare_password(
      program.command("password", "Ask for your mail password, and keep it in the system's store"));
  declare_find_servers(
      program.command("find-servers", "Look for the mail servers of your address"));
  declare_sign_in(
      program.command("sign-in", "Sign in to Outlook.com with a code, in place of a password"));
}

}  // namespace mwif::cli
