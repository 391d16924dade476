#include "emwif_daemon/service/handback.h"

#include <fmt/core.h>

#include "common/journal/apply.h"
#include "common/platform/system.h"
#include "common/rules/orders_check.h"
#include "emwif_daemon/monitor/log.h"
#include "emwif_daemon/service/derived.h"
#include "emwif_daemon/service/shown_rolls.h"
#include "emwif_daemon/service/vault_keeping.h"
#include "emwif_daemon/store/healing.h"

namespace mwif::server {
namespace {

class Healer {
 public:
  Healer(Store& store, const Secrets& secrets, const Terms& terms, const Guard& guard)
      : store_(&store), secrets_(&secrets), terms_(&terms), guard_(&guard), state_(stored()) {}

  [[nodiscard]] Serial newest() const { return state_.serial(); }

  void take(const Event& event) {
    while (event.serial() > state_.serial()) {
      if (append(event)) {
        return;
      }
      state_ = stored();
    }
    if (store_->record(game(), event.serial()).event.mark() != event.mark()) {
      refuse("fork", fmt::format("this server holds another event #{}", event.serial()));
    }
  }

  void take(const std::vector<wire::Deposit>& deposits) {
    std::vector<wire::Deposit> wanted;
    for (const wire::Deposit& deposit : deposits) {
      if (wire::Deposit lacked = lacked_of(deposit); lacked.lodged || !lacked.openings.empty()) {
        wanted.push_back(std::move(lacked));
      }
    }
    if (!wanted.empty()) {
      ask_guard();
      store_->deposit(game(), wanted);
    }
  }

  void settle(const Signed<wire::Query>& query) {
    const wire::Query& said = query.document;
    const auto& keys = state_.member(said.seat).keys;
    if (said.game != game() || !keys || !query.is_by(keys->signing)) {
      reject("bad-signature", "only a seat's holder can say that they have handed back all");
    }
    if (!healing::debts(store_->database(), game()).contains(said.seat)) {
      return;
    }
    try {
      // This finds the faces of chits whose holders are gone, while the old salts are still there.
      static_cast<void>(present_vault(*store_, secrets_->dice, game(), state_.serial()));
    } catch (const Error& error) {
      if (error.code() == "storage") {
        throw;
      }
    }
    healing::settle(store_->database(), game(), said.seat, said.from);
  }

 private:
  [[nodiscard]] const GameId& game() const { return terms_->id(); }

  [[nodiscard]] State stored() const {
    std::optional<State> state = store_->state(game());
    return state ? std::move(*state) : State::initial(*terms_);
  }

  void ask_guard() const {
    if (*guard_) {
      (*guard_)(*terms_, state_, store_->game(game()).value_or(GameRow()).bytes, Origin::handback);
    }
  }

  [[nodiscard]] std::vector<Opening> own_openings(const Event& event) const {
    if (event.kind() != Kind::pool && !restocks(event)) {
      return {};
    }
    const Opening opening =
        (restocks(event) ? derived::seed : derived::salts)(secrets_->dice, event.request.document);
    return opening.cover() == event.outcome().cover ? std::vector{opening} : std::vector<Opening>();
  }

  /// The last `done` of a sealed phase has made the earlier events' openings public.
  void take_opened(const Event& event) {
    Openings opened;
    opened.add(event.openings);
    std::vector<wire::Deposit> deposits;
    for (const Sealed& sealed : state_.phase.sealed) {
      for (const Digest& cover : {sealed.cover, sealed.result_cover.value_or(Digest())}) {
        if (opened.has(cover)) {
          deposits.push_back({sealed.serial, {}, {opened.at(cover)}});
        }
      }
    }
    take(deposits);
  }

  /// One player and a server of their own can make any event that rests on a notice. That must not
  /// take a game away from here, or open the secrets that are kept here.
  void check_notice(const Event& event, const PublicKey& signer) const {
    const PublicKey& own_key = secrets_->signing.public_key();
    if (event.receipt.document.time > days_after(now(), 1)) {
      reject("false-clock",
             fmt::format("event #{} counts a notice as passed that has not", event.serial()));
    }
    if (signer != own_key && server_of(*terms_, state_).key == own_key) {
      reject("no-consent",
             fmt::format("event #{} moved the game from this server without a side's consent",
                         event.serial()));
    }
  }

  /// False where another event has taken its serial meanwhile.
  bool append(const Event& event) {
    const PublicKey& own_key = secrets_->signing.public_key();
    const PublicKey signer = receipt_signer(*terms_, state_, event.request.document);
    Transition transition = apply(*terms_, state_, CheckedEvent::check(event, signer));
    if (transition.by_notice) {
      check_notice(event, signer);
    }
    ask_guard();
    take_opened(event);
    std::vector<Opening> openings = own_openings(event);
    std::ranges::copy_if(event.openings, std::back_inserter(openings),
                         [&](const Opening& each) { return each.cover() == event.body().cover; });
    const wire::Record record{.event = event, .handed = true};

    if (!store_->append({.terms = terms_,
                         .record = &record,
                         .state = &transition.state,

                         .openings = std::move(openings),
                         .vault = vault_behind(*store_, event, transition.state),
                         .rolls = shown_rolls(*store_, {*terms_, state_}, event, transition),
                         .hosted = signer == own_key})) {
      return false;
    }
    if (signer == own_key && !std::exchange(warned_, true)) {
      log_line(
          fmt::format("warning: a player holds the receipt #{} of game {}, which this store "
                      "lacked. It is an old copy, and is being healed",
                      event.serial(), game().digest.brief()));
    }
    state_ = std::move(transition.state);
    return true;
  }

  [[nodiscard]] wire::Deposit lacked_of(const wire::Deposit& offered) const {
    const Kept kept = store_->kept(game(), offered.serial);
    const Event& event = kept.record.event;
    const Body& body = event.body();
    wire::Deposit lacked{offered.serial};
    if (offered.lodged && !kept.record.lodged && sha256(offered.lodged->bytes) == body.lodged) {
      lacked.lodged = offered.lodged;
    }
    Openings held;
    held.add(kept.openings);
    for (const Opening& opening : offered.openings) {
      const Digest cover = opening.cover();
      if (held.has(cover) ||
          (cover != body.cover && cover != body.key && cover != event.outcome().cover)) {
        continue;
      }
      held.add(lacked.openings.emplace_back(opening));
      // The server that receipted them may be anybody's.
      if (event.kind() == Kind::orders) {
        check_orders(terms_->charter().ruleset, held.open<Orders>(cover));
      }
    }
    return lacked;
  }

  Store* store_;
  const Secrets* secrets_;
  const Terms* terms_;
  const Guard* guard_;
  State state_;
  bool warned_ = false;
};

}  // namespace

Serial take_back(Store& store, const Secrets& secrets, const Terms& terms,
                 const wire::Handback& handback, const Guard& guard) {
  if (handback.events.empty() && !handback.settled && handback.deposits.empty()) {
    refuse("malformed", "it hands nothing back");
  }
  if (std::max(handback.events.size(), handback.deposits.size()) > wire::most_handed_back) {
    refuse("too-large",
           fmt::format("at most {} events are handed back at once", wire::most_handed_back));
  }
  Healer healer(store, secrets, terms, guard);
  for (const Event& event : handback.events) {
    healer.take(event);
  }
  healer.take(handback.deposits);
  if (handback.settled) {
    healer.settle(*handback.settled);
  }
  return healer.newest();
}

}  // namespace mwif::server
