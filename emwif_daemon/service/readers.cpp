#include "emwif_daemon/service/readers.h"

#include "common/journal/admit.h"

namespace mwif::server {
namespace {

bool is_shared_with(const Situation& now, const Event& event, const Openings& openings, Seat seat) {
  const auto& cover = event.body().cover;
  return uses_dice(event.kind()) && (!cover || openings.has(*cover)) &&
         now.table().side_of(seat) == now.table().side_of(event.seat()) &&
         purpose_of(event.request.document, openings).secret == Audience::side;
}

std::vector<Opening> openings_for(const Situation& now, const Kept& kept, Seat seat) {
  const Event& event = kept.record.event;
  Openings held;
  held.add(kept.openings);
  std::vector<Opening> given;
  if (seat != event.seat() && !is_shared_with(now, event, held, seat)) {
    return given;
  }
  // Chits' salts and seeds are for nobody before the game's end.
  for (const auto& cover : {event.body().cover, event.body().key,
                            uses_dice(event.kind()) ? event.outcome().cover : std::nullopt}) {
    if (cover && held.has(*cover)) {
      given.push_back(held.at(*cover));
    }
  }
  return given;
}

}  // namespace

Reader reader_of(const Situation& now, const Signed<wire::Query>& query) {
  const State& state = now.state();
  const Seat seat = query.document.seat;
  const Member& member = state.member_or_nobody(seat);
  if (member.keys && query.is_by(member.keys->signing)) {
    return {seat, member.keys, member.removed != 0 ? member.removed : state.serial()};
  }
  for (const FormerHolder& former : member.former) {
    if (query.is_by(former.keys.signing)) {
      return {seat, former.keys, former.until};
    }
  }
  const Charter& charter = now.terms().charter();
  const bool stranger = query.document.stranger && now.terms().admits_strangers();
  if (stranger && charter.spectators > 0) {
    return {seat, {}, state.serial()};
  }
  const auto seat_key =
      seat.index() < charter.seats.size() ? charter.seats[seat.index()].seat_key : std::nullopt;
  if (!stranger && (!seat_key || !query.is_by(*seat_key))) {
    reject("bad-signature", "only a game's players can read its journal");
  }
  // They see who has taken the seats, and an early start, but nothing of the play.
  const std::size_t seating = std::min(now.table().names.size() + 1, charter.seats.size());
  return {seat, {}, std::min(state.serial(), static_cast<Serial>(seating))};
}

wire::Record record_for(const Situation& now, Kept kept, Seat seat,
                        const std::optional<PlayerKeys>& keys) {
  if (const auto given = openings_for(now, kept, seat); keys && !given.empty()) {
    kept.record.secrets = Blob{age::encrypt(encode(given), {keys->encryption})};
  }
  if (!keys || seat != kept.record.event.seat()) {
    kept.record.lodged.reset();
  }
  return std::move(kept.record);
}

}  // namespace mwif::server
