#pragma once

// Text for a player, in which facts and actions are also data:
//
//   prose("Your plan has {moves}: {}.", counted(2, "move"), Act::review_plan)
//
// Its `text()` is "Your plan has 2 moves: `mwif-pbem plan review`.", and its two marks say where
// the fact and the action stand. A mark never comes from text, so no opponent's words can make one.

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "common/base/action.h"

namespace mwif {

class Prose {
 public:
  /// A stretch of the text that is either a named fact or an action.
  struct Mark {
    std::size_t begin = 0;
    std::size_t size = 0;
    std::string fact;
    std::optional<Action> action;
  };

  Prose() = default;
  Prose(std::string text) : text_(std::move(text)) {}
  template <class Text>
    requires std::convertible_to<const Text&, std::string>
  Prose(const Text& text) : text_(text) {}
  /// From a pointer and a size, or two iterators, as a string.
  template <class Start, class End>
    requires std::constructible_from<std::string, Start, End>
  Prose(Start start, End end) : text_(start, end) {}
  Prose(Act act) : Prose(Action{act}) {}
  Prose(const Action& action);
  /// The action in other `words` than its usual ones.
  Prose(Action action, std::string words);

  /// Each pair of braces in `pattern` takes the next part. A name in them makes that part a fact.
  Prose(std::string_view pattern, std::initializer_list<Prose> parts);

  /// With each action as the command line words it.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// In the order of the text.
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  Prose& operator+=(const Prose& more);
  friend Prose operator+(Prose start, const Prose& more) { return std::move(start += more); }

 private:
  std::string text_;
  std::vector<Mark> marks_;
};

template <class... Parts>
[[nodiscard]] Prose prose(std::string_view pattern, const Parts&... parts) {
  const auto as_prose = []<class Part>(const Part& part) {
    if constexpr (std::integral<Part>) {
      return Prose(std::to_string(part));
    } else {
      return Prose(part);
    }
  };
  return Prose(pattern, {as_prose(parts)...});
}

/// For a sentence that names the action in one word: "`fetch` it from your mailbox".
[[nodiscard]] Prose in_short(Act act);
/// For an action that ends its sentence after a colon, to be copied whole.
[[nodiscard]] Prose in_full(const Action& action);

/// Something that a player should hear, and that is no failure.
struct Notice {
  std::string code;  ///< A stable word for programs.
  Prose message;
};

using Notices = std::vector<Notice>;

[[nodiscard]] std::vector<std::string> texts_of(const Notices& notices);

}  // namespace mwif
