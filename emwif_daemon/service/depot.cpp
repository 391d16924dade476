#include "emwif_daemon/service/depot.h"

#include <fmt/format.h>

#include <utility>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/crypto/age.h"
#include "common/platform/system.h"

namespace mwif::server {
namespace {

/// What a player can still hand in once they have lost their seat.
constexpr int most_last_words = 20;

std::int64_t in_bytes(int megabytes) { return megabytes * static_cast<std::int64_t>(limits::mib); }

/// The key of the seat's holder, or of a former one, that has signed the document.
template <class Document>
PublicKey holder_behind(const State& state, Seat seat, const Signed<Document>& document) {
  const Member& member = state.member_or_nobody(seat);
  if (member.keys && document.is_by(member.keys->signing)) {
    return member.keys->signing;
  }
  for (const FormerHolder& former : member.former) {
    if (document.is_by(former.keys.signing)) {
      return former.keys.signing;
    }
  }
  reject("bad-signature", "only those who are in a game can hand in or collect its emails");
}

bool belongs_to(const wire::Waybill& waybill, const Event& event) {
  if (waybill.kind == LetterKind::turn) {
    return event.kind() == Kind::done && event.body().packet;
  }
  return waybill.kind != LetterKind::question ||
         std::ranges::any_of(event.outcome().answers, &Answer::live);
}

/// The sender can collect it too, for a folder that is lost.
std::vector<Addressee> addressees_of(const State& state, const wire::Waybill& waybill,
                                     const PublicKey& sender) {
  std::vector<Addressee> all = {{waybill.from, sender, false}};
  for (const Seat seat : waybill.to) {
    if (const Member& member = state.member(seat);
        member.keys && member.removed == 0 && member.since <= waybill.written) {
      all.push_back({seat, member.keys->signing, state.role_of(seat) == Role::active});
    }
  }
  return all;
}

}  // namespace

Depot::Depot(const Store& store, Service& service, SigningKey key, DeliveryLimits limits,
             std::function<void()> on_mail)
    : store_(&store),
      service_(&service),
      key_(std::move(key)),
      limits_(limits),
      on_mail_(std::move(on_mail)) {}

PublicKey Depot::admit(const Situation& now, const Signed<wire::Waybill>& signed_waybill) const {
  const wire::Waybill& waybill = signed_waybill.document;
  const PublicKey sender = holder_behind(now.state(), waybill.from, signed_waybill);
  waybill.check_shape();
  if (!now.terms().charter().server_delivery) {
    refuse(wire::no_delivery, "this game's players send their own emails");
  }
  if (now.server().key != key_.public_key()) {
    try_later("elsewhere", "this game is played on another dice server");
  }
  if (waybill.written > now.state().serial()) {
    try_later(wire::healing,
              "the dice server lacks the events that this email tells of. `mwif-pbem fetch` gives "
              "them back");
  }
  const Event event = store_->record(waybill.game, waybill.event).event;
  if (event.seat() != waybill.from || event.receipt.document.player_key != sender ||
      !belongs_to(waybill, event)) {
    reject("not-own", "this email belongs to no event of its sender's");
  }
  const Member& member = now.state().member(waybill.from);
  if (member.is_spectator()) {
    reject("not-player", "only a game's players can hand in an email");
  }
  if (member.removed != 0 || member.keys.value().signing != sender) {
    check_former_holder(now, waybill, sender);
  }
  // Its docket would later seem to prove that the server keeps it from them.
  if (std::ranges::any_of(waybill.to, [&](Seat seat) { return !now.state().member(seat).keys; })) {
    refuse("malformed", "this email is addressed to a seat that nobody has taken");
  }
  return sender;
}

void Depot::check_former_holder(const Situation& now, const wire::Waybill& waybill,
                                const PublicKey& sender) const {
  const Member& member = now.state().member(waybill.from);
  const auto former = std::ranges::find(member.former, sender,
                                        [](const FormerHolder& each) { return each.keys.signing; });
  const Time left =
      store_->record(waybill.game, former == member.former.end() ? member.removed : former->until)
          .event.receipt.document.time;
  if (waybill.kind == LetterKind::message ||
      parcels::sent_since(store_->database(), waybill.game, sender, left) >= most_last_words) {
    reject("not-player",
           fmt::format("whoever has left a game can hand in no message, and only {} more emails",
                       most_last_words));
  }
}

void Depot::refuse_full_game(const Situation& now, const std::string& more) const {
  Strings late;
  for (const Seat seat : parcels::laggards(store_->database(), now.terms().id())) {
    late.push_back(now.state().member(seat).name);
  }
  refuse("server-limit",
         fmt::format("this server holds at most {} MiB of a game's emails{}",
                     limits_.game_megabytes, more) +
             (late.empty() ? ""
                           : fmt::format(". There is room again once {} {} run `mwif-pbem fetch`",
                                         in_words(late), late.size() == 1 ? "has" : "have")));
}

void Depot::check_fits(const Situation& now, const wire::Waybill& waybill) const {
  const Database& database = store_->database();
  // Talk must never keep a move out.
  const bool talk = waybill.kind == LetterKind::message;
  if (const int allowed = limits::parcels_a_game / (talk ? 2 : 1);
      parcels::count(database, waybill.game) >= allowed) {
    refuse("server-limit",
           fmt::format("this server has carried {} emails for this game, and carries no more{}",
                       allowed, talk ? " messages" : ""));
  }
  const std::int64_t room =
      (in_bytes(limits_.game_megabytes) / (talk ? 2 : 1)) - waybill.size - parcels::row_bytes;
  if (parcels::bytes_held(database, waybill.game) > room &&
      parcels::bytes_owed(database, waybill.game) > room) {
    refuse_full_game(now, talk ? ", and takes messages only up to half of that" : "");
  }
}

void Depot::make_room(const Situation& now, std::int64_t bytes) const {
  const Database& database = store_->database();
  while (parcels::bytes_held(database, now.terms().id()) + bytes >
         in_bytes(limits_.game_megabytes)) {
    if (!parcels::drop_oldest(database, now.terms().id())) {
      refuse_full_game(now, "");
    }
  }
  while (parcels::bytes_held(database, {}) + bytes > in_bytes(limits_.megabytes)) {
    if (!parcels::drop_oldest(database, {})) {
      refuse("server-limit", fmt::format("this server is full: it holds at most {} MiB of emails",
                                         limits_.megabytes));
    }
  }
}

wire::HandedIn Depot::take(const wire::HandIn& hand_in, ByteView piece, const Guard& guard) {
  const wire::Waybill& waybill = hand_in.waybill.document;
  const std::shared_ptr<const Terms> terms = service_->terms_of(waybill.game);
  const State state = service_->state_of(waybill.game);
  const Situation now(*terms, state);
  const PublicKey sender = admit(now, hand_in.waybill);
  const Database& database = store_->database();
  const Digest id = hash_of(waybill);
  const std::optional<StoredParcel> known = parcels::find(database, waybill.game, id);
  if (known && known->docket) {
    return {{}, static_cast<int>(known->held), known->docket};
  }
  if (!limits_.enabled) {
    refuse(wire::no_delivery, "this server's operator has switched off the delivery of emails");
  }
  if (!piece.empty() && !waybill.has_piece(static_cast<std::size_t>(hand_in.place), piece)) {
    refuse("malformed", "this is not the piece that the waybill names");
  }
  // It is mailed on, and must not be a way to send words.
  if (!piece.empty() && hand_in.place == 0 && !age::looks_encrypted(piece)) {
    refuse("malformed", "the dice server carries only encrypted emails");
  }
  if (guard) {
    guard(*terms, state, 0, known ? Origin::retry : Origin::request);
  }
  if (!known) {
    check_fits(now, waybill);
  }
  // Room is made only for bytes that have come.
  if (const auto held = static_cast<int>(known ? known->held : 0);
      piece.empty() || hand_in.place != held) {
    return {{}, held};
  }
  const std::scoped_lock lock(admitting_);
  if (!known) {
    parcels::give_up(database, waybill.game, sender);
  }
  make_room(now, std::ssize(piece) + (known ? 0 : parcels::row_bytes));
  const wire::Docket docket{{}, waybill.game, id, waybill.written, waybill.to, mwif::now()};
  wire::HandedIn outcome = parcels::add(
      database,
      {&hand_in, id, piece, sender, addressees_of(state, waybill, sender), sign(docket, key_)});
  if (outcome.docket) {
    on_mail_();
  }
  return outcome;
}

Signed<wire::Manifest> Depot::list(const Signed<wire::ParcelQuery>& query) const {
  const wire::ParcelQuery& asked = query.document;
  const Database& database = store_->database();
  const PublicKey asker = holder_behind(service_->state_of(asked.game), asked.seat, query);
  if (std::max(asked.collected.size(), asked.sent.size()) > limits::parcels_a_query) {
    refuse("too-large", fmt::format("a query names at most {} emails", limits::parcels_a_query));
  }
  for (const Signed<wire::Collection>& each : asked.collected) {
    if (each.document.game != asked.game || each.document.seat != asked.seat ||
        !each.is_by(asker)) {
      reject("bad-signature", "a player can only say what they have collected themselves");
    }
  }
  parcels::note_collected(database, asker, asked.collected);

  wire::Manifest manifest{.game = asked.game, .query = hash_of(asked), .time = now()};
  if (asked.from > 0) {
    manifest.parcels =
        parcels::listed_for(database, asked.game, asker, asked.from, limits::parcels_a_query + 1);
    manifest.owed = parcels::first_owed(database, asked.game, asker);
    manifest.more = manifest.parcels.size() > limits::parcels_a_query;
    manifest.parcels.resize(std::min(manifest.parcels.size(), limits::parcels_a_query));
  }
  for (const Digest& id : asked.sent) {
    const std::optional<StoredParcel> parcel = parcels::find(database, asked.game, id);
    const bool own = parcel && parcel->docket && parcel->waybill.document.from == asked.seat;
    if (own) {
      std::ranges::move(parcels::collections(database, asked.game, parcel->number),
                        std::back_inserter(manifest.collections));
    }
    if (!own || parcel->dropped) {
      manifest.lacking.push_back(id);
    }
  }
  return sign(std::move(manifest), key_);
}

Bytes Depot::piece(const Signed<wire::PieceQuery>& query) const {
  const wire::PieceQuery& asked = query.document;
  const Database& database = store_->database();
  const PublicKey asker = holder_behind(service_->state_of(asked.game), asked.seat, query);
  const std::optional<StoredParcel> parcel = parcels::find(database, asked.game, asked.parcel);
  std::optional<Bytes> bytes;
  if (parcel && parcels::is_for(database, asked.game, asker, parcel->number)) {
    bytes =
        parcels::piece(database, asked.game, asked.parcel, static_cast<std::size_t>(asked.place));
  }
  if (!bytes) {
    refuse("no-parcel", "this server holds no such email for you");
  }
  return std::move(*bytes);
}

}  // namespace mwif::server
