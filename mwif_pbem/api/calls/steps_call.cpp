#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/play/turn/ask_options.h"
#include "mwif_pbem/play/turn/combat_step.h"
#include "mwif_pbem/play/turn/sitting_out.h"

namespace mwif {
namespace {

std::vector<Fact> facts_named(const Ruleset& ruleset, const Strings& names) {
  std::vector<Fact> facts;
  for (const std::string& name : names) {
    facts.push_back(ruleset.fact(name));
  }
  return facts;
}

api::PhaseStep described_step(const Ruleset& ruleset, const OpenStep& open, int rank) {
  const Step& step = *open.step;
  api::PhaseStep described{.id = open.id,
                           .word = open.word(),
                           .title = open.title,
                           .own_id = step.id,
                           .own_name = step.name,
                           .includes = step.includes,
                           .rule = step.rule,
                           .dice = step.dice,
                           .draws = step.draws,
                           .question = {},
                           .standing_order = step.orders,
                           .once = step.once,
                           .fixed = step.fixed || step.contest || !step.numbers.empty(),
                           .passed = open.rank < rank && !step.anytime,
                           .guided = step.guided,
                           .facts = facts_named(ruleset, step.facts),
                           .unlisted = open.rank == 0,
                           .apart = step.dice && step.can_roll_apart(),
                           .rounds = step.rounds};
  if (!step.earns.empty()) {
    described.facts.push_back(
        {"needs",
         "the highest roll that earns " + step.earns + " a chit, with a minus if it loses one",
         true,
         false,
         {}});
  }
  if (const auto& question = step.question) {
    described.question = question->asks;
    described.ask = {*question, attributes_listed(*question),
                     facts_named(ruleset, question->facts)};
  }
  return described;
}

void add_steps(const Folder& folder, api::StepList& list) {
  const Situation now = folder.now();
  const int rank = combat_start(folder).rank;
  std::optional<std::size_t> combat;
  for (const OpenStep& open : open_steps(now.table(), now.position())) {
    api::PhaseStep step = described_step(*now.table().ruleset, open, rank);
    if (combat && is_under_any(open.id, {list.steps[*combat].id})) {
      api::PhaseStep& outer = list.steps[*combat];
      step.combat = outer.id;
      // The last roll with facts is the one that decides the combat.
      if (!step.facts.empty() && (!outer.guided || step.id == step.own_id)) {
        outer.facts = step.facts;
      }
    } else if (open.step->holds_combat()) {
      step.holds_combat = list.has_combat = true;
      combat = list.steps.size();
    }
    list.steps.push_back(std::move(step));
  }
}

Strings phase_names(const Charter& charter) {
  Strings names;
  for (const Phase& phase : charter.ruleset->phases) {
    const int option = phase.when ? phase.when->option : 0;
    if (phase.owed && (option == 0 || contains(charter.setup.options, option)) &&
        (!phase.auction || !charter.setup.lots.empty()) && !contains(names, phase.name)) {
      names.push_back(phase.name);
    }
  }
  return names;
}

}  // namespace

api::Reply<api::StepList> Client::steps() {
  return runner_->in_game({Use::read}, [](api::Call& call) {
    const Folder& folder = call.folder();
    const Phase& phase = folder.now().phase();
    api::StepList list{.phase = phase.label(),
                       .phase_title = phase.title(),
                       .steps = {},
                       .server_asks = phase.bare,
                       .free_rolls = folder.terms().charter().setup.free_rolls,
                       .choosing = phase.choose,
                       .choices = phase.choices,
                       .each_owes = phase.owed && phase.owed->each,
                       .sequence = phase_names(folder.terms().charter()),
                       .combats = combats_begun(folder),
                       .doubts = reasons_to_ask(folder, status_of(folder)),
                       .can_sit_out = phases_to_sit_out(folder),
                       .sits_out = phases_sat_out(folder, folder.seat())};
    add_steps(folder, list);
    return list;
  });
}

}  // namespace mwif
