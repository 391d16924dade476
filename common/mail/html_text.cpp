#include "common/mail/html_text.h"

#include <glib.h>

#include <array>
#include <charconv>
#include <optional>

#include "common/base/text.h"

namespace mwif::mail {
namespace {

constexpr std::size_t longest_reference = 12;

bool breaks_words(std::string_view tag) {
  constexpr std::array<std::string_view, 9> blocks = {"br", "p",  "div", "li",        "tr",
                                                      "td", "hr", "pre", "blockquote"};
  const Strings words = split_list(lower(tag.substr(0, longest_reference)), " /\t\r\n");
  return !words.empty() && contains(blocks, words.front());
}

std::optional<std::string> character(std::string_view name) {
  using Entity = std::pair<std::string_view, const char*>;
  constexpr std::array<Entity, 6> named = {
      {{"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}}};
  if (const auto* found = std::ranges::find(named, name, &Entity::first); found != named.end()) {
    return found->second;
  }
  if (!name.starts_with('#')) {
    return std::nullopt;
  }
  const bool hex = lower(name).starts_with("#x");
  const std::string_view digits = name.substr(hex ? 2 : 1);
  gunichar code = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), code, hex ? 16 : 10);
  if (code == 0 || g_unichar_validate(code) == 0) {
    return std::nullopt;
  }
  std::array<char, 6> utf8{};
  return std::string(utf8.data(), static_cast<std::size_t>(g_unichar_to_utf8(code, utf8.data())));
}

}  // namespace

std::string html_text(std::string_view html) {
  std::string text;
  while (!html.empty()) {
    std::size_t used = 1;
    if (html.front() == '<') {
      const std::string_view tag = html.substr(1, html.find('>') - 1);
      text += breaks_words(tag) ? "\n" : "";
      used = std::min(html.size(), tag.size() + 2);
    } else if (const std::size_t end = html.substr(0, longest_reference).find(';');
               html.front() == '&' && end != std::string_view::npos) {
      const auto spelt = character(html.substr(1, end - 1));
      text += spelt.value_or("&");
      used = spelt ? end + 1 : 1;
    } else {
      text += html.front();
    }
    html.remove_prefix(used);
  }
  return text;
}

}  // namespace mwif::mail
