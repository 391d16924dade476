#include "common/base/spaces.h"
#include "common/platform/keychain.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/settings/autoconfig.h"
#include "mwif_pbem/settings/identity_backup.h"
#include "mwif_pbem/settings/profile_changes.h"
#include "mwif_pbem/settings/sign_in.h"

namespace mwif {
namespace {

api::Keys keys_in(const Home& home) {
  const PlayerKeys keys = home.identity().keys();
  return {keys.signing.text(), keys.encryption.text(), keys.signing.fingerprint()};
}

api::Installed installed_in(const Home& home) {
  const Provider* provider = provider_of(home.profile().email);
  return {keys_in(home), home.identity_path(), home.profile_path(), home.profile().can_send(),
          provider == nullptr ? std::nullopt : std::optional(*provider)};
}

std::optional<api::MailServer> mail_server_of(const std::optional<mail::Account>& account) {
  return account ? std::optional(api::MailServer{account->protocol, account->host, account->port,
                                                 account->security, account->user})
                 : std::nullopt;
}

api::PlayerSettings player_settings(const Profile& profile) {
  const Provider* provider = provider_of(profile.email);
  const std::optional<mail::Account>& account = profile.smtp ? profile.smtp : profile.mailbox;
  Strings servers;
  std::ranges::transform(profile.servers, std::back_inserter(servers), &ServerSetting::url);
  return {profile.name,
          profile.email,
          account ? account->user : "",
          account && account->login != mail::Login::none,
          mail_server_of(profile.smtp),
          mail_server_of(profile.mailbox),
          provider == nullptr ? "" : provider->advice,
          servers,
          account && account->is_in_store() ? keychain::title() : "",
          account && account->is_signed_in(),
          profile.oauth.id,
          provider != nullptr && provider->oauth_only && profile.smtp &&
              profile.smtp->host == provider->smtp_host};
}

Prose lack_of(const api::Passphrase& passphrase) {
  return api::misuse_if(passphrase.typed.has_value() != passphrase.file.empty(),
                        "it takes either a passphrase or a file that holds one");
}

std::string words_of(const api::Passphrase& passphrase) {
  return passphrase.typed ? *passphrase.typed : read_line_as_typed(passphrase.file);
}

/// Release 0.1.0 read a passphrase like any other text, and so changed some characters.
IdentityBackup open_backup(const Path& file, const api::Passphrase& passphrase) {
  const std::string typed = words_of(passphrase);
  try {
    return IdentityBackup::open(file, typed);
  } catch (const Error& error) {
    if (error.code() != "wrong-passphrase") {
      throw;
    }
    const TextReading unheard("", [](const Prose& /*notice*/) {});
    std::string former;
    try {
      former = passphrase.typed ? decode_text(typed) : read_text_file(passphrase.file);
    } catch (const Error&) {
      throw Error(error);
    }
    return IdentityBackup::open(file, split(former, "\n").front());
  }
}

}  // namespace

api::Reply<api::Installed> Client::init(const api::InitRequest& request) {
  const Prose misuse = api::misuse_if(
      request.name.empty() || request.email.empty(),
      prose("{} is required", request.name.empty() ? Act::with_name : Act::with_email));
  return runner_->anywhere(misuse, [&](api::Call& call) {
    call.home().initialise(squeeze(request.name), std::string(trim(request.email)));
    return installed_in(call.home());
  });
}

api::Reply<api::Installed> Client::restore(const api::RestoreRequest& request) {
  return runner_->anywhere(lack_of(request.passphrase), [&](api::Call& call) {
    const std::string name = squeeze(request.name);
    const std::string email(trim(request.email));
    const IdentityBackup backup = open_backup(request.file, request.passphrase);
    call.home().initialise(name.empty() ? backup.name : name, email.empty() ? backup.email : email,
                           backup.identity);
    return installed_in(call.home());
  });
}

api::Reply<api::Keys> Client::keys() {
  return runner_->anywhere({}, [](api::Call& call) { return keys_in(call.home()); });
}

api::Reply<api::Backup> Client::back_up(const api::BackupRequest& request) {
  return runner_->anywhere(lack_of(request.passphrase), [&](api::Call& call) {
    back_up_identity(call.home(), request.file, words_of(request.passphrase));
    return api::Backup{request.file};
  });
}

api::Reply<api::PlayerSettings> Client::profile() {
  return runner_->anywhere({},
                           [](api::Call& call) { return player_settings(call.home().profile()); });
}

api::Reply<api::PlayerSettings> Client::set_profile(const api::ProfileRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    return player_settings(change_profile(call.home().profile_path(), request.values));
  });
}

api::Reply<api::PlayerSettings> Client::set_password(const api::PasswordRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    static_cast<void>(call.home().profile());
    // Google shows an app password in groups, which are copied with no-break spaces between.
    return player_settings(
        change_password(call.home().profile_path(), plain_spaces(request.password)));
  });
}

api::Reply<api::FoundServers> Client::find_servers() {
  return runner_->anywhere({}, [](api::Call& call) {
    const MailServers found = find_mail_servers(call.home().profile());
    return api::FoundServers{found.source, mail_server_of(found.smtp).value(),
                             mail_server_of(found.mailbox).value(), found.advice,
                             settings_for(found)};
  });
}

api::Reply<api::SignInCode> Client::begin_sign_in(const api::SignInRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const Profile& profile = call.home().profile();
    need_mail_server(profile, call.home().profile_path());
    const std::string given(trim(request.client_id));
    const DeviceCode code =
        request_device_code({given.empty() ? profile.oauth.id : given, profile.oauth.url});
    // Only now, so that a slip in it does not spoil a sign-in that works.
    if (!given.empty() && given != profile.oauth.id) {
      change_profile(call.home().profile_path(), {{"mail", {{"oauth_client_id", given}}}});
    }
    return api::SignInCode{code.url, code.user_code, code.device_code, code.pause, code.lifetime};
  });
}

api::Reply<api::SignInProgress> Client::finish_sign_in(const api::FinishSignInRequest& request) {
  const Prose misuse = api::misuse_if(request.pause < 1 || request.pause > day_seconds,
                                      "the pause is from a second to a day");
  return runner_->anywhere(misuse, [&](api::Call& call) {
    const Path& path = call.home().profile_path();
    need_mail_server(call.home().profile(), path);
    // RFC 8628 asks for five seconds more after a "slow_down", and for less haste after a failure.
    const int longer = request.pause + 5;
    try {
      const SignInState state = poll_sign_in(path, request.ticket);
      if (state == SignInState::done) {
        return api::SignInProgress{player_settings(read_profile(path)), 0};
      }
      return api::SignInProgress{{}, state == SignInState::pending ? request.pause : longer};
    } catch (const Error& error) {
      if (error.code() != "sign-in-unreachable" && error.code() != "sign-in-busy") {
        throw;
      }
      call.news().tell("sign-in-delayed", prose("Still waiting, though {cause}.", error.message()));
      return api::SignInProgress{{}, longer};
    }
  });
}

api::Reply<api::Checkup> Client::doctor() {
  return runner_->anywhere({}, [](api::Call& call) {
    api::Checkup checkup{diagnose(call.home(), call.settings().folder)};
    Strings failed;
    std::vector<Error> errors;
    for (const Diagnosis& found : checkup.checks) {
      if (found.error) {
        failed.push_back(found.part);
        errors.push_back(*found.error);
      }
    }
    if (!errors.empty()) {
      call.news().problems.emplace_back(api::gravest(errors).fault(), "unwell",
                                        prose("{parts} failed", in_words(failed)));
    }
    return checkup;
  });
}

}  // namespace mwif
