#include "mwif_pbem/record_log/log_lines.h"

#include "mwif_pbem/record_log/csv.h"

namespace mwif {

std::string LogLine::text() const {
  Strings fields = {"E" + std::to_string(number), entry.code};
  if (transaction != 0) {
    fields.push_back("T" + std::to_string(transaction));
  }
  std::ranges::transform(entry.fields, std::back_inserter(fields), inert);
  while (fields.back().empty()) {
    fields.pop_back();
  }
  return join_fields(fields);
}

/// Numbers `entry` within `transaction`, which is opened if it is 0.
LogLine Numbering::in(std::int64_t& transaction, Entry entry) {
  const Code* code = catalog_->find(entry.code);
  if (code != nullptr && code->lone) {
    return {++length_.entries, 0, std::move(entry)};
  }
  transaction = transaction == 0 ? ++length_.transactions : transaction;
  return {++length_.entries, transaction, std::move(entry)};
}

LogLine Numbering::of(Entry entry) {
  std::int64_t transaction = 0;
  return in(transaction, std::move(entry));
}

LogLines Numbering::opening(const Charter& charter, std::size_t players) {
  const std::string& founder = charter.seats[charter.founder.index()].name;
  const Strings created = split(charter.created.text(), "TZ");
  LogLines lines = {of({"Mode", {"PBEM", created[0], created[1], founder}}),
                    of({"Scen", {std::to_string(charter.setup.scenario_number)}})};
  std::int64_t transaction = 0;
  for (const int option : charter.setup.options) {
    lines.push_back(in(transaction, {"OptR", {std::to_string(option), "On", founder}}));
  }
  for (std::size_t index = 0; index < players; ++index) {
    const SeatTerms& seat = charter.seats[index];
    const std::string player = Seat(index).text();
    transaction = 0;
    lines.push_back(in(transaction, {"AddP", {seat.name, player, seat.name, "Add"}}));
    lines.push_back(in(transaction, {"Adde", {player, charter.server.name}}));
    for (const std::string& power : charter.setup.lots.empty() ? seat.powers : Strings()) {
      lines.push_back(in(transaction, {"ARDi", {player, power, "Add"}}));
    }
  }
  return lines;
}

LogLines Numbering::of(Seat author, const Items& items) {
  LogLines lines;
  lines.reserve(items.size());
  std::int64_t typed = 0;
  for (const Item& item : items) {
    if (item.hidden) {
      lines.push_back(
          of({"Hide",
              {author.text(), item.file ? "attachment" : "entry", item.hidden->cover.text()}}));
    } else if (const auto& file = item.file) {
      lines.push_back(
          of({"File", {author.text(), file->name, std::to_string(file->size), file->hash.text()}}));
    } else if (!item.is_entry()) {
      lines.push_back(of(Entry::split(item.entry)));
    } else {
      typed = item.joins ? typed : 0;
      lines.push_back(in(typed, Entry::split(item.entry)));
    }
  }
  return lines;
}

Items note_items(std::string_view message) {
  Items items;
  for (const std::string& line : split_list(message, "\n")) {
    items.push_back({.entry = Entry{"Note", {squeeze(line)}}.text(), .joins = !items.empty()});
  }
  return items;
}

}  // namespace mwif
