#include "emwif_daemon/service/stamping.h"

#include "common/journal/admit.h"
#include "common/journal/consult.h"
#include "common/journal/dice.h"
#include "common/platform/system.h"
#include "emwif_daemon/service/derived.h"
#include "emwif_daemon/service/vault_keeping.h"

namespace mwif::server {
namespace {

void throw_dice(Store& store, const Digest& secret, const Situation& now, const Request& request,
                const Purpose& purpose, const std::string& title, Stamped& out) {
  const Reveal& reveal = request.body.reveal.value();
  const Digest value = dice_value(secret, request.game, request.seat, reveal.number);
  if (!now.is_sealed() && !purpose.secret) {
    out.stamp.value = value;
    return;
  }
  Result result = resolve(purpose, title, reveal.value, value);
  if (!purpose.pool.empty()) {
    out.stamp.taken = result.drawn;
    out.vault = present_vault(store, secret, request.game, now.state().serial());
    result.drawn = out.vault->draw(now.state().serial() + 1, purpose, reveal.value, value);
  }
  out.stamp.cover = out.openings.emplace_back(derived::result(secret, request, result)).cover();
}

void salt_chits(Store& store, const Digest& secret, const Situation& now, const Request& request,
                Stamped& out) {
  const Opening& salts = out.openings.emplace_back(derived::salts(secret, request));
  out.vault = present_vault(store, secret, request.game, now.state().serial());
  out.vault->enter(request.body.purpose.value(), from_json<std::vector<Digest>>(salts.value));
  out.stamp.cover = salts.cover();
}

}  // namespace

Stamped stamp(Store& store, const Digest& dice_secret, const Situation& now,
              const wire::Submission& submission, const Openings& openings,
              const std::string& title) {
  const Request& request = submission.request.document;
  Stamped out;
  out.stamp.commit = [dice_secret, game = request.game](Seat seat, std::int64_t number) {
    return commitment(dice_value(dice_secret, game, seat, number));
  };
  out.stamp.time = mwif::now();
  const auto ruling = [&store, &now, &request](const Answer& asked) {
    const Lodging& lodging = now.state().member(asked.seat).orders.value();
    const auto orders =
        store.openings(request.game, lodging.serial, lodging.serial).open<Orders>(lodging.cover);
    return ruling_of(now.terms().charter().ruleset, orders, asked, request.body.purpose.value(),
                     now.terms().charter().semantics);
  };
  out.stamp.consult = [ruling](const Answer& asked) { return ruling(asked).answer; };
  out.stamp.goes_live = [ruling](const Answer& asked) { return ruling(asked).live; };
  if (submission.opening) {
    out.openings.push_back(*submission.opening);
  }
  if (submission.key) {
    out.openings.push_back(*submission.key);
  }
  if (takes_seat(request.kind)) {
    out.stamp.next =
        out.stamp.commit(request.seat, now.state().member_or_nobody(request.seat).throws + 1);
  } else if (const auto& reveal = request.body.reveal) {
    out.stamp.next = out.stamp.commit(request.seat, reveal->number + 1);
    throw_dice(store, dice_secret, now, request, purpose_of(request, openings), title, out);
  } else if (request.kind == Kind::pool) {
    salt_chits(store, dice_secret, now, request, out);
  } else if (request.kind == Kind::consent || request.kind == Kind::move) {
    out.stamp.cover = out.openings.emplace_back(derived::seed(dice_secret, request)).cover();
  }
  return out;
}

}  // namespace mwif::server
