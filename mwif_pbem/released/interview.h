#pragma once

// A combat as one call that asks its own questions, and so holds the folder while it waits.

#include "mwif_pbem/play/turn/combat.h"

namespace mwif {

struct Dialogue {
  /// The line that the player types at a prompt, or nothing at the end of their input.
  std::function<std::optional<std::string>(const std::string&)> ask;
  std::function<void(const std::string&)> tell;
};

/// Goes on from where an earlier call for the same subject has stopped. Returns whether it got to
/// the end.
bool guide_combat(Session& session, const CombatWish& wish, const Dialogue& dialogue);

/// It refers to the dialogue, which must outlive it. At any prompt the player can also add an entry
/// or an attachment, or stop.
class Interview : public CombatQuestions {
 public:
  struct Stopped : std::exception {};

  Interview(Session& open, const Dialogue& dialogue, Stated given);

  void tell(const std::string& line) const { dialogue_->tell(line); }
  /// Tells what the session has gathered so far.
  void tell_notices() const;

  /// Asks until `check` takes the answer. An empty one is `usual`, and is not checked.
  std::string text(const std::string& prompt, const std::string& usual, const Check& check = {});

  std::string pose(const Prompt& prompt, const Check& check) override {
    return text(prompt.text, prompt.usual, check);
  }
  void narrate(const std::string& line) override;
  void note_refusal(const Error& error) override;

 private:
  /// Returns whether `typed` was such a command.
  bool obey(const std::string& typed);

  const Dialogue* dialogue_;
};

}  // namespace mwif
