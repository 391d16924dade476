#include "mwif_pbem/rulebook/review.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/base/unicode.h"

namespace mwif {
namespace {

using Ids = std::set<std::string>;

/// A branch that can be taken.
struct Edge {
  const Phase* from = nullptr;
  const Branch* branch = nullptr;

  [[nodiscard]] bool ends() const { return branch->advance == Advance::end; }
};
using Edges = std::vector<Edge>;

/// The phases that can follow `start`, after one branch or more.
Ids following(const Edges& edges, const std::string& start) {
  std::multimap<std::string, std::string> next;
  for (const Edge& edge : edges) {
    if (!edge.ends()) {
      next.emplace(edge.from->id, edge.branch->go);
    }
  }
  Ids found;
  for (Strings open = {start}; !open.empty();) {
    auto [each, end] = next.equal_range(open.back());
    for (open.pop_back(); each != end; ++each) {
      if (found.insert(each->second).second) {
        open.push_back(each->second);
      }
    }
  }
  return found;
}

/// Whether it changes something that a condition on the circuit looks at, towards leaving it.
bool leads_out(const Branch& branch, const Edges& circuit, const Ids& members) {
  const auto changes = [&](const std::string& counter, bool up) {
    const auto set = branch.set.find(counter);
    const auto added = branch.add.find(counter);
    return (set != branch.set.end() && (set->second > 0) == up) ||
           (added != branch.add.end() && added->second != 0 && (added->second > 0) == up);
  };
  const auto turns = [&](const std::optional<Condition>& when, bool holding_leaves) {
    return when &&
           (changes(when->counter, holding_leaves) ||
            (when->last_turn && holding_leaves && branch.advance == Advance::next_turn) ||
            ((when->first_side || when->last_side) && branch.advance == Advance::next_impulse));
  };
  return branch.advance == Advance::next_side ||
         std::ranges::any_of(circuit, [&](const Edge& edge) {
           return turns(edge.branch->when, edge.ends() || !members.contains(edge.branch->go)) ||
                  turns(edge.from->when, true);
         });
}

class Reviewer {
 public:
  explicit Reviewer(const Rulebook& book) : book_(&book) {}

  std::vector<RulesFinding> run() && {
    explore();
    for (const Phase& phase : phases()) {
      if (reached_.contains(phase.id)) {
        note_idle_conditions(phase);
      } else {
        note(Flaw::unreachable, {phase.id},
             "no branch that can be taken leads to phase " + phase.id);
      }
    }
    note_loops();
    note_dead_ends();
    note_endless_turns();
    return std::move(found_);
  }

 private:
  [[nodiscard]] const std::vector<Phase>& phases() const { return book_->ruleset.phases; }

  void note(Flaw flaw, Strings ids, const std::string& message) {
    const auto place = book_->places.find("phase " + ids.front());
    found_.push_back({flaw, std::move(ids),
                      place == book_->places.end() ? message : place->second + ": " + message});
  }

  /// In the file's order.
  [[nodiscard]] Strings listed(const Ids& ids) const {
    Strings in_order;
    for (const Phase& phase : phases()) {
      if (ids.contains(phase.id)) {
        in_order.push_back(phase.id);
      }
    }
    return in_order;
  }

  /// Why it can never hold in that phase, or "".
  [[nodiscard]] std::string obstacle(const Phase& phase,
                                     const std::optional<Condition>& when) const {
    const auto has_step = [&](const auto& wanted) {
      return phase.owed && std::ranges::any_of(phase.steps, [&](const std::string& id) {
               return wanted(book_->ruleset.step(id));
             });
    };
    if (!when) {
      return "";
    }
    if (!when->counter.empty() && !raised_.contains(when->counter)) {
      return "nothing raises the counter " + in_quotes(when->counter);
    }
    if (when->last_turn && !turn_advances_ && book_->scenarios.front().turns > 1) {
      return "no branch advances the turn";
    }
    if (!when->at_most.empty() && !has_step([&](const Step& step) {
          return std::ranges::count(step.numbers, when->at_most, &Number::name) > 0;
        })) {
      return "none of its rolls states " + in_quotes(when->at_most);
    }
    return when->reroll && !has_step([](const Step& step) { return !step.reroll.empty(); })
               ? "it has no contest with a reroll"
               : "";
  }

  void take(const Phase& phase, const Branch& branch) {
    edges_.push_back({&phase, &branch});
    if (branch.advance != Advance::end) {
      reached_.insert(branch.go);
    }
    turn_advances_ = turn_advances_ || branch.advance == Advance::next_turn ||
                     branch.advance == Advance::next_side;
    for (const auto* counters : {&branch.set, &branch.add}) {
      for (const auto& [name, value] : *counters) {
        if (value > 0) {
          raised_.insert(name);
        }
      }
    }
  }

  void visit(const Phase& phase) {
    for (const Number& number : phase.numbers) {
      if (number.max > 0) {
        raised_.insert(number.name);
      }
    }
    for (const Branch& branch : phase.then) {
      if (obstacle(phase, branch.when).empty()) {
        take(phase, branch);
      }
      if (!branch.when) {
        break;
      }
    }
  }

  /// What one phase makes possible can open a branch of an earlier one, so it goes round until
  /// nothing is new.
  void explore() {
    reached_ = {phases().front().id};
    for (std::size_t known = 0; known < reached_.size() + raised_.size() + edges_.size();) {
      known = reached_.size() + raised_.size() + edges_.size();
      edges_.clear();
      for (const Phase& phase : phases()) {
        if (reached_.contains(phase.id)) {
          visit(phase);
        }
      }
    }
  }

  void note_idle_conditions(const Phase& phase) {
    if (const std::string why = obstacle(phase, phase.when); !why.empty()) {
      note(Flaw::never_holds, {phase.id},
           fmt::format("nobody ever owes phase {}, since {}", phase.id, why));
    }
    bool settled = false;
    for (std::size_t index = 0; index < phase.then.size(); ++index) {
      if (const std::string why =
              settled ? "an earlier one always holds" : obstacle(phase, phase.then[index].when);
          !why.empty()) {
        note(Flaw::never_holds, {phase.id},
             fmt::format("branch {} of phase {} is never taken, since {}", index + 1, phase.id,
                         why));
      }
      settled = settled || !phase.then[index].when;
    }
  }

  /// The groups of phases that lead round to each other by `edges`.
  [[nodiscard]] std::set<Ids> circuits(const Edges& edges) const {
    std::map<std::string, Ids> after;
    for (const Phase& phase : phases()) {
      after[phase.id] = following(edges, phase.id);
    }
    std::set<Ids> groups;
    for (const auto& [id, later] : after) {
      Ids group;
      std::ranges::copy_if(
          later, std::inserter(group, group.end()),
          [&, &own = id](const std::string& other) { return after.at(other).contains(own); });
      if (!group.empty()) {
        groups.insert(std::move(group));
      }
    }
    return groups;
  }

  /// Those that nothing ends, among phases that can pass by themselves.
  [[nodiscard]] std::set<Ids> endless(bool never_owed) const {
    Edges automatic = edges_;
    std::erase_if(automatic, [&](const Edge& edge) {
      const Phase& phase = *edge.from;
      const Condition when = edge.branch->when.value_or(Condition());
      const bool passes =
          !phase.owed || (!never_owed && (phase.when || phase.owed->group == Group::chose ||
                                          phase.owed->group == Group::setup));
      return !passes || !when.chose.empty() || !when.at_most.empty() || when.reroll;
    });
    Edges idle;
    for (const Ids& members : circuits(automatic)) {
      Edges circuit = automatic;
      std::erase_if(circuit, [&](const Edge& edge) { return !members.contains(edge.from->id); });
      std::ranges::copy_if(circuit, std::back_inserter(idle), [&](const Edge& edge) {
        return !leads_out(*edge.branch, circuit, members);
      });
    }
    return circuits(idle);
  }

  void note_loops() {
    const std::set<Ids> sure = endless(true);
    for (const Ids& loop : sure) {
      note(Flaw::loop, listed(loop),
           "play would loop for ever through phases that nobody owes: " + join(listed(loop)));
    }
    for (const Ids& loop : endless(false)) {
      if (!sure.contains(loop)) {
        note(Flaw::possible_loop, listed(loop),
             "play would loop for ever whenever nobody owes any of these phases: " +
                 join(listed(loop)));
      }
    }
  }

  void note_dead_ends() {
    Ids exits;
    for (const Edge& edge : edges_) {
      if (edge.ends() || edge.branch->advance == Advance::next_side ||
          (edge.from->eliminates && edge.from->owed)) {
        exits.insert(edge.from->id);
      }
    }
    Ids trapped = reached_;
    std::erase_if(trapped, [&](const std::string& id) {
      return exits.contains(id) ||
             std::ranges::any_of(following(edges_, id),
                                 [&](const std::string& later) { return exits.contains(later); });
    });
    if (!trapped.empty()) {
      note(Flaw::dead_end, listed(trapped),
           "this is a dead end: the game can never end once it is in " +
               in_words(listed(trapped), "or"));
    }
    if (std::ranges::none_of(edges_,
                             [](const Edge& edge) { return edge.from->owed.has_value(); })) {
      note(Flaw::dead_end, {phases().front().id}, "nobody owes any phase that the game reaches");
    }
  }

  void note_endless_turns() {
    const auto next_turn = std::ranges::find(edges_, Advance::next_turn,
                                             [](const Edge& edge) { return edge.branch->advance; });
    const auto stops = [](const Edge& edge) {
      return edge.branch->advance == Advance::next_side ||
             edge.branch->when.value_or(Condition()).last_turn;
    };
    if (next_turn != edges_.end() && std::ranges::none_of(edges_, stops)) {
      note(Flaw::no_last_turn, {next_turn->from->id},
           "phase " + next_turn->from->id +
               " starts a new turn, and no branch tests last_turn, so the game runs on past its "
               "last turn");
    }
  }

  const Rulebook* book_;
  Ids reached_;
  Ids raised_;  ///< The counters that can be above zero.
  bool turn_advances_ = false;
  Edges edges_;
  std::vector<RulesFinding> found_;
};

}  // namespace

std::vector<RulesFinding> review(const Rulebook& book) { return Reviewer(book).run(); }

}  // namespace mwif
