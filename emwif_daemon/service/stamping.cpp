#include "emwif_daemon/service/stamping.h"

#include "common/journal/admit.h"
#include "common/journal/consult.h"
#include "common/journal/dice.h"
#include "common/platform/system.h"

namespace mwif::server {
namespace {

void throw_dice(const Store& store, const Digest& value, const Situation& now,
                const Request& request, const Purpose& purpose, const std::string& title,
                Stamped& out) {
  if (!now.is_sealed() && !purpose.secret) {
    out.stamp.value = value;
    return;
  }
  const Digest& player_value = request.body.reveal.value().value;
  Result result = resolve(purpose, title, player_value, value);
  if (!purpose.pool.empty()) {
    out.vault = store.vault(request.game);
    result.drawn = out.vault->draw(now.state().serial() + 1, purpose, player_value, value);
  }
  out.stamp.cover = out.shared.emplace_back(Opening::of(to_json(result))).cover();
  out.readers = now.audience(request.seat, purpose.secret.value_or(Audience::me));
}

void salt_chits(const Store& store, const Request& request, Stamped& out) {
  const Purpose& change = request.body.purpose.value();
  std::vector<Digest> salts(change.from.size());
  std::ranges::generate(salts, random_secret);
  out.vault = store.vault(request.game);
  out.vault->enter(change, salts);
  out.stamp.cover = out.kept.emplace_back(Opening::of(to_json(salts))).cover();
}

}  // namespace

Stamped stamp(const Store& store, const Digest& dice_secret, const Situation& now,
              const wire::Submission& submission, const Openings& openings,
              const std::string& title) {
  const Request& request = submission.request.document;
  const auto value = [&](std::int64_t number) {
    return dice_value(dice_secret, request.game, request.seat, number);
  };
  Stamped out;
  out.readers = {request.seat};
  out.stamp.time = mwif::now();
  out.stamp.consult = [&store, &now, &request](const Answer& asked) {
    const Lodging& lodging = now.state().member(asked.seat).orders.value();
    const auto orders =
        store.openings(request.game, lodging.serial, lodging.serial).open<Orders>(lodging.cover);
    return ruling_of(now.terms().charter().ruleset, orders, asked, request.body.purpose.value())
        .answer;
  };
  if (submission.opening) {
    out.shared.push_back(*submission.opening);
  }
  if (submission.key) {
    out.kept.push_back(*submission.key);
  }
  if (takes_seat(request.kind)) {
    out.stamp.next = commitment(value(1));
  } else if (const auto& reveal = request.body.reveal) {
    out.stamp.next = commitment(value(reveal->number + 1));
    throw_dice(store, value(reveal->number), now, request, purpose_of(request, openings), title,
               out);
  } else if (request.kind == Kind::pool) {
    salt_chits(store, request, out);
  }
  out.kept.insert(out.kept.end(), out.shared.begin(), out.shared.end());
  return out;
}

}  // namespace mwif::server
