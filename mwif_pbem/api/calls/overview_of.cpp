#include "mwif_pbem/api/calls/overview_of.h"

#include <fmt/core.h>

#include "common/journal/wire.h"
#include "common/rules/auction.h"
#include "mwif_pbem/api/calls/questions_of.h"
#include "mwif_pbem/api/calls/repeat_guard.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/hazards.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/session/missing_mail.h"

namespace mwif::api {
namespace {

constexpr std::size_t most_asked_moves = 20;

Prose whose_move(const Situation& now, const GameStatus& status) {
  if (now.state().status == Status::awaiting) {
    return prose("Not started: {}. {} asks the server again.", now.who_is_due(), Act::fetch);
  }
  // Who is out is only the last player's word until their email has been checked.
  if (const auto left = now.survivors(); left && status.missing.empty()) {
    return "The game is over: " +
           (left->empty() ? "nobody is left" : "won by " + in_words(now.table().names_of(*left))) +
           ".";
  }
  if (now.state().status == Status::finished) {
    return now.state().conceded.empty()
               ? "The game is over."
               : "The game is over: the " + now.state().conceded + " conceded.";
  }
  const std::string phase = now.phase().title();
  if (now.state().is_paused()) {
    return phase + ": paused";
  }
  if (!now.state().phase.questions.empty()) {
    const bool asked = std::ranges::count(status.next, Act::answer, &Move::act) > 0;
    return phase + (asked ? ": a question for you"
                          : ": waiting for an answer from " +
                                in_words(now.table().names_of(now.waited_for())));
  }
  if (status.my_move) {
    return phase + ": your move";
  }
  const std::string due =
      in_words(now.table().names_of(now.due()), now.phase().owed.value().each ? "and" : "or");
  return status.missing.empty() ? fmt::format("{}: waiting for {}", phase, due)
                                : fmt::format("{}: {} to move, and you lack mail", phase, due);
}

void name_usual_step(const Situation& now, Guidance& guidance) {
  bool combat = false;
  for (const OpenStep& open : open_steps(now.table(), now.position())) {
    if (open.step->dice && !open.step->once && open.id == open.step->id && open.rank != 0 &&
        (guidance.usual_step.empty() || (open.step->combat && !combat))) {
      combat = open.step->combat;
      guidance.usual_step = open.word();
      guidance.usual_step_draws = open.step->draws;
    }
  }
}

Guidance guidance_in(const Folder& folder) {
  const Situation now = folder.now();
  const Phase& phase = now.phase();
  const std::vector<OpenStep> owed =
      rolls_owed(now.table(), now.position(), now.state().phase.ledger);
  Guidance guidance;
  if (now.is_contested(folder.seat()) && !now.is_sealed()) {
    const bool in_team = now.audience(folder.seat(), Audience::side).size() > 1;
    guidance.contested = {"contested", prose("{} could start on this too. {} makes it yours.",
                                             in_team ? "A teammate" : "Another player", Act::take)};
  }
  guidance.bids = static_cast<bool>(phase.auction);
  guidance.takes_moves = owed.empty() && !phase.bare && !guidance.bids;
  guidance.refereed = folder.referee() != nullptr;
  name_usual_step(now, guidance);
  guidance.numbers = owed.empty() ? numbers_of(now.table(), phase) : owed.front().step->numbers;
  guidance.may_eliminate = phase.eliminates && owed.empty() && !guidance.refereed;
  guidance.reminder = phase.reminder;
  return guidance;
}

Notices seating_in(const Folder& folder) {
  const Situation now = folder.now();
  Notices notices;
  if (folder.state().status == Status::playing &&
      (folder.role() == Role::eliminated || folder.role() == Role::spectator) &&
      folder.is_seated()) {
    notices.push_back(
        {"watching",
         prose("You {}watch. {} stops this game's mail.",
               folder.role() == Role::eliminated ? "are eliminated, and now " : "", Act::leave)});
  }
  if (now.open_seats().empty()) {
    return notices;
  }
  notices.push_back(
      {"seats-open",
       "Anyone can take one: " +
           in_full({Act::join_table, {folder.server().url, folder.terms().id().digest.brief()}})});
  if (folder.seat() == folder.terms().charter().founder && folder.state().serial() > 1 &&
      now.open_seats() == now.due()) {
    notices.push_back({"can-start", prose("{} begins with those who are here.", Act::start)});
  }
  return notices;
}

std::vector<Player> players_in(const Folder& folder) {
  std::vector<Player> players;
  const Table table = folder.now().table();
  const bool dealt = !folder.now().phase().auction;
  for (const Seat seat : table.seats()) {
    const Member& member = folder.state().member(seat);
    players.push_back({seat, member.name, member.email, dealt ? table.side_of(seat) : "",
                       dealt ? member.powers : Strings(), member.keys.has_value(),
                       folder.state().role_of(seat)});
  }
  return players;
}

}  // namespace

Overview overview_of(const Folder& folder) {
  const Situation now = folder.now();
  const Position& position = now.position();
  const Charter& charter = folder.terms().charter();
  GameStatus own = status_of(folder);
  const auto left = own.missing.empty() ? now.survivors() : std::nullopt;
  const Serial serial = folder.state().serial();
  Strings sides;
  std::ranges::transform(charter.ruleset->sides, std::back_inserter(sides), &Side::name);
  return {
      .game = folder.terms().id(),
      .name = charter.name,
      .rules = charter.ruleset->name,
      .status = folder.state().status,
      .turn = position.turn,
      .date = turn_name(charter.ruleset, charter.setup, position.turn),
      .impulse = position.impulse,
      .phase = now.phase().label(),
      .phase_title = now.phase().title(),
      .kind = kind_of(now.table(), position),
      .phasing = position.phasing,
      .serial = serial,
      .summary = whose_move(now, own),
      .seat = folder.seat(),
      .player = folder.is_seated() ? folder.me().name : "",
      .role = folder.role(),
      .players = players_in(folder),
      .spectators = folder.names_of(folder.state().spectators()),
      .open_seats = now.open_seats(),
      .seating = seating_in(folder),
      .winners = left ? std::optional(folder.names_of(*left)) : std::nullopt,
      .conceded = folder.state().conceded,
      .own = own,
      .guidance = own.my_move ? std::optional(guidance_in(folder)) : std::nullopt,
      .pause = pause_of(folder),
      .if_mail_is_missing = own.missing.empty() ? Prose() : advice_on_missing(folder),
      .warning = dates::standing_rejection(folder),
      .page = folder.server().url + std::string(wire::pages_route) + folder.terms().page(),
      .server = folder.server().url,
      .roster = roster_fingerprint(folder.terms(), folder.state()),
      .server_delivery = charter.server_delivery,
      .invitations = open_invitations(folder),
      .questions = questions_of(folder, most_asked_moves),
      .point = point_in(folder),
      .since = serial == 0 ? charter.created : journal::event(folder, serial).receipt.document.time,
      .phase_name = now.phase().name,
      .sides = std::move(sides),
      .refereed = charter.referee.has_value(),
      .hazards = hazards_to(folder.path())};
}

}  // namespace mwif::api
