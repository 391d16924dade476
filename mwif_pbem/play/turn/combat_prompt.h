#pragma once

// What a player is shown of a combat that is under way.

#include <array>
#include <map>

#include "common/base/error.h"
#include "common/base/text.h"

namespace mwif {

enum class PromptKind : std::uint8_t {
  choice,  ///< One of the choices.
  yes_or_no,
  dice,  ///< "yes", "no", or other dice such as "2d10".
  list,  ///< Options with commas between them. The choices are those described before.
  text,  ///< Any text. The choices are the usual values.
};
constexpr std::array<std::string_view, 5> names(PromptKind /*tag*/) {
  return {"choice", "yes-or-no", "dice", "list", "text"};
}

struct Prompt {
  PromptKind kind{};
  std::string text;
  std::string usual;  ///< What an empty answer stands for.
  Strings choices;
  Strings attributes{};  ///< What each option of a list must have.
};

struct CombatLine {
  std::string text;
  std::optional<std::string> answer{};  ///< Where the text is a question, like the next.
  std::optional<Prompt> prompt{};
  bool final = false;
};

/// A combat as a form: a question with no answer takes its usual one, and no throw is made unasked.
struct CombatSheet {
  std::optional<Strings> answers{};  ///< In place of all that are not final.
  bool go = false;                   ///< Makes the next throw.
  bool drop = false;                 ///< Takes a combat with no throw off the list.
};

struct NextThrow {
  std::string title;
  std::string dice;  ///< "" for an ask.
  std::map<std::string, std::string> stated;
  Strings options;
};

struct CombatStep {
  std::vector<CombatLine> lines;  ///< All so far.
  std::optional<Prompt> prompt;   ///< Nothing once the combat is over, or while it is `waiting`.
  std::string at;                 ///< Names this point of the combat.
  bool can_go_back = false;
  std::optional<Error> refusal;     ///< Why the last answer would not do.
  std::optional<Error> waiting{};   ///< It has no prompt, since a live question awaits its answer.
  std::optional<NextThrow> next{};  ///< What a sheet has stopped before.
};

}  // namespace mwif
