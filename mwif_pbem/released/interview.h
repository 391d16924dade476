#pragma once

// The questions that `combat` puts to the player. It remembers the answers, so that nothing is
// typed twice.

#include "mwif_pbem/play/turn/combat.h"

namespace mwif {

/// It refers to the session and the dialogue, which must outlive it. At any prompt the player can
/// also add an entry or an attachment, or stop.
class Interview {
 public:
  struct Stopped : std::exception {};

  Interview(Session& session, const Dialogue& dialogue, Stated given);

  void tell(const std::string& line) const { dialogue_->tell(line); }
  /// Tells what the session has gathered so far.
  void tell_notices() const;
  void remember(const Stated& facts, const Strings& options);

  /// Asks until `check` takes the answer. An empty one is `usual`, and is not checked.
  std::string text(const std::string& prompt, const std::string& usual,
                   const std::function<void(const std::string&)>& check = {});
  bool yes_or_no(const std::string& prompt, bool usual);
  /// Nothing where the roll is not made.
  std::optional<Dice> dice(const std::string& step, const Dice& usual_dice, bool usual);
  /// A name alone stands for an option as it was described before.
  Strings options(const std::string& what);
  /// Those of `names` that are known or that the player gives. With `any_number`, `count` is not
  /// asked for.
  Stated facts(const Strings& names, bool any_number);
  /// The power whose orders answer, or "" where only one player's could.
  std::string power();

 private:
  /// Returns whether `typed` was such a command.
  bool obey(const std::string& typed);

  Session* session_;
  const Dialogue* dialogue_;
  Stated facts_;  ///< "" for one that the player has left out.
  std::map<std::string, std::string> options_;
};

}  // namespace mwif
