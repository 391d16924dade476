#include "emwif_daemon/service/service.h"

#include <fmt/core.h>

#include <numeric>

#include "common/journal/admit.h"
#include "common/journal/apply.h"
#include "common/platform/system.h"
#include "emwif_daemon/service/handback.h"
#include "emwif_daemon/service/readers.h"
#include "emwif_daemon/service/shown_rolls.h"
#include "emwif_daemon/service/vault_keeping.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/store/healing.h"

namespace mwif::server {
namespace {

[[noreturn]] void no_game(const Store& store, const GameId& game) {
  archives::check_not_away(store.database(), game);
  refuse("no-game", "this server has no game " + game.digest.brief());
}

/// What travels detached must be what the request signs for.
void check_detached(const wire::Submission& submission) {
  const Request& request = submission.request.document;
  const auto& [signed_request, charter, opening, lodged, key] = submission;
  if (request.body.key != (key ? std::optional(key->cover()) : std::nullopt)) {
    refuse("malformed", "the key does not belong to the request");
  }
  if (key) {
    static_cast<void>(from_json<age::Identity>(key->value));
  }
  if (request.body.cover != (opening ? std::optional(opening->cover()) : std::nullopt)) {
    refuse("malformed", "the opening does not belong to the request's cover");
  }
  if (request.body.lodged != (lodged ? std::optional(sha256(lodged->bytes)) : std::nullopt) ||
      (lodged && lodged->bytes.empty())) {
    refuse("malformed", "the lodged entries are not those that the request names");
  }
  if (charter.has_value() != (request.kind == Kind::register_game)) {
    refuse("malformed", "a charter comes with `register`, and with nothing else");
  }
}

/// Anyone who has seen a request can send it again, so this holds nothing that they could not read.
wire::Reply reply_with(const Situation& now, Kept kept) {
  const Seat seat = kept.record.event.seat();
  const Serial serial = kept.record.event.serial();
  kept.record.lodged.reset();
  wire::Page page{.newest = serial};
  page.records.push_back(
      record_for(now, std::move(kept), seat, now.state().member_or_nobody(seat).keys));
  return {wire::ok, encode(page)};
}

/// The event that has answered the same throw, under another request.
std::optional<Serial> first_result(const Situation& now, const Request& request,
                                   const Openings& openings) {
  if (!is_throw(request.kind) || request.kind == Kind::pool ||
      request.phase != now.state().phase.id) {
    return std::nullopt;
  }
  return earlier_result(now.table(), ledger_of(now, request.seat, openings), request.seat,
                        purpose_of(request, openings));
}

std::shared_ptr<const Terms> terms_in(const Signed<Charter>& charter, const GameId& game) {
  auto terms = std::make_shared<const Terms>(charter);
  if (terms->id() != game) {
    refuse("wrong-game", "the request is not for the charter that comes with it");
  }
  return terms;
}

/// A new key at the same address gets the email in any case.
std::optional<Predecessor> replaced_by(const State& before, const State& after) {
  for (std::size_t index = 0; index < std::min(before.roster.size(), after.roster.size());
       ++index) {
    if (const Member& old = before.roster[index];
        after.roster[index].since == after.serial() && old.email != after.roster[index].email) {
      return Predecessor{Seat(index), old.name, old.email};
    }
  }
  return std::nullopt;
}

std::optional<Notice> notice_for(const Situation& before, const Event& event,
                                 const Transition& transition) {
  std::vector<Serial> events;
  if (before.state().status == Status::awaiting && transition.state.status == Status::playing) {
    events.resize(static_cast<std::size_t>(event.serial()));
    std::iota(events.begin(), events.end(), 1);
  }
  for (const Sealed& sealed : before.state().phase.sealed) {
    // An email of this server's holds none of another's receipts.
    if (is_throw(sealed.kind) && sealed.serial > before.state().moved &&
        contains(transition.unsealed, sealed.serial)) {
      events.push_back(sealed.serial);
    }
  }
  if (events.empty() && !is_throw(event.kind()) && transition.told.empty()) {
    return std::nullopt;
  }
  if (!contains(events, event.serial())) {
    events.push_back(event.serial());
  }
  return Notice{{},
                before.terms().id(),
                before.terms().charter().name,
                std::move(events),
                before.moment() + ", " + before.phase().title(),
                Situation(before.terms(), transition.state).who_is_due(),
                transition.told,
                replaced_by(before.state(), transition.state)};
}

}  // namespace

Service::Service(Store& store, Secrets secrets, std::function<void()> on_notice)
    : store_(&store), secrets_(std::move(secrets)), on_notice_(std::move(on_notice)) {}

std::shared_ptr<const Terms> Service::terms_of(const GameId& game) {
  if (auto terms = cache_.terms(game)) {
    return terms;
  }
  if (!store_->game(game)) {
    no_game(*store_, game);
  }
  // To parse a charter takes twenty times its size in memory, and many can be wanted at once.
  const std::scoped_lock lock(parsing_);
  if (auto terms = cache_.terms(game)) {
    return terms;
  }
  auto charter = store_->charter(game);
  if (!charter) {
    no_game(*store_, game);
  }
  return cache_.keep(std::move(*charter));
}

Stance Service::stance_for(const Terms& terms, const wire::Submission& submission) const {
  std::optional<Footing> footing = store_->footing(terms.id());
  if (!footing && !submission.charter) {
    no_game(*store_, terms.id());
  }
  State state = footing ? State::from_bytes(footing->state) : State::initial(terms);
  return {std::move(footing).value_or(Footing()), std::move(state)};
}

State Service::state_of(const GameId& game) const {
  std::optional<State> state = store_->state(game);
  if (!state) {
    no_game(*store_, game);
  }
  return std::move(*state);
}

std::shared_ptr<const Terms> Service::terms_for(const wire::Submission& submission) {
  const GameId& game = submission.request.document.game;
  if (!submission.charter) {
    return terms_of(game);
  }
  auto terms = terms_in(*submission.charter, game);
  if (terms->charter().server.key != key()) {
    refuse("wrong-server", "the charter pins another server's key");
  }
  archives::check_not_away(store_->database(), game);
  return terms;
}

wire::Reply Service::submit(const wire::Submission& submission, const Guard& guard) {
  const Request& request = submission.request.document;
  check_detached(submission);
  const std::shared_ptr<const Terms> terms = terms_for(submission);
  // Nothing is locked. Whoever loses a race for a serial comes round again, and its receipt is
  // dropped unseen. So a stance from memory can do no harm, as long as nothing is refused on it.
  Origin origin = Origin::request;
  if (const std::shared_ptr<const Stance> recalled = cache_.stance(request.game)) {
    const Situation now(*terms, recalled->state);
    if (std::optional<Made> made = presume(now, recalled->footing, submission, guard)) {
      if (auto reply = commit(now, recalled->footing, std::move(*made))) {
        return std::move(*reply);
      }
      origin = Origin::retry;
    }
  }
  while (true) {
    const auto [footing, state] = stance_for(*terms, submission);
    const Situation now(*terms, state);
    if (!submission.request.is_by(signer_of(state, request))) {
      reject("bad-signature", "the request does not bear its seat's signature");
    }
    const Openings openings = openings_with(state, submission);
    std::optional<Made> made;
    try {
      std::optional<Serial> serial = store_->answer_to(request.game, hash_of(request));
      serial = serial ? serial : first_result(now, request, openings);
      if (serial) {
        return reply_with(now, store_->kept(request.game, *serial));
      }
      check_ready(now, request, footing);
      made = answer(now, submission, openings);
    } catch (const Error& error) {
      return refusal(now, request, error);
    }
    if (guard) {
      guard(*terms, state, footing.bytes, std::exchange(origin, Origin::retry));
    }
    if (auto reply = commit(now, footing, std::move(*made))) {
      return std::move(*reply);
    }
  }
}

Openings Service::openings_with(const State& state, const wire::Submission& submission) const {
  const std::vector<Sealed>& sealed = state.phase.sealed;
  Openings openings = sealed.empty() ? Openings()
                                     : store_->openings(submission.request.document.game,
                                                        sealed.front().serial, state.serial());
  if (submission.opening) {
    openings.add(*submission.opening);
  }
  return openings;
}

std::optional<Service::Made> Service::presume(const Situation& now, const Footing& footing,
                                              const wire::Submission& submission,
                                              const Guard& guard) const {
  const Request& request = submission.request.document;
  try {
    if (!submission.request.is_by(signer_of(now.state(), request))) {
      return std::nullopt;
    }
    check_ready(now, request, footing);
    // The rules refuse a request, or a throw, that has been answered before.
    Made made = answer(now, submission, openings_with(now.state(), submission));
    if (guard) {
      guard(now.terms(), now.state(), footing.bytes, Origin::request);
    }
    return made;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<wire::Reply> Service::commit(const Situation& now, const Footing& footing,
                                           Made made) {
  std::optional<Footing> next =
      store_->append({&now.terms(), &made.kept.record, &made.state, made.kept.openings, made.vault,
                      made.notice, made.rolls, true, &footing});
  if (!next) {
    return std::nullopt;
  }
  cache_.keep(now.terms().id(), {std::move(*next), std::move(made.state)});
  if (made.notice) {
    on_notice_();
  }
  return reply_with(now, std::move(made.kept));
}

void Service::check_ready(const Situation& now, const Request& request,
                          const Footing& footing) const {
  if (receipt_signer(now.terms(), now.state(), request) != key()) {
    try_later("elsewhere", "this game is played on another dice server");
  }
  // Every vote for a move has said which receipts its player holds.
  if (!footing.waits || request.kind == Kind::move) {
    return;
  }
  if (const Strings unheard = healing::unheard_sides(store_->database(), request.game, mwif::now());
      !unheard.empty()) {
    try_later(wire::healing, wire::waiting_for(unheard));
  }
}

void Service::wait_for_openings(const Situation& now) const {
  Seats debtors;
  for (const auto& [seat, first] : healing::debts(store_->database(), now.terms().id())) {
    debtors.push_back(seat);
  }
  try_later(wire::healing,
            debtors.empty()
                ? "this needs a secret that nobody has given back to the dice server. A rewind to "
                  "before it, or a move to another server, lets the game go on"
                : fmt::format("this needs secrets that the dice server gets back once {} {} run "
                              "`mwif-pbem fetch`. If that cannot be, rewind or move the game",
                              in_words(now.table().names_of(debtors)),
                              debtors.size() == 1 ? "has" : "have"));
}

Service::Made Service::answer(const Situation& now, const wire::Submission& submission,
                              const Openings& openings) const {
  const Request& request = submission.request.document;
  const Admitted admitted = admit(now, request, openings);
  if (request.seen && request.seen != now.state().head &&
      request.seen != store_->record(request.game, request.seen->serial).event.mark()) {
    refuse("fork", "the request has seen another receipt #" + std::to_string(request.seen->serial) +
                       " than this journal holds");
  }

  Stamped stamped = stamp(*store_, secrets_.dice, now, submission, openings, admitted.title());
  Transition transition = apply(admitted, stamped.stamp, openings);
  Event event{submission.request, sign(transition.receipt, secrets_.signing), transition.openings};
  if (is_change(request.kind) && !restocks(event)) {
    stamped.openings.clear();
  }
  std::optional<KeptVault> vault;
  if (stamped.vault) {
    vault = {.vault = std::move(*stamped.vault)};
  } else if (restocks(event)) {
    vault = vault_behind(*store_, event, transition.state);
  }
  std::optional<Notice> notice = notice_for(now, event, transition);
  std::vector<ShownRoll> rolls = shown_rolls(*store_, now, event, transition);
  return {{{std::move(event), submission.lodged}, std::move(stamped.openings)},
          std::move(transition.state),
          std::move(vault),
          std::move(notice),
          std::move(rolls)};
}

wire::Reply Service::refusal(const Situation& now, const Request& request,
                             const Error& error) const {
  if (error.code() == "storage" || error.fault() == Fault::temporary) {
    throw Error(error);
  }
  if (error.code() == "no-opening") {
    wait_for_openings(now);
  }
  const wire::Refusal refusal{{},           request.game, hash_of(request), now.state().head,
                              error.code(), error.what()};
  return {wire::refused, encode(sign(refusal, secrets_.signing))};
}

wire::Page Service::read(const Signed<wire::Query>& query) {
  const wire::Query& asked = query.document;
  const std::shared_ptr<const Terms> terms = terms_of(asked.game);
  const State state = state_of(asked.game);
  const Situation now(*terms, state);
  const Reader reader = reader_of(now, query);
  wire::Page page{.newest = reader.last};
  for (Kept& kept : store_->records(asked.game, asked.from, reader.last)) {
    page.records.push_back(record_for(now, std::move(kept), reader.seat, reader.keys));
  }
  if (!reader.keys || reader.keys != state.member(asked.seat).keys) {
    return page;
  }
  const Database& database = store_->database();
  std::map<Seat, Serial> debts = healing::debts(database, asked.game);
  page.debtors = static_cast<int>(debts.size());
  page.owed = debts[asked.seat];
  page.unheard = healing::unheard_sides(database, asked.game, mwif::now());
  if (const std::string& side = now.table().side_of(asked.seat);
      contains(page.unheard, side) && asked.seen && asked.seen->serial <= state.serial() &&
      store_->record(asked.game, asked.seen->serial).event.mark() == asked.seen) {
    healing::note_report(database, asked.game, side);
    std::erase(page.unheard, side);
  }
  return page;
}

Signed<Charter> Service::charter(const Signed<wire::Query>& query) {
  const std::shared_ptr<const Terms> terms = terms_of(query.document.game);
  static_cast<void>(reader_of({*terms, state_of(terms->id())}, query));
  return terms->signed_charter();
}

wire::Page Service::heal(const wire::Handback& handback, const Guard& guard) {
  archives::check_not_away(store_->database(), handback.game);
  const std::shared_ptr<const Terms> terms =
      handback.charter ? terms_in(*handback.charter, handback.game) : terms_of(handback.game);
  return {.newest = take_back(*store_, secrets_, *terms, handback, guard)};
}

wire::Release Service::release(const Signed<wire::Query>& query) {
  const wire::Query& asked = query.document;

  const State state = state_of(asked.game);
  if (const Member& member = state.member(asked.seat); member.is_spectator() ||
                                                       member.removed != 0 || !member.keys ||
                                                       !query.is_by(member.keys->signing)) {
    reject("bad-signature", "only a game's players can read its secrets");
  }
  if (state.status != Status::finished) {
    reject("not-over", "a game's secrets are released once it is over");
  }
  if (!asked.uncovers) {
    reject("bad-signature", "this query was not signed to ask for the secrets");
  }
  return store_->release(asked.game, asked.from);
}

}  // namespace mwif::server
