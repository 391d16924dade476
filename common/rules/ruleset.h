#pragma once

// A game's sequence of play as data. docs/rulesets.md describes each field.

#include <array>

#include "common/rules/question.h"
#include "common/rules/values.h"

namespace mwif {

/// Holds when all that it names holds.
struct Condition {
  int option = 0;           ///< This optional rule is on.
  bool first_side = false;  ///< The phasing side is the one that went first this turn.
  bool last_turn = false;
  std::string chose{};    ///< Someone made this choice in the phase.
  std::string counter{};  ///< This counter is above zero.
  std::string at_most{};  ///< The roll that closed the phase is at most this stated number.
  bool bidding = false;   ///< The game deals its powers by bidding.
  bool reroll = false;    ///< The loser of the contest that closed the phase has called a reroll.

  bool last_side = false;  ///< The phasing side is the last before the first comes round again.
  MWIF_FIELDS(option, first_side, last_turn, chose, counter, at_most, bidding, reroll, last_side)
};

/// A number that a player must state.
struct Number {
  std::string name;
  std::string about;
  int min = 0;
  int max = 0;
  std::vector<int> samples;
  bool optional = false;  ///< Left out, it is 0.

  MWIF_FIELDS(name, about, min, max, samples, optional)
};

struct Step {
  std::string id;  ///< "11.7.5" is a sub-step of "11.7".
  std::string name;
  std::string rule;
  std::optional<Condition> when;
  std::optional<Dice> dice;  ///< The usual dice. Without them the step has no roll or draw.
  bool draws = false;        ///< A draw is more usual here than a roll.
  bool once = false;         ///< One roll in the whole phase, with no subject or round.
  bool contest = false;      ///< A die for each side. The highest takes the initiative.
  bool combat = false;
  bool theirs = false;          ///< The player who is due rolls it for the other side.
  std::vector<Number> numbers;  ///< The sequence branches on this roll, so its dice are fixed.
  std::string includes;         ///< A step whose sub-steps also hang under this one.
  std::string orders;           ///< Where standing orders decide: what they do by default.
  std::optional<Question> question;
  Strings facts;         ///< What `combat` states with this roll.
  Strings asks;          ///< The questions that go with this roll.
  bool rounds = false;   ///< Its sub-steps repeat in rounds.
  bool guided = false;   ///< Its sub-steps are one combat, as those that a step includes are.
  std::string earns;     ///< The power that gets a chit if the other side's roll is low enough.
  std::string reroll;    ///< In a contest, the question for the loser: "yes" voids the roll.
  std::string deferral;  ///< And for the winner: "second" lets the next side go first.

  bool fixed = false;     ///< It is a roll of just its dice.
  bool lottery = false;   ///< Its roll picks the side that goes first.
  bool anytime = false;   ///< It can be rolled in every phase, and at any point of one.
  std::string each{};     ///< What can get a die of its own, such as "ship". `combat` asks which.
  Strings targets{};      ///< Those that get one unless others are named.
  std::string goes_on{};  ///< What `combat` asks after it. A no ends the rounds.

  /// Whether `combat` can take a player through its sub-steps.
  [[nodiscard]] bool holds_combat() const { return guided || !includes.empty(); }
  /// Whether its roll can have dice for each of several targets.
  [[nodiscard]] bool can_roll_apart() const { return !once && !fixed && earns.empty(); }

  MWIF_FIELDS(id, name, rule, when, dice, draws, once, contest, combat, theirs, numbers, includes,
              orders, question, facts, asks, rounds, guided, earns, reroll, deferral, fixed,
              lottery, anytime, each, targets, goes_on)
};

/// Any number of sides up to eight divides its faces, so each has the same chance.
inline constexpr Dice lottery_dice{1, 840};

enum class PhaseKind : std::uint8_t { sequential, simultaneous, announcement };
constexpr std::array<std::string_view, 3> names(PhaseKind /*tag*/) {
  return {"sequential", "simultaneous", "announcement"};
}

enum class Group : std::uint8_t { all, phasing, other, initiative, trailing, setup, chose, last };
constexpr std::array<std::string_view, 8> names(Group /*tag*/) {
  return {"all", "phasing", "other", "initiative", "trailing", "setup", "chose", "last"};
}

/// Who owes a phase: "each phasing", "one other", "each chose land", "each setup 2", "one last".
struct Owed {
  bool each = false;
  Group group = Group::all;
  std::string argument;

  [[nodiscard]] static Owed parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

enum class Choosing : std::uint8_t { optional, required, by_player };
constexpr std::array<std::string_view, 3> names(Choosing /*tag*/) {
  return {"optional", "required", "by-player"};
}

struct Choice {
  std::string name;
  std::string about;
  Strings means;            ///< It is short for these choices.
  bool interrupts = false;  ///< It closes the phase at once, and its maker still owes it.

  MWIF_FIELDS(name, about, means, interrupts)
};

enum class Advance : std::uint8_t {
  none,
  first_impulse,
  next_impulse,
  end_impulses,
  next_turn,
  next_side,
  end
};
constexpr std::array<std::string_view, 7> names(Advance /*tag*/) {
  return {"none", "first-impulse", "next-impulse", "end-impulses", "next-turn", "next-side", "end"};
}

struct Branch {
  std::optional<Condition> when;
  std::map<std::string, int> set;
  std::map<std::string, int> add;
  Advance advance = Advance::none;
  std::string go;

  MWIF_FIELDS(when, set, add, advance, go)
};

struct Phase {
  std::string id;
  std::string shown_as;  ///< Its label where that is not its id.
  std::string name;
  PhaseKind kind = PhaseKind::sequential;
  std::optional<Owed> owed;       ///< A phase that nobody owes passes by itself.
  std::optional<Condition> when;  ///< Nobody owes it unless this holds.
  bool bare = false;              ///< It has no packet: the journal holds all that happens.
  bool has_moves = false;         ///< A player who finishes it with an empty draft is asked twice.
  bool auction = false;           ///< Its `done` states bids, and its end deals the lots.
  Strings steps;                  ///< In order. Each brings its sub-steps.
  Strings except;
  Strings rolls;  ///< Steps that must be rolled.
  Choosing choose = Choosing::optional;
  std::vector<Choice> choices;
  std::vector<Number> numbers;  ///< Stated with `done`, and added to the counter of that name.
  std::string reminder;
  std::string announce;
  std::vector<Branch> then;  ///< The first that holds is taken.

  bool eliminates = false;  ///< Its `done` can state who is out of the game.
  Strings any_order{};      ///< Those of its steps that can come in any order among themselves.

  [[nodiscard]] const std::string& label() const { return shown_as.empty() ? id : shown_as; }

  /// "M1 March". A label that only repeats the name is left out.
  [[nodiscard]] std::string title() const;
  MWIF_FIELDS(id, shown_as, name, kind, owed, when, bare, has_moves, auction, steps, except, rolls,
              choose, choices, numbers, reminder, announce, then, eliminates, any_order)
};

struct Side {
  std::string name;
  Strings powers;

  MWIF_FIELDS(name, powers)
};

struct Ruleset {
  std::string name;
  std::vector<Side> sides;
  Strings calendar;  ///< The turns of a year. Without one, turns are only numbered.
  std::vector<Fact> facts;
  std::vector<Step> steps;
  std::vector<Phase> phases;  ///< Play starts with the first.
  /// An email waits while its writer can play on, also into or out of a sealed phase, and it holds
  /// their announcements.
  bool bundled = false;

  /// Each refuses a name that the ruleset lacks.
  [[nodiscard]] const Step& step(std::string_view id) const;
  [[nodiscard]] const Phase& phase(std::string_view id) const;
  [[nodiscard]] const Fact& fact(std::string_view wanted) const;
  [[nodiscard]] const Side& side_of(std::string_view power) const;
  [[nodiscard]] std::size_t side_index(std::string_view side) const;

  /// The first phase that has this label, or null. A receipt names a phase by its label.
  [[nodiscard]] const Phase* phase_labelled(std::string_view label) const;
  /// "M1 March" for "M1".
  [[nodiscard]] std::string phase_title(const std::string& label) const;

  /// The step that a throw names, also as "OUTER/INNER". Null for one that is not listed.
  [[nodiscard]] const Step* thrown_step(std::string_view id) const;

  MWIF_FIELDS(name, sides, calendar, facts, steps, phases, bundled)
};

/// Refuses a ruleset that the machine could not run.
void check_ruleset(const Ruleset& ruleset);

/// Whether it has something that release 0.1.0 cannot read.
[[nodiscard]] bool needs_semantics_2(const Ruleset& ruleset);

/// How one game uses its ruleset.
struct Setup {
  std::string scenario;
  int scenario_number = 0;
  int start = 0;  ///< The first turn's year times the calendar's length, plus its place there.
  int turns = 0;
  std::vector<int> options;
  std::vector<Strings> order;  ///< The groups of powers that set up, one after another.
  std::string first_side;
  bool in_turn = false;  ///< Simultaneous phases are played in seat order instead.
  bool free_rolls = false;
  bool holder_wins_ties = false;
  std::vector<Strings> lots;  ///< Where there is bidding: the powers that go together.

  MWIF_FIELDS(scenario, scenario_number, start, turns, options, order, first_side, in_turn,
              free_rolls, holder_wins_ties, lots)
};

/// "Spring 1805". The game's first turn is 1.
[[nodiscard]] std::string turn_name(const Ruleset& ruleset, const Setup& setup, int turn);

MWIF_CODEC(extern template, Ruleset);

}  // namespace mwif
