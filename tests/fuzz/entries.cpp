// Log files and set-up files, from their bytes to the board.

#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/record_log/log_file.h"
#include "mwif_pbem/record_log/processor.h"
#include "mwif_pbem/record_log/roll_ties.h"
#include "mwif_pbem/record_log/wording.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

std::string sample_value(FieldType type) {
  Strings samples = {"U199", "P1", "TF1", "3", "3:1", "Yes", "MWIF", "Germany"};
  if (type == FieldType::from || type == FieldType::to || type == FieldType::place) {
    samples = {type == FieldType::from ? "H2010" : "Lodz"};
  }
  std::erase_if(samples, [&](const std::string& sample) {
    return !passes([&] { return typed_value(wif_words(), type, sample); });
  });
  return samples.empty() ? "" : samples.front();
}

Strings entry_seeds() {
  Strings seeds = {
      example("units.csv"),
      "My war\r\nEntry;Code;Who\r\nE1;ULMv;T1;Anna;Guderian;2010;Łódź;;\r\n# a comment\r\n",
      "Note: \"Lodz\" falls\n\"Note, \"\"two\nlines\"\"\"\n7\t[ZZzz]\tU200\nLCTD;MWIF;4,5\n",
      "UJTF, TF1, U410\nUJTF, TF1, U411\nMove, Germany, U199, H2010, H7\nMove, P1, 199, 7, 8\n",
      Bytes("\xFF\xFEN\0o\0t\0e\0,\0\xE9\0", 14)};
  for (const auto& [name, code] : wif_words().catalog->codes) {
    Entry entry{name, {}};
    for (const Field& field : code.fields) {
      entry.fields.push_back(sample_value(field.type));
    }
    if (passes([&] { return read_typed(wif_words(), entry.text()); })) {
      seeds.push_back(entry.text() + "\n");
    }
  }
  return seeds;
}

/// Adds `entry`, after a roll for each that it reports.
void add_with_rolls(const Entry& entry, bool joins, Items& items, std::vector<Throw>& rolls) {
  const Code* code = wif_words().catalog->find(entry.code);
  for (std::size_t index = 0, source = 0; code != nullptr && index < entry.fields.size(); ++index) {
    if (code->fields[index].type == FieldType::roll) {
      const std::string& step = code->rolls.at(source++).steps_while("Axis").front();
      rolls.push_back(
          {std::ssize(rolls) + 1, Seat(), "Anna", Kind::roll,
           Purpose{.step = step, .subject = "H1", .round = 1, .dice = Dice{1, 1000}},
           Result{
               {}, "Test", {std::clamp(parse_int(entry.fields[index]).value_or(1), 1, 1000)}, {}}});
      items.push_back(item_of(rolls.back()));
    }
  }
  items.push_back({.entry = entry.text(), .joins = joins});
}

void check_processing(const Items& items, const ThrowFinder& find) {
  Processor processor(wif_words(), wif_board());
  const Transactions transactions = processor.packet({Seat(), "L1", "Axis"}, items, find);
  Board board = processor.board();
  expect(Board::parse(board.text()) == board, "a board is read back as it was");
  for (std::size_t left = transactions.size(); left > 0; --left) {
    static_cast<void>(changes_in_words(wif_words(), transactions[left - 1].changes, true));
    board.undo(transactions[left - 1].changes);
  }
  expect(board == wif_board(), "undoing all gives the first board");
  for (const Transaction& transaction : transactions) {
    board.redo(transaction.changes);
  }
  expect(board == processor.board(), "redoing all gives the last board");
}

void check_log(const std::string& text) {
  Strings notices;
  Items items;
  std::vector<Throw> rolls;
  for (const WrittenEntry& written : read_log_file(wif_words(), text, "log.csv", notices)) {
    if (const Entry& entry = written.typed.entry; !written.typed.derived) {
      expect(must("recipients take what a player could add",
                  [&] { return read_stored(wif_words(), entry.text()); }) == entry,
             "an entry is read back as it was written");
      add_with_rolls(entry, !items.empty() && !written.typed.transaction.empty(), items, rolls);
    }
  }
  const ThrowFinder find = [&](Serial serial) {
    return rolls.at(static_cast<std::size_t>(serial - 1));
  };
  if (passes([&] { check_entries(wif_words(), Seat(), items, "Axis", find); })) {
    must("checked entries can be processed", [&] { check_processing(items, find); });
  }
}

void check_units(const std::string& text) {
  Strings notices;
  const std::string stored = read_units_file(wif_words(), text, "units.csv", notices);
  const Board board =
      must("a charter's units can be read", [&] { return Units::parse(stored); }).board;
  expect(must("a board can be read back", [&] { return Board::parse(board.text()); }) == board,
         "a board is read back as it was");
}

void run_entries(ByteView input) {
  const std::string text = decode_text(input);
  expect(is_utf8(text) && !contains(text, '\r'), "decoded text is UTF-8 with line feeds");
  passes([&] { return Units::parse(text); });
  if (!passes([&] { check_units(text); })) {
    check_log(text);
  }
}

}  // namespace

Target entries_target() { return {"entries", entry_seeds, run_entries}; }

}  // namespace mwif::fuzz
