#include "mwif_pbem/record_log/entry_check.h"

#include <fmt/core.h>

namespace mwif {

void EntryCheck::check(const Item& item) {
  if (item.event != 0) {
    if (Throw thrown = find_(item.event); thrown.kind == Kind::roll) {
      unused_.push_back(std::move(thrown));
    }
    return;
  }
  if (item.file) {
    return;
  }
  const Entry entry = reader_.read_stored(item.entry);
  const Code* code = reader_.catalog().find(entry.code);
  if (code == nullptr) {
    return;
  }
  auto source = code->rolls.begin();
  for (std::size_t index = 0; index < code->fields.size(); ++index) {
    if (code->fields[index].type == FieldType::roll) {
      use_roll(entry.code + ", " + code->fields[index].name, *source++, entry.fields[index]);
    }
  }
}

void EntryCheck::use_roll(const std::string& field, const RollSource& source,
                          const std::string& reported) {
  if (source.optional && parse_int(reported) == 0) {
    return;
  }
  const Strings& steps =
      source.side.empty() || source.side == phasing_ ? source.steps : source.otherwise;
  const auto roll = std::ranges::find_if(unused_, [&](const Throw& thrown) {
    const std::string& id = thrown.purpose.value().step;
    return contains(steps, id) || contains(steps, split(id, "/").back());
  });
  if (roll == unused_.end()) {
    refuse(
        "false-roll",
        fmt::format("{} reports {}, but the server has made no unreported roll for step {}", field,
                    reported, in_words(steps, "or")),
        source.optional ? "Roll first, or write 0 where there was no such roll." : "Roll first.");
  }
  if (parse_int(reported) != roll->total()) {
    refuse("false-roll",
           fmt::format("{} reports {}, but roll #{} ({}) gave {}", field, reported, roll->serial,
                       label_of(*roll), roll->total()),
           "Entries report a step's rolls in the order in which they were made.");
  }
  unused_.erase(roll);
}

}  // namespace mwif
