#include "mwif_pbem/play/turn/purposes.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/rules/auction.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/ask_options.h"

namespace mwif {
namespace {

std::string power_asked(const Folder& folder, const std::string& typed) {
  const Vocabulary words = folder.words();
  const std::string& own = words.table.side_of(folder.seat());
  if (typed.empty()) {
    Strings others;
    for (const Side& side : words.table.ruleset->sides) {
      others.push_back(side.name);
    }
    std::erase(others, own);
    if (others.size() != 1) {
      refuse("bad-ask", "whose orders are to answer?",
             prose("Name the power with {}.", Act::with_power));
    }
    return others.front();
  }
  const std::string power = typed_value(words, FieldType::country, squeeze(typed));
  if (words.side_of(power).empty()) {
    refuse("bad-ask", in_quotes(typed) + " is not a power",
           "For a minor, name the power that controls it.");
  }
  const auto seat = words.seat_of(power);
  return seat ? words.table.powers[seat->index()].front() : power;
}

}  // namespace

std::string pool_spelt_out(const std::string& typed) {
  const std::string name = slug(typed);
  return name.empty() ? typed : name;
}

Purpose spelt_out(const Folder& folder, Kind kind, Purpose purpose) {
  const Names& names = folder.units().names;
  purpose.subject = names.id_or_text('H', squeeze(purpose.subject));
  if (!purpose.pool.empty()) {
    purpose.pool = pool_spelt_out(purpose.pool);
    purpose.secret = purpose.secret.value_or(Audience::me);
  }
  if (kind == Kind::ask) {
    purpose.power = power_asked(folder, purpose.power);
    for (auto& [fact, value] : purpose.stated) {
      const std::vector<Fact>& facts = folder.terms().charter().ruleset->facts;
      if (const auto known = std::ranges::find(facts, fact, &Fact::name); known != facts.end()) {
        refuse_misspelling(value, known->usual);
      }
      if (fact == "hex" || fact == "unit") {
        value = fact == "hex" ? names.id_or_text('H', value) : unit_spelt_out(names, value);
      }
    }
  }
  return purpose;
}

void spell_choices(const Question& question, Strings& options) {
  for (std::string& option : options) {
    const auto choice = std::ranges::find(question.choices, fold(option), fold);
    option = choice == question.choices.end() ? option : *choice;
  }
}

bool complete(const Folder& folder, Kind kind, Purpose& purpose) {
  constexpr Dice free_dice{1, 10};
  const Situation now = folder.now();
  const OpenStep open = step_for(now.table(), now.position(), kind, purpose.step);
  purpose.step = open.id;
  purpose.title = purpose.secret || kind == Kind::ask ? open.title : "";
  if (kind == Kind::ask && open.step == nullptr) {
    std::ranges::transform(purpose.from, purpose.from.begin(), squeeze);
  } else if (kind == Kind::ask) {
    spell_options(folder.units().names, open.step->question.value(), purpose.from);
  } else if (kind == Kind::roll && !purpose.dice) {
    purpose.dice = open.step == nullptr ? free_dice : open.step->dice.value();
  } else if (kind == Kind::draw && open.id != owed_step) {
    purpose.count = purpose.count == 0 ? 1 : purpose.count;
  } else if (kind == Kind::draw) {
    const Ledger ledger = ledger_of(now, folder.seat(), journal::own_openings(folder));
    const int owed = chits_owed(now.position(), ledger, folder.seat());
    purpose.count = purpose.count == 0 ? std::max(1, owed) : purpose.count;
    while (owed > 0 && earlier_result(now.table(), ledger, folder.seat(), purpose)) {
      ++purpose.round;
    }
  }
  return kind != Kind::ask && open.step != nullptr && open.step->combat;
}

Notices notices_on(const Folder& folder, const Throw& thrown) {
  const Table table = folder.now().table();
  const Purpose& purpose = thrown.purpose.value();
  const Step* step = table.ruleset->thrown_step(purpose.step);
  if (!purpose.pool.empty() && std::ssize(thrown.result.value().drawn) < purpose.count) {
    return {{"pool-empty", "Warning: the pool has run out."}};
  }
  if (step == nullptr) {
    return {};
  }
  if (thrown.kind == Kind::ask) {
    Strings missing = step->question.value().facts;
    std::erase_if(missing, [&](const std::string& fact) {
      return purpose.stated.contains(fact) || fact == "count";
    });
    if (missing.empty()) {
      return {};
    }
    return {{"facts-unstated",
             prose("You did not state {facts}. The owner of the orders will see that.",
                   in_words(missing, "or"))}};
  }
  if (!step->earns.empty() && !purpose.stated.contains("needs") &&
      table.side_of(table.seat_of(step->earns)) != table.side_of(folder.seat())) {
    return {
        {"needs-unstated",
         prose(
             "With no {} the tool cannot tell whether {power} has earned a chit. Say so in a note.",
             Action{Act::with_stated, {"needs=N"}}, step->earns)}};
  }
  return {};
}

Stated bids_spelt_out(const Folder& folder, const Stated& stated) {
  if (!folder.now().phase().auction) {
    return stated;
  }
  const Vocabulary words = folder.words();
  Stated bids;
  for (const auto& [typed, amount] : stated) {
    const std::string named = typed_value(words, FieldType::country, typed);
    std::vector<Strings> lots = words.table.setup->lots;
    std::erase_if(lots, [&](const Strings& lot) {
      return !contains(lot, named) && words.side_of(lot.front()) != named;
    });
    if (!bids.emplace(lots.size() == 1 ? lot_name(lots.front()) : typed, amount).second) {
      refuse("bad-number", "there are two bids for " + in_words(lots.front()));
    }
  }
  return bids;
}

}  // namespace mwif
