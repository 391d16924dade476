#include "mwif_pbem/released/interview.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/play/turn/draft_entries.h"

namespace mwif {
namespace {

/// These belong to one question, and are never carried to the next.
bool is_passing(const std::string& fact) {
  return contains(Strings{"count", "most", "result", "unit"}, fact);
}

bool is_yes(const std::string& typed) { return contains(Strings{"y", "yes"}, lower(typed)); }
bool is_no(const std::string& typed) { return contains(Strings{"n", "no"}, lower(typed)); }

}  // namespace

Interview::Interview(Session& session, const Dialogue& dialogue, Stated given)
    : session_(&session), dialogue_(&dialogue), facts_(std::move(given)) {
  tell(
      "Enter takes what stands in brackets. At any prompt you can type: add ENTRY, attach FILE, or "
      "quit.");
  tell(
      "A list looks like: Lodz INF cost=3 strength=4, U302 CAV cost=2 strength=3. Or like: "
      "H2013 distance=1, Kiel distance=4.");
}

void Interview::tell_notices() const {
  for (const std::string& notice : std::exchange(session_->news().notices, {})) {
    tell(notice);
  }
}

void Interview::remember(const Stated& facts, const Strings& options) {
  for (const auto& [name, value] : facts) {
    if (!is_passing(name)) {
      facts_[name] = value;
    }
  }
  for (const std::string& option : options) {
    options_[key_of(Option::parse(option).name)] = option;
  }
}

bool Interview::obey(const std::string& typed) {
  const std::string word = lower(split(typed, " ").front());
  std::string rest(trim(typed.substr(word.size())));
  if (rest.empty() || (word != "add" && word != "attach")) {
    return false;
  }
  if (rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"')) {
    rest = rest.substr(1, rest.size() - 2);
  }
  if (word == "add") {
    tell("Added: " + add_entries(*session_, read_entries(session_->folder().words(), {rest}), false)
                         .front()
                         .entry);
  } else {
    attach(*session_, {rest}, std::nullopt);
    tell("Attached: " + rest);
  }
  return true;
}

std::string Interview::text(const std::string& prompt, const std::string& usual,
                            const std::function<void(const std::string&)>& check) {
  while (true) {
    tell_notices();
    const auto typed =
        dialogue_->ask(fmt::format("  {} [{}] ", prompt, usual.empty() ? "none" : usual));
    if (!typed || lower(*typed) == "q" || lower(*typed) == "quit") {
      throw Stopped();
    }
    if (typed->empty()) {
      return usual;
    }
    try {
      if (!obey(*typed)) {
        if (check) {
          check(*typed);
        }
        return squeeze(*typed);
      }
    } catch (const Error& error) {
      tell(fmt::format("That will not do: {}", error.what()));
      if (!error.hint().empty()) {
        tell(error.hint());
      }
    }
  }
}

bool Interview::yes_or_no(const std::string& prompt, bool usual) {
  return is_yes(text(prompt, usual ? "yes" : "no", [](const std::string& typed) {
    if (!is_yes(typed) && !is_no(typed)) {
      refuse("bad-text", "type yes or no.");
    }
  }));
}

std::optional<Dice> Interview::dice(const std::string& step, const Dice& usual_dice, bool usual) {
  const std::string typed =
      text(fmt::format("{}: roll {}? Yes, no, or other dice", step, usual_dice.text()),
           usual ? "yes" : "no", [](const std::string& answer) {
             if (!is_yes(answer) && !is_no(answer)) {
               static_cast<void>(Dice::parse(answer));
             }
           });
  return is_no(typed) ? std::nullopt
                      : std::optional(is_yes(typed) ? usual_dice : Dice::parse(typed));
}

Strings Interview::options(const std::string& what) {
  const std::string typed = text(fmt::format("List {}:", what), "");
  Strings options = split_list(lower(typed) == "none" || is_no(typed) ? "" : typed);
  for (std::string& option : options) {
    const auto known =
        options_.find(key_of(session_->folder().units().names.id_or_text('U', option)));
    option = known == options_.end() ? option : known->second;
  }
  return options;
}

Stated Interview::facts(const Strings& names, bool any_number) {
  Stated stated;
  for (const std::string& name : names) {
    const Fact& fact = session_->folder().terms().charter().ruleset->fact(name);
    std::string value = facts_.contains(name) ? facts_[name] : "";
    if ((fact.fresh || !facts_.contains(name)) && (name != "count" || !any_number)) {
      value =
          text(fmt::format("{} ({})?", name, fact.about), name == "count" ? "1" : value,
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

std::string Interview::power() {
  const Folder& folder = session_->folder();
  const std::size_t team = folder.now().audience(folder.seat(), Audience::side).size();
  return folder.now().table().names.size() - team == 1
             ? ""
             : text("Which power is concerned? For a minor, the power that controls it:", "");
}

}  // namespace mwif
