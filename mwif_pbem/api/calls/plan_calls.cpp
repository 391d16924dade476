#include "mwif_pbem/api/calls/boards.h"
#include "mwif_pbem/api/calls/typed.h"

namespace mwif {
namespace {

api::PlanReview review_after(const Session& session, std::optional<plan::Step> answered) {
  api::PlanReview review{std::move(answered), plan::next(session)};
  if (!review.next) {
    review.waiting = static_cast<std::size_t>(
        std::ranges::count(plan::survey(session.folder()).steps, false, &plan::Step::guess));
  }
  return review;
}

api::Reply<api::PlanReview> answer_planned(api::Runner& runner, bool yes) {
  return runner.in_game({.guarded = api::Guarded{"plan", yes ? "make" : "drop"}},
                        [&](api::Call& call) {
                          return review_after(call.session(), plan::answer(call.session(), yes));
                        });
}

}  // namespace

api::Reply<api::PlanMoves> Client::plan() {
  return runner_->in_game({Use::read}, [](api::Call& call) {
    plan::Survey survey = plan::survey(call.folder());
    return api::PlanMoves{std::move(survey.steps), survey.lapsed};
  });
}

api::Reply<api::PlanMoves> Client::plan_add(const api::Entries& request) {
  const api::Guarded guarded{
      "plan", api::arguments_of(request.entries, request.together), {request.file}};
  return runner_->in_game(
      {.misuse = api::misuse_of(request), .guarded = guarded}, [&](api::Call& call) {
        return api::PlanMoves{plan::add(call.session(), api::entries_meant(call.session(), request),
                                        request.together)};
      });
}

api::Reply<api::PlanMoves> Client::plan_undo(const api::PlanUndoRequest& request) {
  return runner_->in_game(
      {.guarded = api::Guarded{"plan", api::arguments_of(request.number)}}, [&](api::Call& call) {
        return api::PlanMoves{
            {plan::remove(call.folder(), static_cast<std::size_t>(request.number))}};
      });
}

api::Reply<api::PlanCleared> Client::plan_clear() {
  return runner_->in_game(
      {}, [](api::Call& call) { return api::PlanCleared{plan::clear(call.folder())}; });
}

api::Reply<api::BoardState> Client::plan_board(const api::UnitFilter& request) {
  return runner_->in_game({Use::read}, [&](api::Call& call) {
    return api::board_state(call.folder(), plan::survey(call.folder()).board, request,
                            "The board as your plan leaves it");
  });
}

api::Reply<api::PlanReview> Client::next_planned() {
  return runner_->in_game(
      {Use::read}, [](api::Call& call) { return review_after(call.session(), std::nullopt); });
}

api::Reply<api::PlanReview> Client::make_planned() { return answer_planned(*runner_, true); }

api::Reply<api::PlanReview> Client::drop_planned() { return answer_planned(*runner_, false); }

}  // namespace mwif
