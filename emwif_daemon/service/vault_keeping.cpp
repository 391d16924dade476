#include "emwif_daemon/service/vault_keeping.h"

#include "common/journal/admit.h"
#include "common/journal/dice.h"
#include "emwif_daemon/service/derived.h"

namespace mwif::server {
namespace {

bool may_touch_pools(const Event& event) {
  const Body& body = event.body();
  return event.kind() == Kind::pool ||
         (event.kind() == Kind::draw && (body.cover || !body.purpose.value().pool.empty()));
}

Vault restock(const Store& store, const GameId& game, const State& state) {
  const auto openings = [&](Serial serial) { return store.openings(game, serial, serial); };
  const Event cause = store.record(game, state.serial()).event;
  auto vault = Vault::restocked(
      state, openings(cause.serial()).open<Digest>(cause.outcome().cover.value()),
      [&](Serial serial) { return throw_of(store.record(game, serial).event, openings(serial)); });
  if (!vault) {
    refuse("no-opening", "the faces of chits that are held are not known");
  }
  return std::move(*vault);
}

/// Returns the opening of a draw's result, where the store lacks it.
std::optional<Opening> work_in(Vault& vault, const Digest& secret, const Kept& kept) {
  const Event& event = kept.record.event;
  const Request& request = event.request.document;
  const Digest& cover = event.outcome().cover.value();
  Openings openings;
  openings.add(kept.openings);
  const Purpose purpose = purpose_of(request, openings);
  if (event.kind() == Kind::pool) {
    vault.enter(purpose, openings.open<std::vector<Digest>>(cover));
    return std::nullopt;
  }
  if (purpose.pool.empty()) {
    return std::nullopt;
  }
  const Reveal& reveal = request.body.reveal.value();
  Result result{
      dice_value(secret, request.game, request.seat, reveal.number), purpose.title, {}, {}};
  result.drawn = vault.draw(event.serial(), purpose, reveal.value, result.value);
  Opening opening = derived::result(secret, request, result);
  if (opening.cover() != cover) {
    refuse("no-opening", "a draw from a pool was another server's");
  }
  return openings.has(cover) ? std::nullopt : std::optional(std::move(opening));
}

}  // namespace

Vault present_vault(Store& store, const Digest& dice_secret, const GameId& game, Serial last) {
  KeptVault kept = store.vault(game);
  Vault vault = kept.restock ? restock(store, game, *kept.restock) : std::move(kept.vault);
  for (Serial next = kept.behind; next != 0 && next <= last;) {
    std::vector<wire::Deposit> found;
    const std::vector<Kept> page = store.records(game, next, last);
    for (const Kept& each : page) {
      const Event& event = each.record.event;
      if (auto opening =
              may_touch_pools(event) ? work_in(vault, dice_secret, each) : std::nullopt) {
        found.push_back({event.serial(), {}, {std::move(*opening)}});
      }
    }
    store.deposit(game, found);
    next = page.empty() ? 0 : page.back().record.event.serial() + 1;
  }
  return vault;
}

std::optional<KeptVault> vault_behind(const Store& store, const Event& event, const State& after) {
  if (restocks(event)) {
    return after.pools.empty() ? KeptVault()
                               : KeptVault{.behind = event.serial() + 1, .restock = after};
  }
  if (!event.outcome().cover || after.pools.empty() || !may_touch_pools(event)) {
    return std::nullopt;
  }
  KeptVault kept = store.vault(event.request.document.game);
  return std::exchange(kept.behind, event.serial()) == 0 ? std::optional(std::move(kept))
                                                         : std::nullopt;
}

}  // namespace mwif::server
