#include "emwif_daemon/mailer/courier.h"

#include <fmt/core.h>

#include <set>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/mail/caption.h"
#include "common/mail/refusals.h"
#include "common/platform/system.h"
#include "emwif_daemon/mailer/dice_email.h"
#include "emwif_daemon/mailer/letters.h"
#include "emwif_daemon/mailer/schedule.h"
#include "emwif_daemon/store/bans.h"
#include "emwif_daemon/store/parcels.h"

namespace mwif::server {
namespace {

/// A player loses their mail only on the server's word that their address is at fault, which some
/// servers give only after the message. But a stranger who is `being_asked` is not asked for ever.
bool blames_address(const Error& refusal, bool being_asked) {
  return refusal.code() != "mail-sender" &&
         (being_asked || mail::blame_in(refusal.what()) == mail::Blame::recipient);
}

/// Each try at one email has the same, also after a crash, so that a mailbox can drop a double.
/// `spelling` is a keyed hash of the address.
std::string message_id_of(const mail::Message& message, const std::string& name,
                          const std::string& spelling) {
  constexpr std::size_t digits = 32;
  return hmac_sha256(spelling, name + "\n" + message.subject + "\n" + message.text)
      .text()
      .substr(0, digits);
}

std::string file_name_of(const Mailing& mailing) {
  std::string kind = mailing.notices.empty() ? "-reminder" : "";
  if (mailing.parcel != 0) {
    kind = fmt::format("-parcel-{}", mailing.parcel);
  }
  return fmt::format("{}-{:06}{}{}-{}.eml", mailing.game.digest.brief(), mailing.serial, kind,
                     mailing.replaced ? "-former" : "", mailing.seat.text());
}

/// A mail server's words can hold the address, in any case.
Error without_address(const Error& error, const std::string& address) {
  constexpr std::string_view stand_in = "(address)";
  std::string text = error.what();
  for (std::size_t at = lower(text).find(lower(address)); at != std::string::npos;
       at = lower(text).find(lower(address), at)) {
    text.replace(at, address.size(), stand_in);
  }
  return {error.fault(), error.code(), text, error.hint()};
}

}  // namespace

std::optional<DiceEmail> Courier::pass_on(const Mailing& mailing, const State& state) const {
  const Database& database = store_->database();
  const std::optional<StoredParcel> parcel =
      parcels::numbered(database, mailing.game, mailing.parcel);
  const Member& reader = state.member(mailing.seat);
  if (!parcel || parcel->dropped || reader.removed != 0 ||
      reader.since > parcel->waybill.document.written) {
    return std::nullopt;
  }
  const wire::Waybill& waybill = parcel->waybill.document;
  Bytes payload;
  if (std::cmp_less_equal(waybill.size,
                          static_cast<std::size_t>(route_.attach_megabytes) * limits::mib)) {
    for (std::size_t place = 0; place < waybill.pieces.size(); ++place) {
      payload += parcels::piece(database, mailing.game, parcel->id, place).value_or("");
    }
  }
  // It can have been dropped between two pieces.
  if (std::ssize(payload) != waybill.size) {
    payload.clear();
  }
  const Terms terms(store_->charter(mailing.game).value());
  return DiceEmail{parcel_email({terms, state}, waybill, mailing.seat, !payload.empty()),
                   std::move(payload)};
}

std::optional<DiceEmail> Courier::compose(const Mailing& mailing, const State& state) const {
  if (mailing.parcel != 0) {
    return pass_on(mailing, state);
  }
  if (mailing.notices.empty()) {
    const Terms terms(store_->charter(mailing.game).value());
    return state.serial() == mailing.serial
               ? std::optional(
                     DiceEmail{reminder_email(Situation(terms, state), route_.url, now()), {}})
               : std::nullopt;
  }
  std::set<Serial> serials;
  for (const Notice& notice : mailing.notices) {
    serials.insert(notice.events.begin(), notice.events.end());
  }
  std::vector<Event> events;
  std::ranges::transform(serials, std::back_inserter(events),
                         [&](Serial serial) { return store_->record(mailing.game, serial).event; });
  return dice_email(mailing.notices, std::move(events), secrets_->signing);
}

Attempt Courier::deliver(const Mailing& mailing) {
  const Database& database = store_->database();
  const std::optional<State> state = store_->state(mailing.game);
  if (!state || bans::has(database, mailing.game.text())) {
    return {true, {}};
  }
  const Member& holder = state->member(mailing.seat);
  const Predecessor player =
      mailing.replaced.value_or(Predecessor{mailing.seat, holder.name, holder.email});
  const std::string mailbox = secrets_->address_tag(player.email);
  const Consent consent = addresses::enrol(database, mailbox);
  const std::string spelling = secrets_->spelling_tag(player.email);
  const Consent history = addresses::enrol_spelling(database, spelling, mailbox);
  const bool must_ask = route_.confirms && consent.wish == Wish::unknown;
  if (consent.wish == Wish::no || (must_ask && consent.asked) || is_shunned(history, now()) ||
      bans::has(database, mailbox)) {
    return {true, {}};
  }
  std::optional<DiceEmail> email =
      must_ask ? DiceEmail{confirmation_email(route_.from.name, route_.url, mailbox), {}}
               : compose(mailing, *state);
  if (!email) {
    return {true, {}};
  }
  email->message.to = {{must_ask ? "" : player.name, player.email}};
  add_unsubscribe(email->message, route_.url, mailbox);
  if (!email->attachment.empty()) {
    mail::add_caption(email->message, email->attachment, secrets_->signing);
  }
  email->message.id = message_id_of(email->message, file_name_of(mailing), spelling);
  std::optional<Error> refusal;
  try {
    refusal = carrier_.carry(std::move(email->message), email->attachment, file_name_of(mailing));
  } catch (const Error& error) {
    throw without_address(error, player.email);
  }
  // A crash here sends the same again. Otherwise the one question is not repeated on a doubt.
  if (must_ask && (!refusal || carrier_.may_have_sent())) {
    addresses::note_asked(database, mailbox);
  }
  if (!refusal && history.refusals > 0) {
    addresses::clear_refusals(database, spelling);
  }
  if (refusal && (!may_pass(*refusal) || is_hopeless(mailing, now())) &&
      blames_address(*refusal, must_ask)) {
    addresses::note_refusal(database, spelling, now());
  }
  return {false, refusal ? std::optional(without_address(*refusal, player.email)) : std::nullopt};
}

}  // namespace mwif::server
