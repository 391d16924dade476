#include "mwif_pbem/record_log/force_pools.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/record_log/effect.h"

namespace mwif::force_pools {
namespace {

constexpr std::string_view subject_start = "Force pool ";
/// So many of the longest still fit an entry.
constexpr std::size_t items_an_entry = 40;
constexpr std::size_t most_items_named = 5;

std::string subject_of(const std::string& name) { return std::string(subject_start) + name; }

std::string pool_stated(const Throw& thrown) {
  const Purpose& purpose = thrown.purpose.value();
  const auto name = purpose.stated.find(stated_name);
  return thrown.kind != Kind::draw || !purpose.pool.empty() || name == purpose.stated.end()
             ? ""
             : name->second;
}

/// Takes one copy of each of `gone` out of `items`, and returns those that it did not find.
Strings subtract(Strings& items, const Strings& gone) {
  Strings lacking;
  for (const std::string& item : gone) {
    if (const auto found = std::ranges::find(items, item); found == items.end()) {
      lacking.push_back(item);
    } else {
      items.erase(found);
    }
  }
  return lacking;
}

std::string some_of(Strings items) {
  if (items.size() > most_items_named) {
    items[most_items_named - 1] = counted(items.size() - most_items_named + 1, "other");
    items.resize(most_items_named);
  }
  return in_words(items);
}

}  // namespace

std::map<std::string, Strings> all(const Board& board) {
  std::map<std::string, Strings> pools;
  for (const auto& [subject, items] : board.facts()) {
    if (subject.starts_with(subject_start)) {
      pools[subject.substr(subject_start.size())] = split_list(items, ";");
    }
  }
  return pools;
}

std::optional<Strings> find(const Board& board, const std::string& name) {
  const auto found = board.facts().find(subject_of(name));
  return found == board.facts().end() ? std::nullopt
                                      : std::optional(split_list(found->second, ";"));
}

void put_in(const std::string& name, const Strings& items, Board& board, Changes& changes) {
  if (name.empty() || name != slug(name) || name.size() > limits::name_bytes) {
    refuse("bad-pool", "a pool's name is a short word such as germany-inf, not " + in_quotes(name));
  }
  Strings held = find(board, name).value_or(Strings());
  for (const std::string& item : items) {
    check_label("an item of the list", item, limits::label_bytes);
    held.push_back(item);
  }
  std::string listed = join(held, "; ");
  if (held.size() > limits::draw_list || listed.size() > limits::force_pool_bytes) {
    refuse("too-many", fmt::format("the force pool {} would have over {} items, or {} KiB", name,
                                   limits::draw_list, limits::force_pool_bytes / limits::kib));
  }
  board.set_fact(subject_of(name), std::move(listed), changes);
}

void take_out(const std::string& name, const Strings& items, Board& board, Changes& changes) {
  std::optional<Strings> held = find(board, name);
  if (!held) {
    refuse(inconsistent, "there is no force pool " + in_quotes(name));
  }
  if (const Strings lacking = subtract(*held, items); !lacking.empty()) {
    refuse(inconsistent,
           fmt::format("the force pool {} has no {}.{}", name, in_quotes(lacking.front()),
                       did_you_mean(lacking.front(), *held)));
  }
  board.set_fact(subject_of(name), join(*held, "; "), changes);
}

std::vector<Entry> entries_for(bool puts_in, const std::string& name, const Strings& items) {
  std::vector<Entry> entries;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (contains(items[index], ';')) {
      refuse("bad-draw", "an item of the list cannot hold a semicolon: " + in_quotes(items[index]));
    }
    if (index % items_an_entry == 0) {
      entries.push_back({puts_in ? "FPIn" : "FPOu", {name, items[index]}});
    } else {
      entries.back().fields.back() += "; " + items[index];
    }
  }
  return entries;
}

Flags note_draw(const Throw& thrown, Board& board, Changes& changes) {
  const std::string name = pool_stated(thrown);
  std::optional<Strings> held = name.empty() ? std::nullopt : find(board, name);
  if (!held) {
    return name.empty()
               ? Flags()
               : Flags{{FlagKind::other_list, "there is no force pool " + in_quotes(name)}};
  }
  Strings left_out = *held;
  const Strings added = subtract(left_out, thrown.purpose.value().from);
  Flags flags;
  for (const auto& [items, fault] : {std::pair(left_out, "leaves out"), std::pair(added, "adds")}) {
    if (!items.empty()) {
      flags.push_back(
          {FlagKind::other_list, fmt::format("its list is not the force pool {}: it {} {}", name,
                                             fault, some_of(items))});
    }
  }
  if (thrown.is_secret()) {
    flags.push_back(
        {FlagKind::other_list, "it is secret, so what it gave stays in the force pool"});
  } else {
    subtract(*held, thrown.result.value().drawn);
    board.set_fact(subject_of(name), join(*held, "; "), changes);
  }
  return flags;
}

bool goes_on(const Throw& later, const Throw& earlier) {
  if (pool_stated(later).empty() || pool_stated(earlier).empty() || !earlier.result) {
    return false;
  }
  const Strings& now = later.purpose.value().from;
  const Strings& then = earlier.purpose.value().from;
  return std::ranges::all_of(earlier.result->drawn, [&](const std::string& item) {
    return std::ranges::count(now, item) <=
           std::ranges::count(then, item) - std::ranges::count(earlier.result->drawn, item);
  });
}

}  // namespace mwif::force_pools
