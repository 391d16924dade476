#include "common/rules/values.h"

#include <fmt/core.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/unicode.h"

namespace mwif {

Seat Seat::parse(std::string_view text) {
  const int number = text.starts_with('P') ? parse_int(text.substr(1)).value_or(0) : 0;
  if (number < 1) {
    refuse("malformed", in_quotes(text) + " is not a seat such as P1");
  }
  return Seat(static_cast<std::size_t>(number) - 1);
}

Dice Dice::parse(std::string_view text) {
  const Strings pieces = split(trim(text), "dD");
  if (pieces.size() != 2 || !is_digits(pieces[1]) || !is_digits("0" + pieces[0])) {
    refuse("bad-dice", in_quotes(text) + " is not dice such as 2d10",
           prose("State a modifier apart from the dice, as in {}.",
                 Action{Act::with_stated, {"modifier=2"}}));
  }
  const Dice dice{pieces[0].empty() ? 1 : parse_int(pieces[0]).value_or(0),
                  parse_int(pieces[1]).value_or(0)};
  if (dice.count < 1 || dice.count > limits::dice || dice.faces < 2 ||
      dice.faces > limits::die_faces) {
    refuse("bad-dice", fmt::format("cannot roll {}: a roll has 1 to {} dice of 2 to {} faces",
                                   in_quotes(text), limits::dice, limits::die_faces));
  }
  return dice;
}

std::string Dice::text() const { return fmt::format("{}d{}", count, faces); }

int stated_number(const Stated& stated, const std::string& name) {
  const auto found = stated.find(name);
  return found == stated.end() ? 0 : parse_int(found->second).value_or(0);
}

std::string stated_text(const Stated& stated) {
  Strings pairs;
  for (const auto& [name, value] : stated) {
    pairs.push_back(fmt::format("{}={}", name, value));
  }
  return join(pairs);
}

Stated read_stated(const Strings& pairs) {
  Stated stated;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) {
      refuse("bad-number", in_quotes(pair) + " is not NAME=VALUE",
             prose("Write it as in {}.", Action{Act::with_stated, {"needs=3"}}));
    }
    const std::string name = lower(squeeze(pair.substr(0, equals)));
    const std::string value = squeeze(pair.substr(equals + 1));
    const auto number = parse_int(value);
    if (!stated.emplace(name, number ? std::to_string(*number) : value).second) {
      refuse("bad-number", in_quotes(name) + " is stated twice");
    }
  }
  return stated;
}

}  // namespace mwif
