#include "mwif_pbem/cli/commands.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/cli/audit_command.h"
#include "mwif_pbem/cli/doctor_command.h"
#include "mwif_pbem/cli/game_commands.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/cli/watch_command.h"
#include "mwif_pbem/play/founding.h"
#include "mwif_pbem/play/invitations.h"
#include "mwif_pbem/play/mailing.h"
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

void init(const Home& home, const Options& options, Output& out) {
  home.initialise(squeeze(options.name), std::string(trim(options.email)));
  out.line("Your identity: " + home.identity_path().string());
  out.line("  Back it up, and show it to nobody. Without it you cannot play your seats.");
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

void confirm_joining(const ExaminedEmail& invitation) {
  const Charter& charter = invitation.bundle().charter.value().document;
  if (!ask_yes_or_no(printable(
          fmt::format("Join {}, to which {} invites you, on the dice server {}?",
                      in_quotes(charter.name), invitation.sender(), charter.server.url)))) {
    refuse("not-joined", "you have not joined");
  }
}

void start(const Home& home, const Options& options, News& news, Output& out) {
  const bool founding = options.command == "new";
  const Path path = (Path(options.folder) / options.new_folder).lexically_normal();
  if (founding) {
    found_game(home, options.file, path, news);
  } else {
    const auto saved = options.file.empty() ? std::nullopt : std::optional<Path>(options.file);
    const ExaminedEmail invitation = find_invitation(home, saved, options.game, news);
    if (!saved && !options.json && can_ask()) {
      confirm_joining(invitation);
    }
    join_game(home, invitation, path, news);
  }
  const Folder folder(path, home.identity(), Use::write);
  post_waiting(folder, home, Retry::hopeful, news);
  const Charter& charter = folder.terms().charter();
  out.line(fmt::format("{} {} ({}, {}). You are {}, {}.", founding ? "Registered" : "Joined",
                       charter.name, charter.setup.scenario,
                       counted(static_cast<std::size_t>(charter.setup.turns), "turn"),
                       folder.me().name,
                       folder.now().phase().auction ? "and will bid for your powers"
                                                    : "playing " + in_words(folder.me().powers)));
  out.line(fmt::format("Its folder is {}. Run the game's commands there.", path.string()));
  news.chapters.clear();
  show_news(folder, news, out);
  show_next(folder, out);
  out.set("game", folder.terms().id().text());
  out.set("seat", folder.seat().text());
  out.set("emails", Json::array());
}

std::optional<PublicKey> server_key_in(const Options& options) {
  const std::string& key = options.server_key;
  return key.empty()
             ? std::nullopt
             : std::optional(PublicKey::parse(path_exists(key) ? read_text_file(key) : key));
}

void verify_files(const Home& home, const Options& options, News& news, Output& out) {
  std::optional<Folder> folder;
  Knowledge knowledge{nullptr, server_key_in(options), [&] { return home.identity(); }};
  if (Folder::holds_game(options.folder) &&
      (!knowledge.server_key || path_exists(home.identity_path()))) {
    knowledge.folder = &folder.emplace(options.folder, home.identity(), Use::rehearse);
  }
  Json results = Json::array();
  // With a key of its own, the command is about any game of that server's.
  const bool one_game = knowledge.folder != nullptr && !knowledge.server_key;
  Sorter sorter(one_game ? std::optional(knowledge.folder->terms().id()) : std::nullopt, news,
                [&](const mail::Delivery& delivery, const std::string& source) {
                  const Verified verified = verify(delivery, knowledge);
                  results.push(show_verified(source, verified, out));
                  if (!options.new_folder.empty() && results.items().size() == 1) {
                    unpack_signatures(verified, options.new_folder);
                    out.line("  Its signed documents are in " + options.new_folder);
                  }
                });
  sorter.sort_files({options.files.begin(), options.files.end()});
  show_passed_over(sorter.passed_over(), out);
  out.set("verified", std::move(results));
}

}  // namespace

void run(const Options& options, News& news, Output& out) {
  const Home home(options.home);
  if (options.command == "init") {
    init(home, options, out);
  } else if (options.command == "key") {
    show_keys(home.identity(), out);
  } else if (options.command == "new" || options.command == "join") {
    start(home, options, news, out);
  } else if (options.command == "doctor") {
    run_doctor(home, options.folder, out);
  } else if (options.watch) {
    watch(home, options, news, out);
  } else if (options.command == "verify") {
    verify_files(home, options, news, out);
  } else if (options.command == "audit" && !options.file.empty()) {
    audit_file(options.file, server_key_in(options), news, out);
  } else {
    run_in_game(home, options, news, out);
  }
}

}  // namespace mwif::cli
