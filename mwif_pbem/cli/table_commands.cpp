#include "mwif_pbem/cli/table_commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "mwif_pbem/cli/meanings.h"
#include "mwif_pbem/play/changes/proposals.h"
#include "mwif_pbem/play/start/new_game.h"
#include "mwif_pbem/play/start/public_games.h"

namespace mwif::cli {
namespace {

std::string players_words(const wire::Listing& game) {
  Strings names;
  for (const auto& [name, role] : game.players) {
    names.push_back(role == Role::active ? name : fmt::format("{} ({})", name, name_of(role)));
  }
  return join(names) + (game.spectators > 0
                            ? "; " + counted(static_cast<std::size_t>(game.spectators), "spectator")
                            : "");
}

void show_listing(const wire::Listing& game, const std::string& server, Output& out) {
  const std::string code = game.game.digest.brief();
  out.line(
      fmt::format("{}  {} ({}){}", code, game.name, game.rules, game.due ? ": YOUR MOVE" : ""));
  out.line(fmt::format("  {}: {}. Last event on {}.",
                       game.status == Status::awaiting ? "not started" : game.moment, game.standing,
                       game.active.day()));
  out.line("  players: " + players_words(game));
  Strings open;
  for (const auto& [seat, powers] : game.open) {
    open.push_back(fmt::format("{} ({})", seat.text(), join(powers)));
  }
  if (!open.empty()) {
    out.line("  open: " + join(open));
  }
  if (game.role == Role::spectator) {
    out.line("  you watch it");
  } else if (!game.role && (!open.empty() || game.room_to_watch > 0)) {
    out.line(fmt::format("  to {}: mwif-pbem join {} DIR --game {}{}",
                         open.empty() ? "watch" : "play", server, code,
                         open.empty() ? " --watch" : ""));
  }
}

Json listing_json(const wire::Listing& game, const std::string& url) {
  Json json = Json::object({{"game", game.game.text()},
                            {"name", game.name},
                            {"rules", game.rules},
                            {"status", name_of(game.status)},
                            {"moment", game.moment},
                            {"standing", game.standing},
                            {"players", to_json(game.players)},
                            {"open", to_json(game.open)},
                            {"spectators", game.spectators},
                            {"room_to_watch", game.room_to_watch},
                            {"active", game.active.text()},
                            {"page", url + std::string(wire::pages_route) + game.page}});
  if (game.role) {
    json.set("role", name_of(*game.role));
    json.set("due", game.due);
  }
  return json;
}

}  // namespace

void list_games(const Home& home, const Options& options, Output& out) {
  const ServerSetting server = server_meant(home, options.server, options);
  const wire::GameList list = options.mine ? own_games(server, home.identity(), options.page)
                                           : public_games(server, options.page);
  Json games = Json::array();
  for (const bool calls_for_action : {true, false}) {
    for (const wire::Listing& game : list.games) {
      if (calls_for_action == (options.mine ? game.due : !game.open.empty())) {
        show_listing(game, server.url, out);
        games.push(listing_json(game, server.url));
      }
    }
  }
  if (list.games.empty()) {
    out.line(fmt::format("{} has no {}{}.", server.url, options.page > 1 ? "more " : "",
                         options.mine ? "games of yours" : "public games"));
  }
  if (list.more) {
    out.line(fmt::format("--page {} lists more.", options.page + 1));
  }
  out.set("games", std::move(games));
  out.set("more", list.more);
}

void run_start(Session& session, const Options& /*options*/, Output& out) {
  const bool started = start_game(session);
  out.line(fmt::format("The game has {}started, with {}.", started ? "" : "already ",
                       in_words(session.folder().now().table().names)));
  out.set("serial", session.folder().state().serial());
}

void run_leave(Session& session, const Options& /*options*/, Output& out) {
  if (!leave_game(session)) {
    out.line("You are already out of this game.");
  }
  out.set("serial", session.folder().state().serial());
}

}  // namespace mwif::cli
