#include "mwif_pbem/play/turn/combat_questions.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/play/turn/ask_options.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif {
namespace {

/// These belong to one question, and are never carried to the next.
bool is_passing(const std::string& fact) {
  return contains(Strings{"count", "most", "result", "unit"}, fact);
}

bool is_yes(const std::string& typed) { return contains(Strings{"y", "yes"}, lower(typed)); }
bool is_no(const std::string& typed) { return contains(Strings{"n", "no"}, lower(typed)); }

}  // namespace

Throw CombatQuestions::make_throw(Kind kind, const Purpose& purpose) {
  return throw_dice(*session_, {kind, purpose, {}}).thrown;
}

void CombatQuestions::remember(const Stated& facts, const Strings& options) {
  for (const auto& [name, value] : facts) {
    if (!is_passing(name)) {
      facts_[name] = value;
    }
  }
  for (const std::string& option : options) {
    options_[key_of(Option::parse(option).name)] = option;
  }
}

bool CombatQuestions::yes_or_no(const std::string& prompt, bool usual) {
  return is_yes(pose({PromptKind::yes_or_no, prompt, usual ? "yes" : "no", {"yes", "no"}},
                     [](const std::string& typed) {
                       if (!is_yes(typed) && !is_no(typed)) {
                         refuse("bad-text", "type yes or no.");
                       }
                     }));
}

std::optional<Dice> CombatQuestions::dice(const std::string& step, const Dice& usual_dice,
                                          bool usual) {
  const std::string typed =
      pose({PromptKind::dice,
            fmt::format("{}: roll {}? Yes, no, or other dice", step, usual_dice.text()),
            usual ? "yes" : "no",
            {"yes", "no"}},
           [](const std::string& answer) {
             if (!is_yes(answer) && !is_no(answer)) {
               static_cast<void>(Dice::parse(answer));
             }
           });
  return is_no(typed) ? std::nullopt
                      : std::optional(is_yes(typed) ? usual_dice : Dice::parse(typed));
}

Strings CombatQuestions::targets(const std::string& what, const Strings& usual) {
  const std::string typed =
      pose({PromptKind::text,
            fmt::format("Name each {} that gets dice of its own, with commas between:", what),
            join(usual),
            {}},
           {});
  return split_list(lower(typed) == "none" ? "" : typed);
}

Strings CombatQuestions::options(const Question& question) {
  Strings described;
  std::ranges::copy(std::views::values(options_), std::back_inserter(described));
  const std::string typed = pose({PromptKind::list, fmt::format("List {}:", question.options), "",
                                  described, attributes_listed(question)},
                                 {});
  Strings options = split_list(lower(typed) == "none" || is_no(typed) ? "" : typed);
  for (std::string& option : options) {
    const auto known =
        options_.find(key_of(session_->folder().units().names.id_or_text('U', option)));
    option = known == options_.end() ? option : known->second;
  }
  return options;
}

Stated CombatQuestions::facts(const Strings& names, bool any_number) {
  Stated stated;
  for (const std::string& name : names) {
    const Fact& fact = session_->folder().terms().charter().ruleset->fact(name);
    std::string value = facts_.contains(name) ? facts_[name] : "";
    if ((fact.fresh || !facts_.contains(name)) && (name != "count" || !any_number)) {
      value =
          pose({PromptKind::text, fmt::format("{} ({})?", name, fact.about),
                name == "count" ? "1" : value, fact.usual},
               [&](const std::string& typed) {
                 refuse_misspelling(typed, fact.usual);
                 if ((name == "count" || name == "most") && !is_digits(typed)) {
                   refuse("bad-text", in_quotes(typed) + " is not a whole number.");
                 }
                 if (fact.number && !Quantity::parse(typed)) {
                   refuse("bad-text", in_quotes(typed) + " is not a number, or odds such as 3:1.");
                 }
               });
    }
    remember({{name, value}}, {});
    if (!value.empty()) {
      stated[name] = value;
    }
  }
  return stated;
}

std::string CombatQuestions::power() {
  const Folder& folder = session_->folder();
  const std::size_t team = folder.now().audience(folder.seat(), Audience::side).size();
  const Table table = folder.now().table();
  if (table.names.size() - team == 1) {
    return "";
  }
  Strings powers;
  for (const Seat seat : table.seats()) {
    if (table.side_of(seat) != table.side_of(folder.seat())) {
      std::ranges::copy(table.powers[seat.index()], std::back_inserter(powers));
    }
  }
  return pose({PromptKind::text,
               "Which power is concerned? For a minor, the power that controls it:", "", powers},
              {});
}

}  // namespace mwif
