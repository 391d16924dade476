#include "common/base/prose.h"

#include <fmt/core.h>

#include <stdexcept>

namespace mwif {

Prose::Prose(const Action& action)
    : Prose(action, action.is_call() ? fmt::format("`{}`", in_full(action).text())
                                     : command_words(action)) {}

Prose::Prose(Action action, std::string words)
    : text_(std::move(words)), marks_{{0, text_.size(), {}, std::move(action)}} {}

Prose::Prose(std::string_view pattern, std::initializer_list<Prose> parts) {
  for (const Prose& part : parts) {
    const std::size_t open = pattern.find('{');
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) {
      throw std::logic_error("a message has more parts than braces");
    }
    text_ += pattern.substr(0, open);
    if (close > open + 1) {
      marks_.push_back({text_.size(),
                        part.text_.size(),
                        std::string(pattern.substr(open + 1, close - open - 1)),
                        {}});
    }
    *this += part;
    pattern.remove_prefix(close + 1);
  }
  text_ += pattern;
}

Prose& Prose::operator+=(const Prose& more) {
  for (const Mark& mark : more.marks_) {
    marks_.emplace_back(mark).begin += text_.size();
  }
  text_ += more.text_;
  return *this;
}

Prose in_short(Act act) {
  const std::string words = command_words({act});
  return {Action{act}, fmt::format("`{}`", words.substr(0, words.find(' ')))};
}

Prose in_full(const Action& action) { return {action, "mwif-pbem " + command_words(action)}; }

std::vector<std::string> texts_of(const Notices& notices) {
  std::vector<std::string> texts;
  texts.reserve(notices.size());
  for (const Notice& notice : notices) {
    texts.push_back(notice.message.text());
  }
  return texts;
}

}  // namespace mwif
