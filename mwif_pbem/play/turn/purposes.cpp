#include "mwif_pbem/play/turn/purposes.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/rules/auction.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/ask_options.h"
#include "mwif_pbem/play/turn/listings.h"
#include "mwif_pbem/play/turn/secrets.h"
#include "mwif_pbem/record_log/force_pools.h"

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

/// The dice that are given are each target's.
void complete_roll(const OpenStep& open, Purpose& purpose) {
  constexpr Dice free_dice{1, 10};
  if (open.step != nullptr && purpose.from.empty()) {
    purpose.from = open.step->targets;
  }
  const Dice each =
      purpose.dice.value_or(open.step == nullptr ? free_dice : open.step->dice.value());
  const std::ptrdiff_t targets = std::max<std::ptrdiff_t>(1, std::ssize(purpose.from));
  purpose.dice = Dice::parse(fmt::format("{}d{}", each.count * targets, each.faces));
}

/// The server sees a draw from a list, which states the pool's name.
void state_force_pool(Purpose& purpose) {
  if (purpose.secret || !purpose.pile.empty()) {
    refuse("bad-draw", purpose.pool + " is a force pool, and is drawn from openly",
           prose("Leave out {} and {}.", Act::with_secret, Act::with_pile));
  }
  purpose.subject = purpose.subject.empty() ? purpose.pool : purpose.subject;
  purpose.stated[force_pools::stated_name] = std::exchange(purpose.pool, {});
}

/// By default the chit is lost from all that the player holds.
void list_chits_at_stake(const Folder& folder, Purpose& purpose) {
  if (!purpose.from.empty() || !purpose.pool.empty()) {
    return;
  }
  for (const auto& [name, pool] : folder.state().pools) {
    for (const secrets::HeldChit& chit : secrets::chits_held(folder, pool)) {
      if (chit.holder == folder.seat()) {
        purpose.from.push_back("#" + chit.number);
      }
    }
  }
  if (purpose.from.empty()) {
    refuse("bad-draw", "you hold no chit from a pool",
           prose("List those that you could lose with {}. If you have none, list \"none\".",
                 Act::with_list));
  }
}

/// A draw of the chits that the player has earned or lost takes all of them, in a round of its own.
void complete_chits(const Folder& folder, bool earned, Purpose& purpose) {
  const Situation now = folder.now();
  const Ledger ledger = ledger_of(now, folder.seat(), journal::own_openings(folder));
  const int due = (earned ? chits_owed : chits_forfeit)(now.position(), ledger, folder.seat());
  int most = due;
  if (!earned && due > 0) {
    list_chits_at_stake(folder, purpose);
    most = std::min(due, static_cast<int>(purpose.from.size()));
  }
  purpose.count = purpose.count == 0 ? std::max(1, most) : purpose.count;
  while (due > 0 && earlier_result(now.table(), ledger, folder.seat(), purpose)) {
    ++purpose.round;
  }
}

}  // namespace

std::string pool_spelt_out(const std::string& typed) {
  const std::string name = slug(typed);
  return name.empty() ? typed : name;
}

Purpose spelt_out(const Folder& folder, Kind kind, Purpose purpose) {
  purpose.subject = folder.units().names.id_or_text('H', squeeze(purpose.subject));
  if (!purpose.pool.empty()) {
    purpose.pool = pool_spelt_out(purpose.pool);
    purpose.pile = secrets::pile_spelt_out(purpose.pile);
    if (is_force_pool(folder, purpose.pool)) {
      state_force_pool(purpose);
    } else {
      purpose.secret = purpose.secret.value_or(Audience::me);
    }
  }
  if (kind == Kind::ask) {
    purpose.power = power_asked(folder, purpose.power);
    for (auto& [fact, value] : purpose.stated) {
      const std::vector<Fact>& facts = folder.terms().charter().ruleset->facts;
      if (const auto known = std::ranges::find(facts, fact, &Fact::name); known != facts.end()) {
        refuse_misspelling(value, known->usual);
      }
      if (fact == "hex" || fact == "unit") {
        const Vocabulary words = history::present(folder).words();
        value = fact == "hex" ? words.names->id_or_text('H', value)
                              : unit_spelt_out(*words.names, value);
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
  const Situation now = folder.now();
  const OpenStep open = step_for(now.table(), now.position(), kind, purpose.step);
  purpose.step = open.id;
  purpose.title = purpose.secret || kind == Kind::ask ? open.title : "";
  if (kind == Kind::ask && open.step == nullptr) {
    std::ranges::transform(purpose.from, purpose.from.begin(), squeeze);
  } else if (kind == Kind::ask) {
    spell_options(history::present(folder), open.step->question.value(), purpose.from);
  } else if (kind == Kind::roll) {
    complete_roll(open, purpose);
  } else if (kind == Kind::draw && (open.step != nullptr || open.id == free_step)) {
    purpose.count = purpose.count == 0 ? 1 : purpose.count;
    if (const auto name = purpose.stated.find(force_pools::stated_name);
        name != purpose.stated.end() && purpose.from.empty()) {
      purpose.from =
          force_pools::find(history::present_board(folder), name->second).value_or(Strings());
    }
  } else if (kind == Kind::draw) {
    complete_chits(folder, open.id == owed_step, purpose);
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
