#include "mwif_pbem/settings/sign_in.h"

#include <fmt/core.h>

#include <mutex>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/web_request.h"
#include "mwif_pbem/settings/profile_changes.h"

namespace mwif {
namespace {

constexpr const char* mail_scopes =
    "https://outlook.office.com/IMAP.AccessAsUser.All "
    "https://outlook.office.com/POP.AccessAsUser.All "
    "https://outlook.office.com/SMTP.Send offline_access";
constexpr std::size_t longest_token = 16 * limits::kib;
constexpr std::size_t longest_description = 300;
/// A token is not used so close to its end that a login could outlast it.
constexpr int spare_seconds = 120;
constexpr int lock_seconds = 60;

using Form = std::map<std::string, std::string>;

/// What the sign-in service answers to one form.
class OAuthAnswer {
 public:
  /// `secret` is the code or token in the form, which no message may show.
  OAuthAnswer(const OAuthClient& client, const char* route, const Form& form, std::string secret)
      : service_("the sign-in service " + host_in(client.url)), secret_(std::move(secret)) {
    std::string body = "client_id=" + url_escaped(client.id);
    for (const auto& [name, value] : form) {
      body += "&" + name + "=" + url_escaped(value);
    }
    const WebReply reply =
        send_request(new_curl_handle(), {.url = client.url + route,
                                         .body = body,
                                         .content_type = "application/x-www-form-urlencoded",
                                         .most_bytes = limits::mib});
    if (reply.failure != WebFailure::none) {
      try_later("sign-in-unreachable",
                fmt::format("no answer from {}: {}", service_, printable(valid_utf8(reply.cause))),
                "Nothing is lost. Try again later.");
    }
    status_ = reply.status;
    try {
      json_ = Json::parse_any_numbers(reply.body);
    } catch (const Error&) {
      puzzled("JSON");
    }
    if (json_.type() != Json::Type::object) {
      puzzled("JSON object");
    }
  }

  /// "" where there is none.
  [[nodiscard]] std::string text(const char* name) const {
    const Json* member = json_.find(name);
    return member != nullptr && member->type() == Json::Type::string ? member->string() : "";
  }

  /// A code, token or URL: printable ASCII without spaces, as a command or a setting can hold it.
  [[nodiscard]] std::string word(const char* name) const {
    std::string value = text(name);
    if (value.empty() || value.size() > longest_token ||
        !std::ranges::all_of(value, [](char c) { return c > ' ' && c <= '~'; })) {
      puzzled(name);
    }
    return value;
  }

  /// Microsoft's older endpoints give a number as a string.
  [[nodiscard]] int seconds(const char* name, int usual) const {
    const Json* member = json_.find(name);
    const std::string value = member != nullptr && text(name).empty() ? member->text() : text(name);
    return std::clamp(parse_int(value).value_or(usual), 1, static_cast<int>(day_seconds));
  }

  /// `hint` is for a refusal that will not pass.
  void check(const Prose& hint) const {
    const std::string error = text("error");
    if (error.empty()) {
      return;
    }
    std::string words = error + ": " + split(text("error_description"), "\r\n").front();
    words = secret_.empty() ? words : replace_all(words, secret_, "***");
    const std::string message =
        fmt::format(R"({} refused: "{}")", service_,
                    printable(valid_utf8(squeeze(words).substr(0, longest_description))));
    if (status_ == 429 || status_ >= 500 || error == "temporarily_unavailable") {
      try_later("sign-in-busy", message, "Nothing is lost. Try again later.");
    }
    refuse("sign-in", message, hint);
  }

  [[noreturn]] void puzzled(const char* lacking) const {
    try_later("sign-in-protocol",
              fmt::format("{} gave no usable {} (HTTP {})", service_, lacking, status_),
              "Try again later. If it stays so, check oauth_url in player.ini.");
  }

 private:
  std::string service_;
  std::string secret_;
  int status_ = 0;
  Json json_;
};

/// This program's access tokens, by player.ini. The app reads that file anew for each fetch.
class AccessTokens {
 public:
  [[nodiscard]] std::string find(const Path& profile_path) {
    const std::scoped_lock lock(mutex_);
    const Kept& kept = kept_[profile_path];
    return now() < kept.until ? kept.token : "";
  }

  void keep(const Path& profile_path, const OAuthAnswer& answer) {
    Kept fresh{answer.word("access_token"),
               {now().unix_seconds + answer.seconds("expires_in", 1) - spare_seconds}};
    const std::scoped_lock lock(mutex_);
    kept_[profile_path] = std::move(fresh);
  }

 private:
  struct Kept {
    std::string token;
    Time until;
  };

  std::mutex mutex_;
  std::map<Path, Kept> kept_;
};

AccessTokens& access_tokens() {
  static AccessTokens tokens;
  return tokens;
}

/// A refresh token may be good for one use only, so two programs take turns.
FileLock lock_sign_in(const Path& profile_path) {
  return {profile_path.parent_path() / "sign-in.lock", lock_seconds, "another sign-in"};
}

void need_client_id(const OAuthClient& client) {
  if (client.id.empty()) {
    refuse("no-client-id",
           "signing in takes the client id of a program that is registered with Microsoft, and "
           "none is set",
           prose("Register one at entra.microsoft.com, for personal accounts and with public "
                 "client flows allowed. Then give it to {}, or write it as oauth_client_id under "
                 "[mail] in player.ini.",
                 Act::sign_in));
  }
}

}  // namespace

DeviceCode request_device_code(const OAuthClient& client) {
  need_client_id(client);
  const OAuthAnswer answer(client, "/devicecode", {{"scope", mail_scopes}}, "");
  answer.check("Check the client id, and that its registration allows public client flows.");
  DeviceCode code{answer.word("verification_uri"), answer.word("user_code"),
                  answer.word("device_code"), answer.seconds("interval", 5),
                  answer.seconds("expires_in", 900)};
  // The player follows it, and types their password there.
  if (!code.url.starts_with("https://")) {
    answer.puzzled("verification_uri");
  }
  return code;
}

SignInState poll_sign_in(const Path& profile_path, const std::string& device_code) {
  const OAuthClient client = read_profile(profile_path).oauth;
  need_client_id(client);
  const OAuthAnswer answer(client, "/token",
                           {{"grant_type", "urn:ietf:params:oauth:grant-type:device_code"},
                            {"device_code", device_code}},
                           device_code);
  if (answer.text("error") == "authorization_pending") {
    return SignInState::pending;
  }
  if (answer.text("error") == "slow_down") {
    return SignInState::too_fast;
  }
  answer.check(prose("Nothing was changed. {} gives a new code.", Act::sign_in));
  const FileLock lock = lock_sign_in(profile_path);
  change_refresh_token(profile_path, answer.word("refresh_token"));
  access_tokens().keep(profile_path, answer);
  return SignInState::done;
}

std::string access_token_for(const Path& profile_path, mail::Renewal renewal) {
  if (std::string kept = access_tokens().find(profile_path);
      !kept.empty() && renewal == mail::Renewal::if_expired) {
    return kept;
  }
  const FileLock lock = lock_sign_in(profile_path);
  // Another program may have stored a newer refresh token since the settings were read.
  const Profile profile = read_profile(profile_path);
  const mail::Account* account = profile.signed_in_account();
  if (account == nullptr) {
    refuse("sign-in", "you are no longer signed in to your mail provider",
           prose("Sign in again with {}.", Act::sign_in));
  }
  need_client_id(profile.oauth);
  const std::string refresh_token = mail::secret_of(*account);
  const OAuthAnswer answer(
      profile.oauth, "/token",
      {{"grant_type", "refresh_token"}, {"refresh_token", refresh_token}, {"scope", mail_scopes}},
      refresh_token);
  answer.check(
      prose("The sign-in has run out or was revoked. Sign in again with {}.", Act::sign_in));
  // Microsoft's refresh tokens last 90 days, so only the newest keeps a long game going.
  if (const std::string next = answer.text("refresh_token");
      !next.empty() && next != refresh_token) {
    change_refresh_token(profile_path, answer.word("refresh_token"));
  }
  access_tokens().keep(profile_path, answer);
  return answer.word("access_token");
}

}  // namespace mwif
