#include <fmt/core.h>

#include "mwif_pbem/api/calls/questions_of.h"
#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/combat_step.h"
#include "mwif_pbem/play/turn/live_answers.h"
#include "mwif_pbem/play/turn/sitting_out.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif {
namespace {

/// Only their owner can check an answer from orders, and only the audit a draw from a pool.
std::string provenance_of(const Throw& thrown) {
  if (thrown.kind == Kind::ask) {
    const Answer& answer = thrown.answers.at(0);
    if (answer.live) {
      return (thrown.lacks_answer() ? "put to " : "answered by ") + answer.player;
    }
    return answer.orders == 0
               ? fmt::format("the default, since {} has no orders in force", answer.player)
               : fmt::format("by {}'s orders", answer.player);
  }
  if (!thrown.taken.empty()) {
    return "taken at random: " + join(thrown.taken);
  }
  return thrown.purpose.value().pool.empty() ? "verified" : "from the pool " + thrown.purpose->pool;
}

api::Thrown thrown_result(const Folder& folder, const ThrowOutcome& outcome) {
  const Throw& thrown = outcome.thrown;
  api::Thrown result{thrown.kind,
                     thrown.serial,
                     outcome.repeat,
                     outcome.binds,
                     outcome.sealed && folder.now().is_sealed(),
                     thrown.purpose.value().secret,
                     label_of(thrown),
                     result_of(thrown),
                     provenance_of(thrown),
                     {},
                     0,
                     {},
                     {},
                     {}};
  if (thrown.kind == Kind::ask) {
    result.answer = thrown.answers.at(0).items;
    result.player = thrown.answers.at(0).player;
    result.live = thrown.is_live();
    result.awaited = folder.state().phase.question(thrown.serial) != nullptr;
  } else if (thrown.kind == Kind::roll) {
    result.dice = thrown.result.value().dice;
    result.total = thrown.total();
    result.targets = thrown.purpose->from;
  } else {
    result.drawn = thrown.result.value().drawn;
  }
  return result;
}

Prose misuse_of_throw(Kind kind, const api::ThrowRequest& request) {
  const std::array given = {!request.from.empty(), !request.from_file.empty(),
                            !request.pool.empty()};
  if (kind == Kind::draw && std::ranges::count(given, true) != 1 &&
      (lower(request.step) != forfeit_step || contains(given, true))) {
    return prose("{} needs {}, {} or {}", in_short(Act::draw), Action{Act::with_list, {"A,B,C"}},
                 Action{Act::with_list_file, {"FILE"}}, Action{Act::with_pool, {"NAME"}});
  }
  if (request.pool.empty() && !(request.held_by + request.to).empty()) {
    return prose("{} and {} go with {}", Act::with_holder, Act::with_pile,
                 Action{Act::with_pool, {"NAME"}});
  }
  if (request.held_by.empty() && !request.held_in.empty()) {
    return prose("say whose pile it is, with {}", Action{Act::with_holder, {"PLAYER"}});
  }
  return api::misuse_if(request.count.value_or(1) < 1, prose("{} is at least 1", Act::with_count));
}

api::Reply<api::Thrown> throw_once(api::Runner& runner, Kind kind,
                                   const api::ThrowRequest& request) {
  return runner.in_game(
      {Use::write, api::Effect::throws, misuse_of_throw(kind, request)}, [&](api::Call& call) {
        ThrowWish wish{kind, api::purpose_meant(kind, request), request.attach,
                       api::packing_meant(request.as_is)};
        wish.held_by = request.held_by;
        wish.held_in = request.held_in;
        if (request.confirm != api::unasked) {
          wish.warn = [&](const Notices& warnings) {
            api::Call::confirm(request.confirm, warnings, api::stamp_of(request.attach));
          };
        }
        const ThrowOutcome outcome = throw_dice(call.session(), wish);
        give_up_lost_chits(call.session(), outcome.thrown);
        return thrown_result(call.folder(), outcome);
      });
}

void confirm_done(const Folder& folder, const api::DoneRequest& request) {
  if (request.confirm == api::unasked || !request.pass_to.empty()) {
    return;
  }
  const GameStatus status = status_of(folder);
  if (!status.my_move || awaits_answer(folder)) {
    return;
  }
  Notices doubts = reasons_to_ask(folder, status);
  if (folder.now().phase().has_moves &&
      std::ranges::any_of(folder.terms().charter().ruleset->steps,
                          [](const Step& step) { return step.question.has_value(); })) {
    doubts.push_back(
        {api::orders_will_answer, "Your standing orders answer for you while the others move."});
  }
  api::Call::confirm(request.confirm, std::move(doubts),
                     api::arguments_of(folder.state().phase.id, draft::whole(folder).items));
}

api::Finished finish(api::Call& call, const api::DoneRequest& request) {
  const Folder& folder = call.folder();
  confirm_done(folder, request);
  const Event event = finish_phase(
      call.session(), {request.choose, api::stated_meant(request.stated), request.message,
                       request.for_side, request.pass_to, request.eliminate});
  const Body& body = event.body();
  return {event.serial(),
          folder.terms().charter().ruleset->phase_title(
              journal::event(folder, event.serial() - 1).receipt.document.position.phase),
          body.cover.has_value(),
          body.for_side,
          call.news().emails.empty() && contains(folder.now().due(), folder.seat()),
          body.decision ? folder.names_of(body.decision->eliminates) : Strings()};
}

}  // namespace

api::Reply<api::Baton> Client::take() {
  return runner_->in_game({Use::write, api::Effect::moves_on},
                          [](api::Call& call) { return api::Baton{take_baton(call.session())}; });
}

api::Reply<api::Thrown> Client::roll(const api::ThrowRequest& request) {
  return throw_once(*runner_, Kind::roll, request);
}

api::Reply<api::Thrown> Client::draw(const api::ThrowRequest& request) {
  return throw_once(*runner_, Kind::draw, request);
}

api::Reply<api::Thrown> Client::ask(const api::ThrowRequest& request) {
  return throw_once(*runner_, Kind::ask, request);
}

api::Reply<api::Questions> Client::questions() {
  return runner_->in_game(
      {Use::read}, [](api::Call& call) { return api::questions_of(call.folder(), std::nullopt); });
}

api::Reply<api::Thrown> Client::answer(const api::AnswerRequest& request) {
  const Prose misuse = api::misuse_if(trim(mwif::join(request.answer, "")).empty(),
                                      "there is no answer here. To pick none, answer \"nothing\"");
  const api::Guarded guarded{"answer", api::arguments_of(request.answer, request.ask)};
  return runner_->in_game(
      {Use::write, api::Effect::moves_on, misuse, guarded}, [&](api::Call& call) {
        const Folder& folder = call.folder();
        const AnswerOutcome outcome = answer_question(
            call.session(),
            {request.ask, request.answer, [&](const OpenQuestion& open) {
               const Notice doubt{
                   "moves-unseen",
                   prose("You have not received the moves that come with {player}'s question.",
                         folder.name_of(open.asker))};
               api::Call::confirm(request.confirm,
                                  has_moves_of(folder, open) ? Notices() : Notices{doubt},
                                  std::to_string(open.serial));
             }});
        return thrown_result(folder, {outcome.ask, outcome.repeat});
      });
}

api::Reply<CombatStep> Client::combat(const api::CombatRequest& request) {
  const Prose misuse =
      api::misuse_if(request.answer && request.back, "a step either answers or goes back");
  return runner_->in_game({.misuse = misuse}, [&](api::Call& call) {
    return step_combat(
        call.session(),
        {request.subject, request.kind, request.power, api::stated_meant(request.stated)},
        {request.answer, request.back, request.restart, request.at, request.sheet});
  });
}

api::Reply<api::Finished> Client::done(const api::DoneRequest& request) {
  const api::Guarded guarded{
      "done", api::arguments_of(request.choose, request.stated, request.message, request.for_side,
                                request.pass_to, request.eliminate)};
  return runner_->in_game({Use::write, api::Effect::moves_on, {}, guarded},
                          [&](api::Call& call) { return finish(call, request); });
}

api::Reply<api::Enacted> Client::reopen() {
  return runner_->in_game({Use::write, api::Effect::moves_on}, [](api::Call& call) {
    const bool is_new = reopen_phase(call.session());
    return api::Enacted{call.folder().state().serial(), is_new};
  });
}

api::Reply<api::Enacted> Client::sit_out(const api::SitOutRequest& request) {
  return runner_->in_game({Use::write, api::Effect::moves_on}, [&](api::Call& call) {
    const bool is_new = mwif::sit_out(call.session(), request.phases, request.always);
    return api::Enacted{call.folder().state().serial(), is_new};
  });
}

}  // namespace mwif
