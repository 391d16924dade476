#include "mwif_pbem/record_log/phrase.h"

#include <fmt/core.h>

#include <utility>

#include "common/base/error.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

constexpr std::size_t phrase_bytes = 300;

[[noreturn]] void bad(std::string_view phrase, const std::string& cause) {
  refuse("bad-catalog", fmt::format("in {}, {}", in_quotes(phrase), cause),
         "{1} is the first field, {who} is whoever acts, and [...] marks an optional part.");
}

Wording named_in(std::string_view phrase, std::string_view name, const std::vector<Wording>& fields,
                 const std::string& who) {
  if (lower(name) == "who") {
    return {who};
  }
  const int number = parse_int(name).value_or(0);
  if (number < 1 || std::cmp_greater(number, fields.size())) {
    bad(phrase, "there is no field " + in_quotes(name));
  }
  return fields[static_cast<std::size_t>(number - 1)];
}

}  // namespace

std::string fill_phrase(std::string_view phrase, const std::vector<Wording>& fields,
                        const std::string& who) {
  std::string text;
  std::size_t part = std::string::npos;  // Where the open bracket's text starts.
  bool dropped = false;
  for (std::size_t at = 0; at < phrase.size(); ++at) {
    const bool optional = part != std::string::npos;
    if (phrase[at] == '{') {
      const std::size_t end = phrase.find('}', at);
      if (end == std::string_view::npos) {
        bad(phrase, "a { is not closed");
      }
      const Wording field = named_in(phrase, phrase.substr(at + 1, end - at - 1), fields, who);
      dropped = dropped || field.blank;
      text += optional && field.only_tests ? "" : field.text;
      at = end;
    } else if (phrase[at] == '[' && !optional) {
      part = text.size();
      dropped = false;
    } else if (phrase[at] == ']' && optional) {
      text.resize(dropped ? part : text.size());
      part = std::string::npos;
    } else {
      text += phrase[at];
    }
  }
  if (part != std::string::npos) {
    bad(phrase, "a [ is not closed");
  }
  return text;
}

void check_phrase(std::string_view phrase, std::size_t fields) {
  check_label("a phrase", phrase, phrase_bytes);
  static_cast<void>(fill_phrase(phrase, std::vector<Wording>(fields), {}));
}

}  // namespace mwif
