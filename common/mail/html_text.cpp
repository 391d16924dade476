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
  static const Strings within_words =
      split("a b big code em font i s small span strong tt u wbr", " ");
  const Strings words = split_list(lower(tag.substr(0, longest_reference)), " /\t\r\n");
  return !words.empty() && !tag.starts_with('!') && !contains(within_words, words.front());
}

std::string utf8_of(gunichar code) {
  std::array<char, 6> bytes{};
  return {bytes.data(), static_cast<std::size_t>(g_unichar_to_utf8(code, bytes.data()))};
}

std::optional<std::string> character(std::string_view name) {
  using Entity = std::pair<std::string_view, const char*>;
  constexpr std::array<Entity, 6> named = {
      {{"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}}};
  if (const auto* found = std::ranges::find(named, name, &Entity::first); found != named.end()) {
    return found->second;
  }
  // The letters U+00C0 to U+00FF, in order.
  static const Strings latin = split(
      "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute "
      "Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml "
      "Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc "
      "euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash "
      "ugrave uacute ucirc uuml yacute thorn yuml",
      " ");
  if (const auto found = std::ranges::find(latin, name); found != latin.end()) {
    return utf8_of(0xC0 + static_cast<gunichar>(found - latin.begin()));
  }
  if (!name.starts_with('#')) {
    return std::nullopt;
  }
  const bool hex = lower(name).starts_with("#x");
  const std::string_view digits = name.substr(hex ? 2 : 1);
  gunichar code = 0;
  std::from_chars(digits.begin(), digits.end(), code, hex ? 16 : 10);
  if (code == 0 || g_unichar_validate(code) == 0) {
    return std::nullopt;
  }
  return utf8_of(code);
}

/// Whether it only lays out its text.
bool is_plain(std::string_view tag) {
  static const Strings elements = split(
      "a b blockquote body br code div em font head hr html i meta o:p p pre span strong tt u wbr",
      " ");
  static const Strings attributes = split(
      "charset cite class content dir face href http-equiv id lang name rel target type", " ");
  if (tag.starts_with('!')) {
    return tag.starts_with("!--") ? tag.ends_with("--") : !contains(tag, '[');
  }
  const Strings pieces = split(tag, "\"");
  std::string unquoted;
  for (std::size_t index = 0; index < pieces.size(); index += 2) {
    unquoted += pieces[index] + " ";
  }
  const Strings words = split_list(lower(unquoted), " /\t\r\n\f");
  // A browser reads on past a ">" in quotes of either kind.
  return pieces.size() % 2 == 1 && !contains(unquoted, '\'') && !words.empty() &&
         contains(elements, words.front()) &&
         std::all_of(words.begin() + 1, words.end(), [](const std::string& word) {
           return contains(attributes, word.substr(0, word.find('=')));
         });
}

}  // namespace

std::string doubtful_tag(std::string_view html) {
  constexpr std::size_t longest_plain = 4096;
  for (std::size_t start = html.find('<'); start != std::string_view::npos;
       start = html.find('<')) {
    html.remove_prefix(start + 1);
    const std::string_view tag = html.substr(0, html.find('>'));
    if (tag.size() > longest_plain || !is_plain(tag)) {
      return "<" + std::string(tag.substr(0, longest_plain)) + ">";
    }
    html.remove_prefix(tag.size());
  }
  return "";
}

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
