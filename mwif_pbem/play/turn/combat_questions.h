#pragma once

// The questions that a combat puts to the player. They remember the answers, so that nothing is
// typed twice.

#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/play/turn/combat_prompt.h"

namespace mwif {

/// A subclass says where the answers come from. It refers to the session, which must outlive it.
class CombatQuestions {
 public:
  /// Throws where an answer will not do.
  using Check = std::function<void(const std::string&)>;

  CombatQuestions(Session& open, Stated given) : session_(&open), facts_(std::move(given)) {}
  virtual ~CombatQuestions() = default;

  /// Returns an answer that `check` takes. An empty one is the usual one, and is not checked.
  virtual std::string pose(const Prompt& prompt, const Check& check) = 0;
  virtual void narrate(const std::string& line) = 0;
  /// Is told of answers from which no throw could be made, before they are asked for again.
  virtual void note_refusal(const Error& error) = 0;
  virtual Throw make_throw(Kind kind, const Purpose& purpose);

  void remember(const Stated& facts, const Strings& options);

  bool yes_or_no(const std::string& prompt, bool usual);
  /// Nothing where the roll is not made.
  std::optional<Dice> dice(const std::string& step, const Dice& usual_dice, bool usual);
  /// Those that each get dice of their own. `what` is such as "ship".
  Strings targets(const std::string& what, const Strings& usual);
  /// A name alone stands for an option as it was described before.
  Strings options(const Question& question);
  /// Those of `names` that are known or that the player gives. With `any_number`, `count` is not
  /// asked for.
  Stated facts(const Strings& names, bool any_number);
  /// The power whose orders answer, or "" where only one player's could.
  std::string power();

  [[nodiscard]] Session& session() const { return *session_; }

 private:
  Session* session_;
  Stated facts_;  ///< "" for one that the player has left out.
  std::map<std::string, std::string> options_;
};

}  // namespace mwif
