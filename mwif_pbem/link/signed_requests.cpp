#include "mwif_pbem/link/signed_requests.h"

#include <numeric>

#include "common/base/limits.h"
#include "common/journal/admit.h"
#include "common/journal/dice.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/secret_keys.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/link/server_queries.h"

namespace mwif::requests {
namespace {

Digest value_for(const Folder& folder, std::int64_t number) {
  return dice_value(folder.identity().secret(), folder.terms().id(), folder.seat(), number);
}

wire::Submission signed_and_admitted(const Folder& folder, Kind kind, Body body,
                                     wire::Submission submission = {}) {
  const State& state = folder.state();
  changes::check_may_request(folder);
  if (kind != Kind::move && motion::has_consented(folder)) {
    try_later("moving",
              "you have consented to move the game to another dice server, so you make no more "
              "requests of this one",
              prose("{} shows whose consent is awaited.", Act::status));
  }
  Request request{.game = folder.terms().id(),
                  .seat = folder.seat(),
                  .kind = kind,
                  .seen = state.head,
                  .body = std::move(body)};
  if (is_play(kind)) {
    request.phase = state.phase.id;
    request.body.log = state.log_for(folder.seat());
  }
  if (submission.lodged) {
    request.body.lodged = sha256(submission.lodged->bytes);
  }
  Openings openings = journal::own_openings(folder);
  if (submission.opening) {
    request.body.cover = submission.opening->cover();
    openings.add(*submission.opening);
  }
  try {
    admit(folder.now(), request, openings);
  } catch (const Error& error) {
    if (error.code() == pools_frozen) {
      try_later(error.code(), error.message(), error.advice());
    }
    throw;
  }
  submission.request = sign(std::move(request), folder.identity().signing());
  return submission;
}

}  // namespace

wire::Submission enrolment(const Folder& folder, const std::optional<SigningKey>& ticket) {
  Enrolment enrolment{
      folder.identity().keys(), commitment(value_for(folder, folder.me().throws + 1)), {}};
  if (folder.me().arriving && folder.is_seated()) {
    return signed_and_admitted(folder, Kind::join, {.enrolment = enrolment});
  }
  if (const std::string stored = folder.secret(stranger_secret); !stored.empty()) {
    const auto stranger = decode<Stranger>(stored);
    enrolment.name = stranger.name;
    enrolment.email = stranger.email;
    return signed_and_admitted(folder, stranger.watches ? Kind::watch : Kind::join,
                               {.enrolment = enrolment});
  }
  if (!ticket) {
    return signed_and_admitted(folder, Kind::register_game, {.enrolment = enrolment},
                               {.charter = folder.terms().signed_charter()});
  }
  enrolment.claim =
      sign(SeatClaim{{}, folder.terms().id(), folder.seat(), enrolment.keys}, *ticket).signature;
  return signed_and_admitted(folder, Kind::join, {.enrolment = enrolment});
}

wire::Submission take(const Folder& folder) { return signed_and_admitted(folder, Kind::take, {}); }

wire::Submission freeze(const Folder& folder) {
  return signed_and_admitted(folder, Kind::take, {.freezes = true});
}

wire::Submission orders(const Folder& folder, const Orders& rules) {
  return signed_and_admitted(folder, Kind::orders, {}, {.opening = Opening::of(to_json(rules))});
}

wire::Submission change(const Folder& folder, Kind kind, Body body) {
  return signed_and_admitted(folder, kind, std::move(body));
}

wire::Submission thrown(const Folder& folder, Kind kind, Purpose purpose, const Items& fresh) {
  const Situation now = folder.now();
  Body body;
  if (uses_dice(kind)) {
    const std::int64_t number = folder.me().throws + 1;
    const Digest value = value_for(folder, number);
    body.reveal =
        Reveal{number, commitment(value), value, commitment(value_for(folder, number + 1))};
  }
  wire::Submission submission;
  check_purpose(kind, purpose);
  if (!now.phase().bare && !now.is_aside(folder.seat(), kind, purpose)) {
    purpose.chain =
        std::accumulate(fresh.begin(), fresh.end(), FinalMoves::of(folder)->chain, chain_step);
    submission.lodged = draft::lodge(folder.identity(), fresh);
  }
  if (now.is_sealed() && uses_dice(kind)) {
    submission.opening = Opening::of(to_json(purpose));
  } else {
    body.purpose = std::move(purpose);
  }
  return signed_and_admitted(folder, kind, std::move(body), std::move(submission));
}

wire::Submission done(const Folder& folder, Finish finish, const Items& fresh) {
  const Situation now = folder.now();
  Body body{.for_side = finish.for_side, .pass_to = finish.pass_to};
  wire::Submission submission;
  if (!now.phase().bare) {
    Packet packet = draft::committed(folder);
    packet.items.insert(packet.items.end(), fresh.begin(), fresh.end());
    submission.lodged = draft::lodge(folder.identity(), fresh);
    body.packet = hash_of(packet);
    for (const Item& item : packet.items) {
      if (item.proof && now.has_semantics(2) &&
          finish.decision.discloses.size() < limits::listed_disclosures) {
        finish.decision.discloses.push_back(item.proof->serial);
      }
    }
    if (std::ranges::any_of(packet.items,
                            [](const Item& item) { return item.hidden.has_value(); })) {
      submission.key = Opening::of(to_json(keys::own(folder)));
      body.key = submission.key->cover();
    }
  }
  if (now.is_sealed()) {
    finish.decision.key = age::Identity(random_secret());
    submission.opening = Opening::of(to_json(finish.decision));
  } else {
    body.decision = std::move(finish.decision);
  }
  return signed_and_admitted(folder, Kind::done, std::move(body), std::move(submission));
}

}  // namespace mwif::requests
