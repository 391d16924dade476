#include "emwif_daemon/admin/check.h"

#include <fmt/core.h>

#include "common/journal/apply.h"
#include "common/journal/dice.h"
#include "emwif_daemon/store/parcels.h"

namespace mwif::server {
namespace {

void expect_stored(bool holds, const std::string& otherwise) {
  if (!holds) {
    reject("damaged", otherwise);
  }
}

State checked_step(const Store& store, const Terms& terms, const State& state,
                   const wire::Record& record) {
  const Event& event = record.event;
  expect_stored(event.serial() == state.serial() + 1, "it is missing");
  expect_stored(record.lodged ? event.body().lodged == sha256(record.lodged->bytes)
                              : !event.body().lodged || record.handed,
                "its lodged entries are not those that were signed for");
  const Openings openings = store.openings(terms.id(), event.serial(), event.serial());
  for (const auto& cover : {event.body().cover, event.body().key, event.outcome().cover}) {
    expect_stored(!cover || record.handed || openings.has(*cover), "an opening is missing");
  }
  expect_stored(store.answer_to(terms.id(), event.receipt.document.request) == event.serial(),
                "its request is not indexed");
  return apply(terms, state,
               CheckedEvent::check(event, receipt_signer(terms, state, event.request.document)))
      .state;
}

void check_parcel(const Store& store, const GameId& game, const StoredParcel& parcel) {
  const wire::Waybill& waybill = parcel.waybill.document;
  expect_stored(
      waybill.game == game && hash_of(waybill) == parcel.id &&
          parcel.waybill.is_by(store.record(game, waybill.event).event.receipt.document.player_key),
      "its waybill is not its sender's");
  expect_stored(parcel.number == 0 || (parcel.held == waybill.pieces.size() && parcel.docket &&
                                       parcel.docket->document.parcel == parcel.id &&
                                       parcel.docket->is_by(store.key().value())),
                "it lacks its docket");
  expect_stored(!parcel.dropped || !parcels::is_owed(store.database(), game, parcel.number),
                "it was dropped before it was collected");
  for (std::size_t place = 0; !parcel.dropped && place < parcel.held; ++place) {
    expect_stored(
        waybill.has_piece(place,
                          parcels::piece(store.database(), game, parcel.id, place).value_or("")) ||
            // A running server may have dropped it just now.
            parcels::find(store.database(), game, parcel.id)
                .value_or(StoredParcel{.dropped = true})
                .dropped,
        fmt::format("its piece {} is missing or damaged", place + 1));
  }
}

void check_parcels(const Store& store, const GameId& game) {
  for (const Digest& id : parcels::ids(store.database(), game)) {
    within("the carried email " + id.brief(), [&] {
      if (const auto parcel = parcels::find(store.database(), game, id)) {
        check_parcel(store, game, *parcel);
      }
    });
  }
  expect_stored(parcels::adds_up(store.database(), game),
                "the size of its carried emails is not what they add up to");
}

Serial check_game(const Store& store, const std::optional<Secrets>& secrets, const GameId& game) {
  const State stored = store.state(game).value_or(State());
  auto charter = store.charter(game);
  expect_stored(charter.has_value(), "its charter is missing");
  const Terms terms(std::move(*charter));
  expect_stored(terms.id() == game, "its charter is another game's");
  State state = State::initial(terms);
  while (state.serial() < stored.serial()) {
    within(fmt::format("from event #{}", state.serial() + 1), [&] {
      const std::vector<Kept> page = store.records(game, state.serial() + 1, stored.serial());
      expect_stored(!page.empty(), "the journal is missing");
      for (const Kept& kept : page) {
        state = within(fmt::format("event #{}", state.serial() + 1),
                       [&] { return checked_step(store, terms, state, kept.record); });
      }
    });
  }
  expect_stored(state.bytes() == stored.bytes(), "its stored state is not what its journal gives");
  // A game can be here in part, while it is on its way from another server.
  const bool hosted = secrets && server_of(terms, state).key == secrets->signing.public_key();
  for (const Seat seat : Situation(terms, state).table().seats()) {
    const Member& member = state.member(seat);
    expect_stored(!hosted || !member.keys ||
                      member.server_hash ==
                          commitment(dice_value(secrets->dice, game, seat, member.throws + 1)),
                  "the dice secret in server.key is not the one that it was played with");
  }
  static_cast<void>(store.vault(game));
  check_parcels(store, game);
  return state.serial();
}

}  // namespace

Checked check_store(const Store& store, const std::optional<Secrets>& secrets) {
  Checked checked;
  store.database().read([&](SqlConnection& connection) { checked.faults = connection.damage(); });
  for (const GameRow& game : store.games()) {
    ++checked.games;
    try {
      checked.events += check_game(store, secrets, game.id);
    } catch (const Error& error) {
      if (error.fault() == Fault::temporary || error.code() == newer_format) {
        throw;
      }
      // It may have been archived or deleted meanwhile.
      if (store.game(game.id)) {
        checked.faults.push_back(fmt::format("game {}: {}", game.id.digest.brief(), error.what()));
      }
    }
  }
  return checked;
}

}  // namespace mwif::server
