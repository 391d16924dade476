#include "mwif_pbem/cli/commands.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/cli/audit_command.h"
#include "mwif_pbem/cli/doctor_command.h"
#include "mwif_pbem/cli/game_commands.h"
#include "mwif_pbem/cli/identity_commands.h"
#include "mwif_pbem/cli/meanings.h"
#include "mwif_pbem/cli/rules_command.h"
#include "mwif_pbem/cli/table_commands.h"
#include "mwif_pbem/cli/vassal_view.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/cli/watch_command.h"
#include "mwif_pbem/play/mail/outgoing_mail.h"
#include "mwif_pbem/play/start/folder_rebuild.h"
#include "mwif_pbem/play/start/invitations.h"
#include "mwif_pbem/play/start/new_game.h"

namespace mwif::cli {
namespace {

void confirm_joining(const ExaminedEmail& invitation) {
  const Charter& charter = invitation.bundle().charter.value().document;
  if (!ask_yes_or_no(printable(fmt::format(
          "Join {}, to which {} invites you, on the dice server {}?", in_quotes(charter.name),
          invitation.sender(),
          invitation.bundle().ticket ? charter.server.url : invitation.bundle().letter.server)))) {
    refuse("not-joined", "you have not joined");
  }
}

std::string part_of(const Folder& folder) {
  if (folder.me().is_spectator()) {
    return "a spectator";
  }
  return folder.now().phase().auction ? "and will bid for your powers"
                                      : "playing " + in_words(folder.me().powers);
}

void start(const Home& home, const Options& options, News& news, Output& out) {
  const bool founding = options.command == "new";
  const Path path = (Path(options.folder) / options.new_folder).lexically_normal();
  if (founding) {
    found_game(home, options.file, path, news);
  } else if (names_server(home, options.file)) {
    join_table(home,
               {server_meant(home, options.file, options), options.game, options.seat, options.name,
                options.spectate},
               path, news);
  } else if (options.spectate || !options.seat.empty() || !options.name.empty()) {
    throw Error(Fault::usage, "usage",
                "--watch, --seat and --name go with a server's URL, as in `join URL DIR`",
                "See `mwif-pbem join --help`.");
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
                       folder.me().name, part_of(folder)));
  out.line(fmt::format("Its folder is {}. Run the game's commands there.", path.string()));
  news.chapters.clear();
  news.changes.clear();
  show_news(folder, news, out);
  show_next(folder, out);
  out.set("game", folder.terms().id().text());
  out.set("seat", folder.seat().text());
  out.set("emails", Json::array());
}

void run_rebuild(const Home& home, const Options& options, News& news, Output& out) {
  constexpr std::size_t most_named = 3;
  const Path path = (Path(options.folder) / options.new_folder).lexically_normal();
  rebuild(home, {path, {options.files.begin(), options.files.end()}, options.game}, news);
  const Folder folder(path, home.identity(), Use::write);
  post_waiting(folder, home, Retry::hopeful, news);
  out.line(fmt::format("Rebuilt {} in {}, with {}.", folder.terms().charter().name, path.string(),
                       counted(static_cast<std::size_t>(folder.state().serial()), "event")));
  const Strings absent = absent_attachments(folder);
  if (!absent.empty()) {
    out.line(fmt::format(
        "It lacks {}, the newest being {}. Receiving their emails, your own sent ones too, brings "
        "them back.",
        counted(absent.size(), "attachment"),
        in_words({absent.end() - static_cast<std::ptrdiff_t>(std::min(absent.size(), most_named)),
                  absent.end()})));
  }
  out.line("No email holds your plan, your named saves, or entries added since your last roll.");
  news.chapters.clear();
  news.changes.clear();
  show_news(folder, news, out);
  out.line();
  show_status(folder, out);
  out.set("absent_attachments", to_json(absent));
  out.set("emails", Json::array());
}

std::optional<PublicKey> server_key_in(const Options& options) {
  const std::string& key = options.server_key;
  return key.empty() ? std::nullopt : std::optional(PublicKey::parse(text_or_file(key)));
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
                  Verified verified = verify_attachment(delivery, knowledge);
                  Json result = show_verified(source, verified, out);
                  verified.email.compare_with(delivery.wording());
                  results.push(std::move(result));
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
  const TextReading reading(options.encoding, [&](const std::string& notice) {
    if (!contains(news.notices, notice)) {
      news.notices.push_back(notice);
    }
  });
  const Home home(options.home);
  if (options.command == "init") {
    run_init(home, options, out);
  } else if (options.command == "key") {
    run_key(home, options, out);
  } else if (options.command == "rebuild") {
    run_rebuild(home, options, news, out);
  } else if (options.command == "new" || options.command == "join") {
    start(home, options, news, out);
  } else if (options.command == "games") {
    list_games(home, options, out);
  } else if (options.command == "rules") {
    run_rules(home, options, news, out);
  } else if (options.command == "view") {
    view_file(options.file, news, out);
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
