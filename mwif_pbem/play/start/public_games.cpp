#include "mwif_pbem/play/start/public_games.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "mwif_pbem/link/server_queries.h"
#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/post/email_checks.h"

namespace mwif {
namespace {

constexpr int most_pages_searched = 25;
constexpr std::size_t most_games_named = 5;

Prose see_games() { return prose("{} lists the server's public games.", Act::games); }

bool has_room(const wire::Listing& game, bool watch) {
  return watch ? game.room_to_watch > 0 : !game.open.empty();
}

std::vector<wire::Listing> games_meant(const TableWish& wish) {
  std::vector<wire::Listing> found;
  for (int page = 1; page <= most_pages_searched; ++page) {
    const wire::GameList list = public_games(wish.server, page);
    std::ranges::copy_if(list.games, std::back_inserter(found), [&](const wire::Listing& game) {
      return is_game_named(game.game, game.name, wish.game);
    });
    if (!list.more) {
      break;
    }
  }
  return found;
}

[[noreturn]] void refuse_full(const wire::Listing& game, bool watch) {
  if (!watch) {
    refuse("no-room", in_quotes(game.name) + " has no open seat",
           game.room_to_watch > 0 ? prose("You can {} it.", Act::with_watch) : see_games());
  }
  refuse("no-room", in_quotes(game.name) + (game.status == Status::awaiting
                                                ? " can be watched once it has started"
                                                : " has no room for a spectator"));
}

wire::Listing game_meant(const TableWish& wish) {
  std::vector<wire::Listing> found = games_meant(wish);
  if (found.size() == 1 && !has_room(found.front(), wish.watch)) {
    refuse_full(found.front(), wish.watch);
  }
  std::erase_if(found, [&](const wire::Listing& game) { return !has_room(game, wish.watch); });
  if (found.empty()) {
    refuse("no-game",
           fmt::format("{} lists no game{} with {}", wish.server.url,
                       wish.game.empty() ? "" : " " + in_quotes(wish.game),
                       wish.watch ? "room to watch" : "an open seat"),
           see_games());
  }
  if (found.size() > 1) {
    Strings names;
    for (std::size_t index = 0; index < std::min(found.size(), most_games_named); ++index) {
      names.push_back(
          fmt::format("{} ({})", found[index].game.digest.brief(), in_quotes(found[index].name)));
    }
    refuse("which-game",
           fmt::format("{} games would do, such as {}", found.size(), in_words(names)),
           prose("Pick one with {} and the code before its name.", Act::with_game));
  }
  return found.front();
}

Seat seat_meant(const wire::Listing& game, const std::string& typed) {
  Strings offered;
  for (const auto& [seat, powers] : game.open) {
    if (typed.empty() || fold(typed) == fold(seat.text()) ||
        std::ranges::count(powers, fold(typed), fold) > 0) {
      return seat;
    }
    offered.push_back(fmt::format("{} ({})", seat.text(), in_quotes(join(powers))));
  }
  refuse("no-seat",
         fmt::format("{} is not an open seat. Those are {}", in_quotes(typed), in_words(offered)));
}

}  // namespace

wire::GameList public_games(const ServerSetting& server, int page) {
  if (server.key) {
    static_cast<void>(key_of_server(server));
  }
  HttpClient http(server.url, server.allow_http);
  return body_of<wire::GameList>(http,
                                 http.get(fmt::format("{}?page={}", wire::games_route, page)));
}

wire::GameList own_games(const ServerSetting& server, const Identity& identity, int page) {
  const wire::OwnGames query{{}, key_of_server(server), identity.keys().signing, now(), page};
  HttpClient http(server.url, server.allow_http);
  return body_of<wire::GameList>(
      http, http.post(wire::own_games_route, encode(sign(query, identity.signing()))));
}

Vacancy find_vacancy(const Identity& identity, const TableWish& wish) {
  const wire::Listing game = game_meant(wish);
  const Seat seat = wish.watch ? Seat(static_cast<std::size_t>(std::max(game.roster, 0)))
                               : seat_meant(game, wish.seat);
  HttpClient http(wish.server.url, wish.server.allow_http);
  const wire::Query query{.format = {}, .game = game.game, .seat = seat, .stranger = true};
  auto charter = body_of<Signed<Charter>>(
      http, http.post(wire::charter_route, encode(sign(query, identity.signing()))));
  if (hash_of(charter.document) != game.game.digest || charter.document.name != game.name) {
    reject("wrong-game", wish.server.url + " has sent another game's charter");
  }
  return {std::move(charter), seat};
}

}  // namespace mwif
