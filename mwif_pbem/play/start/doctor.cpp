#include "mwif_pbem/play/start/doctor.h"

#include <fmt/core.h>

#include "common/base/address.h"
#include "common/mail/smtp.h"
#include "mwif_pbem/folder/hazards.h"
#include "mwif_pbem/link/server_link.h"
#include "mwif_pbem/mailbox/mailbox.h"
#include "mwif_pbem/settings/providers.h"

namespace mwif {
namespace {

void check_private(const Path& file, const std::string& holds) {
  if (others_can_read(file)) {
    refuse("exposed",
           fmt::format("other users of this computer can read {}, which holds {}", file.string(),
                       holds),
           "Run: " + command_to_make_private(file));
  }
}

std::string how_secured(const mail::Account& account, bool logged_in) {
  constexpr std::array<std::string_view, 3> ways = {"over TLS", "over STARTTLS", "unencrypted"};
  return fmt::format("{}, {}, {}", account.title(),
                     ways.at(static_cast<std::size_t>(account.security)),
                     logged_in ? "as " + account.user : "with no login");
}

class Doctor {
 public:
  explicit Doctor(const Home& home) : home_(&home) {}

  void examine_home() {
    test("identity", [&] {
      identity_ = home_->identity();
      check_private(home_->identity_path(), "your private keys");
      return fmt::format("{}, key {}", home_->identity_path().string(),
                         identity_->keys().signing.fingerprint());
    });
    test("settings", [&] {
      profile_ = home_->profile();
      for (const auto& account : {profile_->smtp, profile_->mailbox}) {
        if (account && (account->login == mail::Login::password ||
                        account->login == mail::Login::refresh_token)) {
          check_private(home_->profile_path(), "your mail password");
        }
      }
      return fmt::format("{}, for {} <{}>", home_->profile_path().string(), profile_->name,
                         profile_->email);
    });
  }

  void examine_game(const Path& path) {
    if (!identity_) {
      return;
    }
    // Whatever the server brings is undone again.
    std::optional<Folder> folder;
    test("game", [&] {
      folder.emplace(path, *identity_, Use::rehearse);
      return fmt::format("{}, in which you are {} and get mail at {}",
                         folder->terms().charter().name, folder->me().name, folder->me().email);
    });
    if (!folder) {
      return;
    }
    for (const Notice& hazard : hazards_to(path)) {
      diagnoses_.back().advice = diagnoses_.back().remedy = hazard.message.text();
    }
    if (profile_ && !is_same_mailbox(profile_->email, folder->me().email)) {
      diagnoses_.back().advice = diagnoses_.back().remedy =
          fmt::format("Your settings are for {}. Make sure that the game's mail arrives there.",
                      profile_->email);
    }
    test("server", [&] {
      const ServerPin& pin = folder->server();
      check_server_key(pin.url, pin.allow_http, pin.key);
      News news;
      Link(*folder, news).catch_up();
      return pin.url + " has the game's key, and agrees with your journal";
    });
  }

  void examine_named_servers() {
    if (!profile_ || profile_->servers.empty()) {
      add("server", Health::off, "no game is in this folder",
          prose("Run {} in a game's folder to test its dice server.", Act::doctor));
      return;
    }
    for (const ServerSetting& server : profile_->servers) {
      test("server", [&] {
        if (server.key) {
          check_server_key(server.url, server.allow_http, *server.key);
        } else {
          static_cast<void>(fetch_server_key(server.url, server.allow_http));
        }
        return server.url + (server.key ? " answers, with the key that you gave" : " answers");
      });
    }
  }

  void examine_mail() {
    if (!profile_) {
      return;
    }
    if (is_ready("smtp", profile_->smtp, "[smtp]", "you send emails by hand")) {
      test("smtp", [&] {
        mail::Smtp server(*profile_->smtp);
        server.rehearse(profile_->email);
        return fmt::format("{}, takes mail from {}. None was sent",
                           how_secured(*profile_->smtp, server.has_logged_in()), profile_->email);
      });
    }
    if (is_ready("mailbox", profile_->mailbox, "[imap]", "you save emails by hand")) {
      test("mailbox", [&] {
        const std::string folders = in_words(mailbox::probe(*profile_->mailbox));
        return prose("{}. {} reads {}{}", how_secured(*profile_->mailbox, true),
                     in_short(Act::fetch), folders,
                     profile_->mailbox->protocol == mail::Protocol::pop3
                         ? ", but POP3 cannot see Junk"
                         : "");
      });
    }
  }

  [[nodiscard]] std::vector<Diagnosis> diagnoses() && { return std::move(diagnoses_); }

 private:
  /// `work` returns what it found to be well, or throws.
  void test(const std::string& part, const std::function<Prose()>& work) {
    try {
      add(part, Health::ok, work(), {});
    } catch (const Error& error) {
      add(part, Health::failed, error.message(),
          error.advice() +
              (error.code() == "mail-login" && profile_.value().signed_in_account() == nullptr
                   ? advice()
                   : ""));
      diagnoses_.back().error = error;
    }
  }

  void add(const std::string& part, Health health, const Prose& finding, const Prose& remedy) {
    diagnoses_.push_back({part, health, finding.text(), remedy.text(), {}, finding, remedy});
  }

  [[nodiscard]] std::string advice() const {
    const Provider* provider = provider_of(profile_.value().email);
    return provider == nullptr ? "" : fmt::format(" {}: {}", provider->name, provider->advice);
  }

  bool is_ready(const std::string& part, const std::optional<mail::Account>& account,
                const std::string& section, const std::string& meanwhile) {
    const std::string file = home_->profile_path().string();
    if (!account) {
      add(part, Health::off,
          "no server is named, so " + meanwhile + " where the dice server does not carry them",
          prose("Fill in host under {} in {}. {} looks for it, and your provider's help pages name "
                "it.",
                section, file, Act::find_servers));
    } else if (const Provider* provider = provider_of(profile_.value().email);
               account->lacks_password() && provider != nullptr && provider->oauth_only) {
      add(part, Health::off,
          "you have not signed in, so " + meanwhile + " where the dice server does not carry them",
          prose("Sign in with {}.{}", Act::sign_in, advice()));
    } else if (account->lacks_password()) {
      add(part, Health::off,
          "there is no password, so " + meanwhile + " where the dice server does not carry them",
          fmt::format("Fill in password or token_command under [mail] in {}.{}", file, advice()));
    }
    return account && !account->lacks_password();
  }

  const Home* home_;
  std::optional<Identity> identity_;
  std::optional<Profile> profile_;
  std::vector<Diagnosis> diagnoses_;
};

}  // namespace

std::vector<Diagnosis> diagnose(const Home& home, const Path& folder) {
  Doctor doctor(home);
  doctor.examine_home();
  Folder::holds_game(folder) ? doctor.examine_game(folder) : doctor.examine_named_servers();
  doctor.examine_mail();
  return std::move(doctor).diagnoses();
}

}  // namespace mwif
