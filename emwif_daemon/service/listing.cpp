#include "emwif_daemon/service/listing.h"

#include <algorithm>
#include <ranges>

#include "common/platform/system.h"

namespace mwif::server {
namespace {

wire::Listing listing_of(const Situation& game) {
  const State& state = game.state();
  const Charter& charter = game.terms().charter();
  wire::Listing listing{.game = game.terms().id(),
                        .name = charter.name,
                        .rules = charter.ruleset->name,
                        .status = state.status,
                        .moment = game.moment(),
                        .standing = game.who_is_due(),
                        .spectators = static_cast<int>(state.spectators().size()),
                        .room_to_watch = game.room_to_watch(),
                        .roster = static_cast<int>(state.roster.size()),
                        .active = state.time,
                        .page = game.terms().page()};
  const Seats open = game.open_seats();
  for (const Seat seat : game.table().seats()) {
    if (contains(open, seat)) {
      listing.open.push_back({seat, state.member(seat).powers});
    } else {
      listing.players.push_back({state.member(seat).name, state.role_of(seat)});
    }
  }
  return listing;
}

/// With a `player`, it leaves out the games that they are no longer in.
wire::GameList list_of(const Store& store, Service& service, const std::vector<GameRow>& rows,
                       const std::optional<PublicKey>& player) {
  wire::GameList list{.more = std::ssize(rows) > games_a_page};
  for (const GameRow& row : std::views::take(rows, games_a_page)) {
    const std::optional<State> state = store.state(row.id);
    if (!state) {
      continue;
    }
    const auto terms = service.terms_of(row.id);
    const Situation game(*terms, *state);
    wire::Listing listing = listing_of(game);
    for (const Seat seat : state->present()) {
      if (const auto& keys = state->member(seat).keys; keys && keys->signing == player) {
        listing.role = state->role_of(seat);
        listing.due = contains(game.waited_for(), seat);
      }
    }
    if (listing.role || !player) {
      list.games.push_back(std::move(listing));
    }
  }
  return list;
}

std::int64_t games_before(int page) { return (std::max<std::int64_t>(page, 1) - 1) * games_a_page; }

}  // namespace

wire::GameList public_games(const Store& store, Service& service, int page) {
  return list_of(store, service, store.listed_games(games_before(page), games_a_page + 1), {});
}

wire::GameList own_games(const Store& store, Service& service,
                         const Signed<wire::OwnGames>& query) {
  const wire::OwnGames& asked = query.document;
  if (asked.server != service.key() || !query.is_by(asked.player)) {
    reject("bad-signature", "only the holder of a key can list its games");
  }
  if (asked.time < days_after(now(), -1) || asked.time > days_after(now(), 1)) {
    reject("wrong-clock",
           "the query is dated " + asked.time.day() + ", and here it is " + now().day());
  }
  return list_of(store, service,
                 store.games_of(asked.player, games_before(asked.page), games_a_page + 1),
                 asked.player);
}

}  // namespace mwif::server
