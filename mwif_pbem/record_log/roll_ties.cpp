#include "mwif_pbem/record_log/roll_ties.h"

#include <fmt/core.h>

#include <utility>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/effect.h"

namespace mwif {
namespace {

void check_voidable(const Vocabulary& words, const Throw& roll) {
  const Step* step = words.table.ruleset->thrown_step(roll.purpose.value().step);
  if (words.referee != nullptr || (step != nullptr && (step->once || !step->earns.empty()))) {
    refuse("false-roll",
           fmt::format("roll #{} ({}) cannot be void, since the game has acted on it", roll.serial,
                       label_of(roll)),
           prose("With the others' consent there is {}.", Act::propose_rewind));
  }
}

}  // namespace

void RollTies::add(const Throw& thrown) {
  if (thrown.kind == Kind::roll && !thrown.is_secret()) {
    for (const Throw& roll : thrown.apart()) {
      so_far_.unused.push_back(
          {roll.serial, roll.purpose.value().step, roll.total(), label_of(roll)});
    }
  } else if (thrown.kind == Kind::pool && thrown.purpose.value().step != show_chits) {
    std::ranges::copy(thrown.purpose->faces, std::back_inserter(so_far_.cards));
  }
}

std::vector<Serial> RollTies::tie(const Catalog& catalog, const Entry& entry) {
  std::vector<Serial> serials;
  if (catalog.find(entry.code) == nullptr) {
    return serials;
  }
  const Code& code = *catalog.find(entry.code);
  if (code.voids) {
    return {void_roll(entry.fields.front())};
  }
  auto source = code.rolls.begin();
  for (std::size_t index = 0; index < code.fields.size(); ++index) {
    if (code.fields[index].type == FieldType::card) {
      use_card(entry.fields[index]);
    }
    if (code.fields[index].type != FieldType::roll) {
      continue;
    }
    if (!source->optional || parse_int(entry.fields[index]) != 0) {
      serials.push_back(
          use_roll(entry.code + ", " + code.fields[index].name, *source, entry.fields[index]));
    }
    ++source;
  }
  return serials;
}

void RollTies::use_card(const std::string& face) {
  const auto card = std::ranges::find(so_far_.cards, lower_letters(face), lower_letters);
  if (card == so_far_.cards.end()) {
    refuse("false-card",
           fmt::format("the card {} is played, but its player has laid no such card down",
                       in_quotes(face)),
           prose("First lay it down from your hand, with {}. Each card is played once.",
                 Act::discard));
  }
  so_far_.cards.erase(card);
}

Serial RollTies::void_roll(const std::string& number) {
  const Serial serial = parse_int(number).value_or(0);
  if (std::erase_if(so_far_.unused,
                    [&](const UnusedRoll& roll) { return roll.serial == serial; }) == 0) {
    refuse("false-roll", fmt::format("#{} is no roll that could be marked as void", number),
           "That takes an open roll of your own in this phase, which no entry has reported or "
           "marked yet.");
  }
  return serial;
}

Serial RollTies::use_roll(const std::string& field, const RollSource& source,
                          const std::string& reported) {
  const auto roll = std::ranges::find_if(
      so_far_.unused, [&](const UnusedRoll& each) { return source.covers(each.step, phasing_); });
  if (roll == so_far_.unused.end()) {
    refuse(
        "false-roll",
        fmt::format("{} reports {}, but the server has made no unreported roll for step {}", field,
                    reported, in_words(source.steps_while(phasing_), "or")),
        source.optional ? "Roll first, or write 0 where there was no such roll." : "Roll first.");
  }
  if (parse_int(reported) != roll->total) {
    refuse("false-roll",
           fmt::format("{} reports {}, but roll #{} ({}) gave {}", field, reported, roll->serial,
                       roll->label, roll->total),
           "Entries report a step's rolls in the order in which they were made.");
  }
  const Serial serial = roll->serial;
  if (!contains(so_far_.reported_steps, roll->step)) {
    so_far_.reported_steps.push_back(roll->step);
  }
  so_far_.unused.erase(roll);
  return serial;
}

std::vector<Serial> RollTies::unused(const Catalog& catalog) const {
  std::vector<Serial> serials;
  for (const UnusedRoll& roll : so_far_.unused) {
    const auto reports = [&](const RollSource& source) {
      return source.covers(roll.step, phasing_);
    };
    if (contains(so_far_.reported_steps, roll.step) &&
        std::ranges::any_of(catalog.codes, [&](const auto& named) {
          return std::ranges::any_of(named.second.rolls, reports);
        })) {
      serials.push_back(roll.serial);
    }
  }
  return serials;
}

void RollTies::check(const Vocabulary& words, Seat author, const Items& items,
                     const ThrowFinder& find) {
  for (const Item& item : items) {
    if (item.event != 0) {
      add(find(item.event));
    } else if (const auto& proof = item.proof) {
      if (item != proof_of(author, find(proof->serial), proof->opening())) {
        reject("false-proof", fmt::format("the log misreports the secret #{}", proof->serial));
      }
    } else if (item.is_entry()) {
      const Entry entry = read_stored(words, item.entry);
      const std::vector<Serial> tied = tie(*words.catalog, entry);
      const Code* code = words.catalog->find(entry.code);
      if (code != nullptr && code->voids) {
        check_voidable(words, find(tied.front()));
      }
      so_far_.listings += code != nullptr && code->keeps ? 1 : 0;
      so_far_.sweeps +=
          code != nullptr && code->state && pieces_in(*words.catalog, entry).empty() ? 1 : 0;
    }
  }
  // Each can copy a whole force pool.
  if (std::cmp_greater(so_far_.listings, limits::packet_listings)) {
    refuse("too-large",
           fmt::format("a phase holds at most {} entries that add units or change force pools",
                       limits::packet_listings));
  }
  // Each goes through the whole board.
  if (std::cmp_greater(so_far_.sweeps, limits::packet_sweeps)) {
    refuse("too-large", fmt::format("a phase holds at most {} entries for all of a country's units",
                                    limits::packet_sweeps));
  }
}

void check_entries(const Vocabulary& words, Seat author, const Items& items,
                   const std::string& phasing, const ThrowFinder& find) {
  RollTies(phasing).check(words, author, items, find);
}

}  // namespace mwif
