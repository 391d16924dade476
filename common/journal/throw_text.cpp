#include "common/journal/throw_text.h"

#include <fmt/core.h>

#include <limits>
#include <numeric>
#include <set>

#include "common/base/unicode.h"
#include "common/journal/dice.h"

namespace mwif {
namespace {

constexpr std::size_t longest_list_shown = 24;
constexpr std::size_t excerpt_bytes = 160;

/// One line with a space at each end, as it would read after any wrapping or quoting.
std::string flattened(std::string_view text) {
  return " " + squeeze(replace_all(replace_all(text, ">", " "), "\xC2\xA0", " ")) + " ";
}

/// Where the first "Roll #14:" or "Draw #14:" starts in flattened text.
std::size_t find_throw(std::string_view flat) {
  constexpr std::size_t word = 4;
  for (std::size_t at = flat.find(" #", word); at != std::string_view::npos;
       at = flat.find(" #", at + 1)) {
    const std::string before = lower(flat.substr(at - word, word));
    const std::size_t end = flat.find_first_not_of("0123456789", at + 2);
    if ((before == "roll" || before == "draw") && end > at + 2 && flat.at(end) == ':') {
      return at - word;
    }
  }
  return std::string_view::npos;
}

std::string excerpt(std::string_view flat, std::size_t at) {
  const std::string_view rest = flat.substr(at, excerpt_bytes);
  const std::size_t stop = rest.find(". ");
  return printable(trim(stop == std::string_view::npos ? rest : rest.substr(0, stop + 1)));
}

std::string source_of(const Purpose& purpose) {
  if (purpose.dice) {
    return purpose.dice->text();
  }
  const bool listed = purpose.from.size() <= longest_list_shown;
  return fmt::format("{} of {}{}", purpose.count, purpose.from.size(),
                     listed ? " (" + join(purpose.from, "; ") + ")" : "");
}

}  // namespace

int Throw::total() const {
  return std::accumulate(result.value().dice.begin(), result.value().dice.end(), 0);
}

Throw throw_of(const Event& event, const Openings& openings) {
  const Body& body = event.body();
  const Outcome& outcome = event.outcome();
  Throw thrown{event.serial(), event.seat(), event.receipt.document.player,
               event.kind(),   body.purpose, outcome.result};
  if (!body.reveal || !outcome.hash || body.purpose.has_value() != outcome.result.has_value() ||
      body.cover.has_value() != outcome.cover.has_value() ||
      body.purpose.has_value() == body.cover.has_value()) {
    reject("malformed", "the receipt does not answer the throw that was requested");
  }
  if (commitment(body.reveal->value) != body.reveal->hash) {
    reject("biased-dice", "the player's dice value is not the one that they had committed to");
  }
  if (body.cover && openings.has(*body.cover) && openings.has(*outcome.cover)) {
    thrown.purpose = openings.open<Purpose>(*body.cover);
    thrown.result = openings.open<Result>(*outcome.cover);
  }
  if (thrown.purpose) {
    check_purpose(thrown.kind, *thrown.purpose);
    check_result(*thrown.purpose, *thrown.result, body.reveal->value, *outcome.hash);
  }
  return thrown;
}

std::string label_of(const Throw& open) {
  const Purpose& purpose = open.purpose.value();
  return open.result.value().title + (purpose.subject.empty() ? "" : ", " + purpose.subject) +
         (purpose.round == 1 ? "" : fmt::format(", round {}", purpose.round));
}

std::string result_of(const Throw& open) {
  const Result& result = open.result.value();
  if (result.dice.empty()) {
    return join(result.drawn, "; ");
  }
  Strings dice;
  for (const int die : result.dice) {
    dice.push_back(std::to_string(die));
  }
  if (result.sides.size() == dice.size()) {
    std::ranges::transform(
        result.sides, dice, dice.begin(),
        [](const std::string& side, const std::string& die) { return side + " " + die; });
    return join(dice);
  }
  return dice.size() == 1 ? dice.front() : fmt::format("{} = {}", join(dice, " + "), open.total());
}

std::string line_of(const Throw& thrown) {
  const std::string start = fmt::format("{} #{}: {}", thrown.kind == Kind::roll ? "Roll" : "Draw",
                                        thrown.serial, thrown.player);
  if (!thrown.purpose) {
    return start + ", sealed until all have finished the phase.";
  }
  const Purpose& purpose = *thrown.purpose;
  return fmt::format("{}, step {} {}{}: {} gave {}.", start, purpose.step, label_of(thrown),
                     purpose.stated.empty() ? "" : ", stating " + stated_text(purpose.stated),
                     source_of(purpose), result_of(thrown));
}

bool mentions_throw(std::string_view text) {
  return find_throw(flattened(text)) != std::string_view::npos;
}

void check_lines_held(std::string_view text, const Strings& lines) {
  const std::string flat = flattened(text);
  for (const std::string& line : lines) {
    const std::string wanted = flattened(line);
    if (flat.find(wanted) != std::string::npos) {
      continue;
    }
    const std::size_t at = flat.find(wanted.substr(0, wanted.find(':') + 1));
    if (at == std::string::npos) {
      reject("text-differs",
             fmt::format(R"(the email's text leaves out what was signed: "{}")", printable(line)));
    }
    reject("text-differs", fmt::format(R"(the email's text says "{}", but what was signed is "{}")",
                                       excerpt(flat, at), printable(line)));
  }
}

void check_no_other_lines(std::string_view text, const Strings& lines, Serial first) {
  std::set<std::string, std::less<>> known;
  std::ranges::transform(lines, std::inserter(known, known.end()),
                         [](const std::string& line) { return flattened(line).substr(1); });
  const std::string flat = flattened(text);
  std::string_view rest = flat;
  for (std::size_t at = find_throw(rest); at != std::string_view::npos; at = find_throw(rest)) {
    rest.remove_prefix(at);
    const std::string_view start = rest.substr(0, rest.find(':') + 1);
    std::size_t length = 0;
    for (auto line = known.lower_bound(start); line != known.end() && line->starts_with(start);
         ++line) {
      length = rest.starts_with(*line) ? line->size() - 1 : length;
    }
    const std::size_t digits = start.find('#') + 1;
    if (length == 0 &&
        std::cmp_greater_equal(parse_int(start.substr(digits, start.size() - digits - 1))
                                   .value_or(std::numeric_limits<int>::max()),
                               first)) {
      reject("text-differs", fmt::format(R"(the email's text shows dice that nobody signed: "{}")",
                                         excerpt(rest, 0)));
    }
    rest.remove_prefix(std::max(length, start.size()));
  }
}

}  // namespace mwif
