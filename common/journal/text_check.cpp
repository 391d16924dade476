#include "common/journal/text_check.h"

#include <fmt/core.h>

#include <set>

#include "common/base/unicode.h"

namespace mwif {
namespace {

constexpr std::size_t most_lines_listed = 200;
constexpr std::size_t listed_bytes = 300;
/// What links and the like can add to a line.
constexpr std::size_t mangling_bytes = 300;
constexpr std::string_view digits = "0123456789";
constexpr std::string_view gave = " gave ";

/// Less what mail programs change unasked.
std::string unadorned(std::string_view text) {
  std::string plain = valid_utf8(text);
  for (const auto& [from, to] : {std::pair(">", " "),
                                 {"\u00A0", " "},
                                 {"\u00AD", ""},
                                 {"\u200B", ""},
                                 {"\uFEFF", ""},
                                 {"\u2018", "'"},
                                 {"\u2019", "'"},
                                 {"\u201C", "\""},
                                 {"\u201D", "\""}}) {
    plain = replace_all(plain, from, to);
  }
  return plain;
}

/// Its words, with a space after each.
std::string words_in(std::string_view text) { return squeeze(unadorned(text)) + " "; }

std::string cut_short(std::string_view line) {
  return printable(valid_utf8(trim(line.substr(0, listed_bytes)))) +
         (line.size() > listed_bytes ? "..." : "");
}

/// Runs of whole words, to be found in a text.
class Phrases {
 public:
  void add(const Strings& lines) {
    std::ranges::transform(lines, std::inserter(all_, all_.end()), words_in);
  }

  /// The longest that `rest` starts with, or "".
  [[nodiscard]] std::string_view at_start_of(std::string_view rest) const {
    for (auto found = all_.upper_bound(rest); found != all_.begin();
         found = all_.upper_bound(rest)) {
      if (const std::string& phrase = *--found; rest.starts_with(phrase)) {
        return phrase;
      }
      rest = {rest.begin(), std::ranges::mismatch(rest, *found).in1};
    }
    return {};
  }

  /// Visits the phrases in `words`, and the runs of other words between them, by their offsets.
  void part(std::string_view words, const std::function<void(std::string_view)>& on_phrase,
            const std::function<void(std::size_t, std::size_t)>& on_other) const {
    std::size_t other = 0;
    for (std::size_t at = 0; at < words.size();) {
      const std::string_view phrase = at_start_of(words.substr(at));
      if (phrase.empty()) {
        at = words.find(' ', at) + 1;
        continue;
      }
      if (other < at) {
        on_other(other, at);
      }
      on_phrase(phrase);
      other = at += phrase.size();
    }
    if (other < words.size()) {
      on_other(other, words.size());
    }
  }

 private:
  std::set<std::string, std::less<>> all_;
};

struct Mention {
  std::size_t start = std::string_view::npos;
  Serial serial = 0;
};

/// The first "Roll #14:", "roll 14:" or the like from `at` on, in lower-case words.
Mention next_mention(std::string_view words, std::size_t at) {
  for (at = words.find(':', at); at != std::string_view::npos; at = words.find(':', at + 1)) {
    std::string_view before = words.substr(0, at);
    const std::size_t number = before.find_last_not_of(digits) + 1;
    const auto serial = parse_int(before.substr(number));
    before = before.substr(0, number);
    for (const char mark : {' ', '#', ' '}) {
      before.remove_suffix(before.ends_with(mark) ? 1 : 0);
    }
    if (serial && (before.ends_with("roll") || before.ends_with("draw"))) {
      return {before.size() - 4, *serial};
    }
  }
  return {};
}

/// The numbers in "7 + 9 = 16" at the start of `words`.
std::vector<int> sum_at_start(std::string_view words) {
  std::vector<int> numbers;
  while (!words.empty() && contains(digits, words.front())) {
    const std::size_t end = std::min(words.find_first_not_of(digits), words.size());
    numbers.push_back(parse_int(words.substr(0, end)).value_or(-1));
    words = trim(words.substr(end));
    if (!words.starts_with('+') && !words.starts_with('=')) {
      break;
    }
    words = trim(words.substr(1));
  }
  return numbers;
}

/// Whether the words after a "gave" are the true result. Nothing where they state none.
std::optional<bool> is_true_result(std::string_view before, std::string_view after,
                                   const Throw& thrown) {
  const Result& result = thrown.result.value();
  const std::string truth = std::string(trim(words_in(result_of(thrown))));
  if (thrown.kind == Kind::draw) {
    return before.starts_with(
               trim(words_in(fmt::format("Draw #{}: {},", thrown.serial, thrown.player))))
               ? std::optional(after.starts_with(truth + ".") || trim(after) == truth)
               : std::nullopt;
  }
  // Without the dice before it, it can be a remark: "with the modifiers that gave 18".
  const std::size_t letter = before.find_last_not_of(digits);
  if (letter == std::string_view::npos || letter + 1 == before.size() || before[letter] != 'd') {
    return std::nullopt;
  }
  // So it can with a word before those: "last turn my 2d10 gave 19".
  const std::string_view lead =
      trim(before.substr(0, before.substr(0, letter).find_last_not_of(digits) + 1));
  if (!lead.empty() && contains(std::string_view("abcdefghijklmnopqrstuvwxyz"), lead.back())) {
    return std::nullopt;
  }
  if (!thrown.purpose.value().from.empty()) {
    const auto figures = [](std::string text) {
      std::erase_if(text, [](char c) { return !contains(digits, c); });
      return text;
    };
    const std::string said = figures(std::string(after));
    return said.size() < figures(truth).size() ? std::nullopt
                                               : std::optional(said.starts_with(figures(truth)));
  }
  if (!result.sides.empty() && !after.empty() && !contains(digits, after.front())) {
    const auto clause = [](std::string_view text) {
      return text.substr(0, text.find_first_of(".;"));
    };
    return clause(after).find_first_of(digits) == std::string_view::npos
               ? std::nullopt
               : std::optional(fold(clause(after)) == fold(clause(truth)));
  }
  std::vector<int> said = sum_at_start(after);
  if (said.empty()) {
    return std::nullopt;
  }
  if (said.size() == result.dice.size() + 1 && said.back() == thrown.total()) {
    said.pop_back();
  }
  return said == result.dice || said == std::vector{thrown.total()};
}

/// `said` starts with a mention of the throw, and ends before any other.
void check_statement(std::string_view said, const Throw& thrown) {
  if (!has_text(said, gave)) {
    return;
  }
  const std::string line = line_of(thrown);
  said = said.substr(0, line.size() + mangling_bytes);
  // It has as many sentences as the true line.
  std::size_t end = said.find(". ");
  for (std::size_t stop = line.find(". "); stop != std::string::npos && end != std::string::npos;
       stop = line.find(". ", stop + 1)) {
    end = said.find(". ", end + 1);
  }
  said = said.substr(0, end == std::string_view::npos ? end : end + 1);
  bool contradicted = false;
  for (std::size_t at = said.find(gave); at != std::string_view::npos;
       at = said.find(gave, at + 1)) {
    const auto truthful = is_true_result(said.substr(0, at), said.substr(at + gave.size()), thrown);
    if (truthful.value_or(false)) {
      return;
    }
    contradicted = contradicted || truthful.has_value();
  }
  if (contradicted) {
    reject("text-differs", fmt::format(R"(the email's text says "{}", but what was signed is "{}")",
                                       cut_short(said), printable(line)));
  }
}

void check_statements(std::string_view words, const std::vector<Throw>& throws) {
  const std::string small = lower(words);
  for (Mention mention = next_mention(small, 0); mention.start != std::string_view::npos;) {
    const Mention next = next_mention(small, small.find(':', mention.start) + 1);
    const auto thrown = std::ranges::lower_bound(throws, mention.serial, {}, &Throw::serial);
    if (thrown != throws.end() && thrown->serial == mention.serial && thrown->result &&
        !thrown->is_secret()) {
      check_statement(words.substr(mention.start, next.start - mention.start), *thrown);
    }
    mention = next;
  }
}

/// Gathers the verdict, a text at a time.
class TextJudge {
 public:
  explicit TextJudge(const GivenText& given) : given_(&given) {
    phrases_.add(given.required);
    phrases_.add(given.allowed);
    phrases_.add({given.sign_off});
  }

  /// Returns the phrases that it holds.
  std::set<std::string_view> read(std::string_view text, const std::string& label) {
    const std::string plain = unadorned(text);
    std::string words;
    std::vector<std::size_t> line_ends;
    for (std::string_view rest = plain; !rest.empty();) {
      const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
      if (const std::string line = squeeze(rest.substr(0, length)); !line.empty()) {
        line_ends.push_back((words += line + " ").size());
      }
      rest.remove_prefix(length);
    }
    verdict_.has_text = verdict_.has_text || !words.empty();
    std::set<std::string_view> held;
    auto unlisted = line_ends.begin();
    phrases_.part(
        words, [&](std::string_view phrase) { held.insert(phrase); },
        [&](std::size_t start, std::size_t end) {
          unlisted = std::upper_bound(unlisted, line_ends.end(), start);
          for (; unlisted != line_ends.end(); ++unlisted) {
            const std::size_t first = unlisted == line_ends.begin() ? 0 : *(unlisted - 1);
            if (first >= end) {
              break;
            }
            list(label, std::string_view(words).substr(first, *unlisted - first));
          }
        });
    return held;
  }

  /// A copy of the tool's own text must be whole, whatever the other parts hold.
  void read_body(std::string_view text) {
    const std::set<std::string_view> held = read(text, "");
    const bool own = held.contains(words_in(given_->sign_off));
    verdict_.quotes_all = verdict_.quotes_all || own;
    for (const std::string& line : own || !held.empty() ? given_->required : Strings()) {
      if (held.contains(words_in(line))) {
        quoted_.insert(line);
      } else if (own) {
        lacked_.insert(line);
      }
    }
  }

  [[nodiscard]] TextVerdict verdict() && {
    for (const std::string& line : verdict_.has_text ? given_->required : Strings()) {
      if (lacked_.contains(line) || !quoted_.contains(line)) {
        verdict_.left_out.push_back(line);
      }
    }
    verdict_.quotes_all = (verdict_.quotes_all || !quoted_.empty()) && verdict_.left_out.empty();
    return std::move(verdict_);
  }

 private:
  void list(const std::string& label, std::string_view line) {
    const bool room = verdict_.unsigned_lines.size() < most_lines_listed;
    // A message has its text both plain and as HTML.
    if (room && contains(verdict_.unsigned_lines, label + cut_short(line))) {
      return;
    }
    ++verdict_.unsigned_count;
    if (room) {
      verdict_.unsigned_lines.push_back(label + cut_short(line));
    }
  }

  const GivenText* given_;
  Phrases phrases_;
  std::set<std::string> quoted_;
  std::set<std::string> lacked_;
  TextVerdict verdict_;
};

}  // namespace

void check_dice_in(std::string_view text, const std::vector<Throw>& throws,
                   const Strings& signed_lines) {
  const std::string words = words_in(text);
  if (!has_text(words, gave)) {
    return;
  }
  Phrases phrases;
  phrases.add(signed_lines);
  phrases.part(
      words, [](std::string_view /*phrase*/) {},
      [&](std::size_t start, std::size_t end) {
        check_statements(std::string_view(words).substr(start, end - start), throws);
      });
}

TextVerdict judge_text(const GivenText& given, const Strings& subjects, const Strings& texts) {
  TextJudge judge(given);
  for (const std::string& subject : subjects) {
    judge.read(subject, "Subject: ");
  }
  for (const std::string& text : texts) {
    judge.read_body(text);
  }
  return std::move(judge).verdict();
}

}  // namespace mwif
