#include "common/journal/throw_text.h"

#include <fmt/core.h>

#include <limits>
#include <numeric>
#include <set>

#include "common/base/unicode.h"
#include "common/journal/dice.h"
#include "common/journal/pool.h"
#include "common/rules/assistant.h"

namespace mwif {
namespace {

constexpr std::size_t longest_list_shown = 24;
constexpr std::size_t excerpt_bytes = 160;

/// One line with a space at each end, as it would read after any wrapping or quoting.
std::string flattened(std::string_view text) {
  return " " + squeeze(replace_all(replace_all(text, ">", " "), "\xC2\xA0", " ")) + " ";
}

/// Where the first "Roll #14:" or the like starts in flattened text. "Task #1:" is no ask.
std::size_t find_throw(std::string_view flat) {
  for (std::size_t at = flat.find(" #"); at != std::string_view::npos;
       at = flat.find(" #", at + 1)) {
    const std::string before =
        lower(flat.substr(at - std::min<std::size_t>(at, 4), std::min<std::size_t>(at, 4)));
    const bool ask = before.ends_with("ask") && slug(before) == "ask";
    const std::size_t end = flat.find_first_not_of("0123456789", at + 2);
    if ((ask || before == "roll" || before == "draw" || before == "pool") && end > at + 2 &&
        flat.at(end) == ':') {
      return at - (ask ? 3 : 4);
    }
  }
  return std::string_view::npos;
}

std::string excerpt(std::string_view flat, std::size_t at) {
  const std::string_view rest = flat.substr(at, excerpt_bytes);
  const std::size_t stop = rest.find(". ");
  return printable(trim(stop == std::string_view::npos ? rest : rest.substr(0, stop + 1)));
}

std::string listed(const Strings& items) {
  return items.size() <= longest_list_shown ? " (" + join(items, "; ") + ")" : "";
}

std::string source_of(const Throw& thrown) {
  const Purpose& purpose = thrown.purpose.value();
  if (purpose.dice) {
    return purpose.dice->text();
  }
  return purpose.pool.empty()
             ? fmt::format("{} of {}{}", purpose.count, purpose.from.size(), listed(purpose.from))
             : pool_source_of(thrown);
}

std::string pool_change(const Purpose& change) {
  static const std::map<std::string_view, std::string_view> sentences = {
      {make_pool, "makes the pool {1} with {0}"},
      {add_to_pool, "adds {0} to the pool {1}"},
      {return_to_pool, "returns {0} to the pool {1}"},
      {show_chits, "shows {0} of the pool {1}"},
      {discard_chits, "discards {0} of the pool {1}"},
      {remove_chits, "puts {0} of the pool {1} out of play"},
      {move_chits, "moves {0} of the pool {1} to {2}"},
      {shuffle_discards, "shuffles the discards, {0}, back into the pool {1}"}};
  return fmt::format(fmt::runtime(sentences.at(change.step)),
                     counted(change.from.size(), "chit") + listed(chits_of(change)), change.pool,
                     change.pile.empty() ? "their hand" : "the pile " + change.pile);
}

/// Whether the receipt has just what answers that kind of request.
bool is_answered(const Event& event) {
  const Body& body = event.body();
  const Outcome& outcome = event.outcome();
  const bool dice = uses_dice(event.kind());
  const bool covered =
      body.cover || event.kind() == Kind::pool || (body.purpose && body.purpose->secret);
  return body.purpose.has_value() != body.cover.has_value() && (dice || body.purpose) &&
         body.reveal.has_value() == dice && outcome.hash.has_value() == dice &&
         outcome.cover.has_value() == covered && outcome.result.has_value() == (dice && !covered) &&
         (event.kind() != Kind::ask || outcome.answers.size() == 1);
}

std::string answer_clause(const Throw& ask) {
  const Answer& answer = ask.answers.at(0);
  if (answer.live) {
    return ask.lacks_answer() ? "put to " + answer.player
                              : answer.player + " answers " + result_of(ask);
  }
  return (answer.orders == 0 ? "the default for " + answer.player + " is "
                             : answer.player + "'s orders answer ") +
         result_of(ask);
}

std::string dice_text(const Throw& open) {
  const Result& result = open.result.value();
  Strings dice;
  for (const int die : result.dice) {
    dice.push_back(std::to_string(die));
  }
  if (const Strings& targets = open.purpose.value().from; !targets.empty()) {
    const std::ptrdiff_t each = std::ssize(dice) / std::ssize(targets);
    Strings shares;
    for (const std::string& target : targets) {
      const auto first = dice.begin() + (each * std::ssize(shares));
      shares.push_back(in_words(Strings(first, first + each)) + " for " + target);
    }
    return join(shares, "; ");
  }
  if (result.sides.size() == dice.size()) {
    std::ranges::transform(
        result.sides, dice, dice.begin(),
        [](const std::string& side, const std::string& die) { return side + " " + die; });
    return join(dice);
  }
  return dice.size() == 1 ? dice.front() : fmt::format("{} = {}", join(dice, " + "), open.total());
}

}  // namespace

int Throw::total() const {
  return std::accumulate(result.value().dice.begin(), result.value().dice.end(), 0);
}

std::vector<Throw> Throw::apart() const {
  const Strings& targets = purpose.value().from;
  if (kind != Kind::roll || targets.empty()) {
    return {*this};
  }
  const std::vector<int>& dice = result.value().dice;
  const std::ptrdiff_t each = std::ssize(dice) / std::ssize(targets);
  std::vector<Throw> rolls;
  for (const std::string& target : targets) {
    const auto first = dice.begin() + (each * std::ssize(rolls));
    Throw& roll = rolls.emplace_back(*this);
    roll.purpose.value().from = {target};
    roll.result.value().dice.assign(first, first + each);
  }
  return rolls;
}

void Throw::take_answer(const Event& answer) {
  reply = answer.serial();
  answers.at(0).items = answer.body().answer;
  answers.at(0).player = answer.receipt.document.player;
}

Throw Throw::shared() const {
  Throw shown = *this;
  if (is_secret()) {
    shown.result.reset();
  }
  return shown;
}

Throw Throw::opened(const Opening& opening) const {
  if (!purpose || !wager || opening.cover() != wager->cover) {
    reject("false-proof", fmt::format("that is not the opening of {} #{}", name_of(kind), serial));
  }
  Throw open = *this;
  open.result = decode<Result>(opening.value.text());
  check_result(*purpose, *open.result, wager->player_value, wager->server_hash);
  if (purpose->draws_from_hand() &&
      taken != resolve(*purpose, {}, wager->player_value, open.result->value).drawn) {
    reject("biased-dice", "the chits that were taken are not those that the dice pick");
  }
  return open;
}

Throw throw_of(const Event& event, const Openings& openings) {
  const Body& body = event.body();
  const Outcome& outcome = event.outcome();
  Throw thrown{event.serial(), event.seat(), event.receipt.document.player,
               event.kind(),   body.purpose, outcome.result,
               outcome.answers};
  thrown.seen = event.request.document.seen.value_or(Mark()).serial;
  thrown.taken = outcome.taken;
  if (!is_answered(event)) {
    reject("malformed", "the receipt does not answer the throw that was requested");
  }
  if (body.reveal && commitment(body.reveal->value) != body.reveal->hash) {
    reject("biased-dice", "the player's dice value is not the one that they had committed to");
  }
  if (body.cover && openings.has(*body.cover)) {
    if (auto purpose = openings.open<Purpose>(*body.cover);
        purpose.secret || openings.has(*outcome.cover)) {
      thrown.purpose = std::move(purpose);
    }
  }
  if (thrown.purpose) {
    check_purpose(thrown.kind, *thrown.purpose);
  }
  if (thrown.result) {
    check_result(*thrown.purpose, *thrown.result, body.reveal->value, *outcome.hash);
  } else if (body.reveal) {
    thrown.wager = {*outcome.cover, body.reveal->value, *outcome.hash};
  }
  return thrown.wager && thrown.purpose && openings.has(*outcome.cover)
             ? thrown.opened(openings.at(*outcome.cover))
             : thrown;
}

Throw unopened_throw_of(const Event& event, const Openings& openings) {
  Openings purpose;
  if (const auto& cover = event.body().cover; cover && openings.has(*cover)) {
    purpose.add(openings.at(*cover));
  }
  return throw_of(event, purpose);
}

std::string label_of(const Throw& open) {
  const Purpose& purpose = open.purpose.value();
  if (open.kind == Kind::pool) {
    return purpose.step + " " + purpose.pool;
  }
  return (purpose.title.empty() ? open.result.value().title : purpose.title) +
         (purpose.subject.empty() ? "" : ", " + purpose.subject) +
         (purpose.round == 1 ? "" : fmt::format(", round {}", purpose.round));
}

std::string pool_source_of(const Throw& draw) {
  const Purpose& purpose = draw.purpose.value();
  const std::string pile = purpose.pile.empty() ? "" : " into the pile " + purpose.pile;
  if (!purpose.draws_from_hand()) {
    return fmt::format("{} from the pool {}{}", purpose.count, purpose.pool, pile);
  }
  return fmt::format("{} of {} held chits{} of the pool {}, taking {}{}", purpose.count,
                     purpose.from.size(), listed(purpose.from), purpose.pool,
                     join(draw.taken, "; "), pile);
}

Strings chits_of(const Purpose& change) {
  Strings chits = change.from;
  for (std::size_t index = 0; index < change.faces.size(); ++index) {
    chits.at(index) += ": " + change.faces[index];
  }
  return chits;
}

std::string result_of(const Throw& open) {
  if (open.kind == Kind::ask) {
    return open.lacks_answer() ? "no answer yet" : answer_text(open.answers.at(0).items);
  }
  if (!open.result) {
    return open.kind == Kind::pool ? "" : "secret";
  }
  std::string text = open.result->dice.empty() ? answer_text(open.result->drawn) : dice_text(open);
  for (const Answer& answer : open.answers) {
    text += answer.orders == 0 ? ""
                               : fmt::format("; {}, by {}'s orders: {}", answer.title,
                                             answer.player, answer_text(answer.items));
  }
  return text;
}

std::string line_of(const Throw& thrown) {
  std::string start = fmt::format("{} #{}: {}", name_of(thrown.kind), thrown.serial, thrown.player);
  start.front() = static_cast<char>(start.front() - 'a' + 'A');
  if (!thrown.purpose) {
    return start + ", sealed until all have finished the phase.";
  }
  const Purpose& purpose = *thrown.purpose;
  if (thrown.kind == Kind::pool) {
    return fmt::format("{} {}.", start, pool_change(purpose));
  }
  // An id that is a word only repeats the step's name.
  const bool numbered = purpose.step.find_first_of("0123456789") != std::string::npos;
  start += fmt::format(", {}{}{}", numbered ? "step " + purpose.step + " " : "", label_of(thrown),
                       purpose.stated.empty() ? "" : ", stating " + stated_text(purpose.stated));
  if (thrown.kind == Kind::ask) {
    return fmt::format("{}{}: {}.", start,
                       purpose.from.empty() ? ""
                                            : ", with " + counted(purpose.from.size(), "option") +
                                                  listed(purpose.from),
                       answer_clause(thrown));
  }
  if (!thrown.result) {
    return fmt::format("{}: {}, kept secret.", start, source_of(thrown));
  }
  return fmt::format("{}: {} gave {}{}.", start, source_of(thrown), result_of(thrown),
                     purpose.secret ? ", in secret" : "");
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
    const std::size_t number = start.find('#') + 1;
    if (length == 0 &&
        std::cmp_greater_equal(parse_int(start.substr(number, start.size() - number - 1))
                                   .value_or(std::numeric_limits<int>::max()),
                               first)) {
      reject("text-differs", fmt::format(R"(the email's text shows dice that nobody signed: "{}")",
                                         excerpt(rest, 0)));
    }
    rest.remove_prefix(std::max(length, start.size()));
  }
}

}  // namespace mwif
