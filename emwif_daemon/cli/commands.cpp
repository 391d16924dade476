#include "emwif_daemon/cli/commands.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "emwif_daemon/admin/archive.h"
#include "emwif_daemon/admin/backup.h"
#include "emwif_daemon/admin/check.h"
#include "emwif_daemon/admin/people.h"
#include "emwif_daemon/admin/store_file.h"
#include "emwif_daemon/mailer/letters.h"
#include "emwif_daemon/store/addresses.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/store/bans.h"
#include "emwif_daemon/store/parcels.h"

namespace mwif::server {
namespace {

using IfNew = OpenServer::IfNew;

void say(const std::string& line) { fmt::print("{}\n", printable(line)); }

std::string games_count(std::int64_t count) {
  return counted(static_cast<std::size_t>(count), "game");
}

std::string briefs_of(const std::vector<GameId>& games) {
  Strings briefs;
  std::ranges::transform(games, std::back_inserter(briefs),
                         [](const GameId& game) { return game.digest.brief(); });
  return join(briefs);
}

void print_key(const Config& config, const Arguments& /*arguments*/) {
  say(OpenServer(config.place, IfNew::make).secrets.signing.public_key().text());
}

void test_mail(const Config& config, const Arguments& arguments) {
  check_email_address(arguments.word);
  if (!config.route.smtp) {
    refuse("no-smtp",
           "no SMTP server is set up, so result emails are " + config.route.description(),
           "Add [smtp] to the server's INI file, and name that with --config.");
  }
  const OpenServer server(config.place, IfNew::make);
  const std::string tag = server.secrets.address_tag(arguments.word);
  static_cast<void>(addresses::enrol(server.store.database(), tag));
  mail::Message message = test_email(config.name);
  message.to = {{"", arguments.word}};
  const std::string own_url =
      (config.listening.tls ? "https://" : "http://") + config.listening.address;
  add_unsubscribe(message, config.route.url.empty() ? own_url : config.route.url, tag);
  if (const auto refusal = Carrier(config.route).carry(std::move(message), {}, "")) {
    throw Error(*refusal);
  }
  say(fmt::format("A test email for {} was {}. Look in Junk too.", arguments.word,
                  config.route.description()));
}

std::string standing_of(const OpenServer& server, const Limits& limits, const GameRow& game) {
  if (bans::has(server.store.database(), game.id.text())) {
    return "banned";
  }
  return game.status == Status::finished || limits.is_under_way(game, now()) ? name_of(game.status)
                                                                             : "abandoned";
}

void list_games(const Config& config, const Arguments& arguments) {
  const OpenServer server(config.place, IfNew::refuse);
  Json list = Json::array();
  Strings lines = {"GAME          STATUS     LAST EVENT  EVENTS     KiB  NAME"};
  for (const GameRow& game : server.store.games()) {
    const Terms terms(server.store.charter(game.id).value());
    const State state = server.store.state(game.id).value();
    const Situation situation(terms, state);
    const std::string standing = standing_of(server, config.limits, game);
    const std::int64_t delivery_bytes = parcels::bytes_held(server.store.database(), game.id);
    lines.push_back(fmt::format("{}  {:<9}  {}  {:>6}  {:>6}  {}{}: {}", game.id.digest.brief(),
                                standing, game.active.day(), game.events,
                                (game.bytes + delivery_bytes) / 1024, terms.charter().name,
                                game.listed ? " (public)" : "", situation.who_is_due()));
    list.push(Json::object({{"game", game.id.text()},
                            {"name", terms.charter().name},
                            {"status", standing},
                            {"public", game.listed},
                            {"last_event", game.active.text()},
                            {"events", game.events},
                            {"bytes", game.bytes},
                            {"delivery_bytes", delivery_bytes},
                            {"turn", state.position.turn},
                            {"phase", situation.phase().label()},
                            {"players", to_json(situation.table().names)},
                            {"due", to_json(situation.table().names_of(situation.waited_for()))},
                            {"page", std::string(wire::pages_route) + terms.page()}}));
  }
  const std::int64_t archived = archives::count_away(server.store.database());
  if (arguments.json) {
    fmt::print("{}\n", Json::object({{"games", std::move(list)}, {"archived", archived}}).text());
    return;
  }
  say(lines.size() == 1 ? "There are no games." : join(lines, "\n"));
  if (archived > 0) {
    say("Archived, and not listed: " + games_count(archived) + ".");
  }
}

void run_backup(const Config& config, const Arguments& arguments) {
  say(fmt::format("{} holds {} and the server's key. Keep it secret, and on another machine.",
                  arguments.word, games_count(back_up(config.place, arguments.word))));
}

void run_archive(const Config& config, const Arguments& arguments) {
  const Archived done = archive_games(config.place, arguments.word, arguments.days);
  for (const Path& file : done.files) {
    say(file.string());
  }
  say(done.files.empty()
          ? fmt::format("Archived no game. It takes those that are over, owe no mail, and have "
                        "been quiet for {}.",
                        counted(static_cast<std::size_t>(arguments.days), "day"))
          : fmt::format(
                "Archived {}. Later backups lack what is archived, so copy {} to another machine.",
                games_count(std::ssize(done.files)), arguments.word));
  for (const std::string& fault : done.faults) {
    say(fault);
  }
  if (!done.faults.empty()) {
    reject("damaged", fmt::format("could not archive {}", games_count(std::ssize(done.faults))),
           "What is not archived stays in the store.");
  }
}

void run_restore(const Config& config, const Arguments& arguments) {
  if (kind_of_file(arguments.word) == StoreFile::archive) {
    say("Put game " + put_back(config.place, arguments.word).digest.brief() + " back.");
    return;
  }
  const std::optional<std::int64_t> games = restore(config.place, arguments.word);
  if (!games) {
    say("Restored only the server's key. The games that were there are left as they are.");
    return;
  }
  say(fmt::format("Restored {} to {}, and the server's key to {}.", games_count(*games),
                  config.place.location().name(), config.place.data.string()));
  say("Each running game waits until a player of each side has run `mwif-pbem fetch`, which also "
      "gives back what has happened since the backup.");
}

void run_copy(const Config& config, const Arguments& /*arguments*/) {
  say(fmt::format("Copied {} to the PostgreSQL database. The old file is now {}.copied.",
                  games_count(copy_to_postgres(config.place)),
                  database_path(config.place.data).string()));
}

void run_check(const Config& config, const Arguments& arguments) {
  Checked checked;
  if (arguments.word.empty()) {
    const OpenServer server(config.place, IfNew::refuse);
    checked = check_store(server.store, server.secrets);
  } else {
    const OpenStoreFile file(arguments.word);
    checked =
        check_store(file.store(), file.key_file() ? std::optional(Secrets::parse(*file.key_file()))
                                                  : std::nullopt);
  }
  for (const std::string& fault : checked.faults) {
    say(fault);
  }
  if (!checked.faults.empty()) {
    reject("damaged",
           fmt::format("found {} in {}", counted(checked.faults.size(), "fault"),
                       games_count(checked.games)),
           "Keep this copy. `emwif check FILE` tests a backup.");
  }
  say(fmt::format("All is well: {} with {}.", games_count(checked.games),
                  counted(static_cast<std::size_t>(checked.events), "event")));
}

void run_ban(const Config& config, const Arguments& arguments) {
  OpenServer server(config.place, IfNew::refuse);
  if (arguments.word.empty()) {
    Strings lines;
    for (const auto& [target, shown] : bans::all(server.store.database())) {
      lines.push_back(shown);
    }
    say(lines.empty() ? "Nothing is banned." : join(lines, "\n"));
    return;
  }
  const BanTarget ban = ban_target(server, arguments.word);
  if (arguments.delete_games && !ban.is_game) {
    refuse("bad-target", "--delete is for a game");
  }
  bans::add(server.store.database(), ban.target, ban.shown);
  say("Banned " + ban.shown + ".");
  if (arguments.delete_games) {
    server.store.erase(GameId::parse(ban.target));
    say("Deleted it.");
  }
}

void run_unban(const Config& config, const Arguments& arguments) {
  const OpenServer server(config.place, IfNew::refuse);
  const Database& database = server.store.database();
  const BanTarget ban = ban_target(server, arguments.word);
  const std::string spelling = server.secrets.spelling_tag(ban.shown);
  const bool refused = addresses::find(database, spelling).value_or(Consent()).refusals > 0;
  addresses::clear_refusals(database, spelling);
  if (bans::remove(database, ban.target)) {
    say("Unbanned " + ban.shown + ".");
  } else if (refused) {
    say("Mail to " + ban.shown + " had been refused, and will be tried again.");
  } else {
    refuse("not-banned", ban.shown + " is not banned", "`emwif ban` lists what is.");
  }
}

void run_forget(const Config& config, const Arguments& arguments) {
  OpenServer server(config.place, IfNew::refuse);
  const Forgotten done =
      forget_address(server, config.place, config.limits, arguments.word, arguments.delete_games);
  say(fmt::format("{} gets no more mail. Deleted {} to it from the outbox.", arguments.word,
                  counted(done.files, "email")));
  if (!done.deleted.empty()) {
    say("Deleted these games, which named it: " + briefs_of(done.deleted));
  }
  if (!done.deletable.empty()) {
    say("These games are over, abandoned or banned, and name it. --delete-games deletes them: " +
        briefs_of(done.deletable));
  }
  if (!done.under_way.empty()) {
    say("These games are under way, and their signed charters name it. They can be deleted once "
        "they end or are banned: " +
        briefs_of(done.under_way));
  }
  if (done.deletable.empty() && done.under_way.empty()) {
    say("The server's store no longer holds the address. Your backups and archives may, and so may "
        "an "
        "emwif.db.copied.");
  }
}

}  // namespace

void run_command(const std::string& name, const Config& config, const Arguments& arguments) {
  const std::map<std::string, void (*)(const Config&, const Arguments&)> commands = {
      {"key", print_key},     {"test-mail", test_mail}, {"games", list_games},
      {"backup", run_backup}, {"restore", run_restore}, {"copy", run_copy},
      {"check", run_check},   {"ban", run_ban},         {"unban", run_unban},
      {"forget", run_forget}, {"archive", run_archive}};
  commands.at(name)(config, arguments);
}

}  // namespace mwif::server
