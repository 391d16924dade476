#include <random>
#include <ranges>
#include <set>

#include "tests/support/log_bench.h"
#include "tests/support/property.h"

namespace mwif::test {
namespace {

constexpr std::string_view few_units =
    "U1, Germany, H1\nU2, Italy, H1, , disrupted\nU11, USSR, H2\nU12, Poland";

/// Makes up entries from a few values, so that they often meet the same units, places and counts.
class Inventor {
 public:
  Inventor(LogBench& bench, std::uint32_t seed) : bench_(&bench), random_(seed) {}

  std::string one_of(const Strings& values) { return values[random_() % values.size()]; }
  bool one_in(std::uint32_t chances) { return random_() % chances == 0; }

  /// Any rolls that the entry reports are made first, and put into `items`.
  Entry entry(const std::string& name, Seat author, Items& items) {
    const Code* code = wif_catalog().find(name);
    if (code == nullptr) {
      return {name, {value(FieldType::unit, author), value(FieldType::force, author)}};
    }
    if (code->voids) {
      items.push_back(bench_->roll("11.7.9.2", "H1", 1));
      return {name, {std::to_string(items.back().event), "mistyped"}};
    }
    if (code->keeps == Upkeep::pool_in || code->keeps == Upkeep::pool_out) {
      return {name, {one_of({"inf", "arm"}), one_of({"a", "b", "a; b"})}};
    }
    if (code->keeps == Upkeep::unit) {
      return {name,
              {value(FieldType::unit, author), "Poland", "Force pool", one_of({"", "Rydz"}), "", "",
               one_of({"", "type=HQ", "cost=2"})}};
    }
    Entry made{name, {}};
    const Piece* piece = nullptr;
    auto source = code->rolls.begin();
    for (const Field& field : code->fields) {
      std::string& text = made.fields.emplace_back(value(field.type, author));
      if (field.type == FieldType::roll) {
        items.push_back(
            bench_->roll((source++)->steps_while("Axis").front(), "H1", parse_int(text).value()));
      } else if (is_unit(field.type) || field.type == FieldType::force) {
        piece = bench_->board().find(text);
      } else if (field.type == FieldType::from && piece != nullptr &&
                 !bench_->board().place_of(*piece).empty()) {
        text = bench_->board().place_of(*piece);
      }
    }
    return made;
  }

 private:
  std::string value(FieldType type, Seat author) {
    const bool axis = (author == Seat(0)) != one_in(6);
    if (type == FieldType::country) {
      return one_of(axis ? Strings{"Germany", "Italy", "Finland"}
                         : Strings{"USSR", "Poland", "P2"});
    }
    if (is_actor(type)) {
      return type == FieldType::player ? author.text() : "MWIF";
    }
    if (type == FieldType::optional_unit && one_in(2)) {
      return "";
    }
    if (is_unit(type)) {
      return (axis ? "U" : "U1") + one_of({"1", "2", "3", "4"});
    }
    if (is_place(type)) {
      return one_of({"H1", "H2", "North Sea", "Pool, \"the\""});
    }
    if (type == FieldType::force) {
      return axis ? one_of({"TF1", "Force Z"}) : "TF2";
    }
    if (type == FieldType::text) {
      return one_of({"3:1", "Assault", "a, \"b\"; c", "Łódź"});
    }
    return type == FieldType::yes_no ? one_of({"Yes", "No"}) : one_of({"1", "2"});
  }

  LogBench* bench_;
  std::mt19937 random_;
};

/// One packet of up to three entries in a transaction, or one entry that the tool writes.
Transactions play_some(LogBench& bench, Inventor& inventor, const Strings& codes) {
  const Seat author(inventor.one_in(2) ? 0 : 1);
  Items items;
  Items entries;
  for (int count = 0; count < 3 && (count == 0 || inventor.one_in(3)); ++count) {
    const Entry entry = inventor.entry(inventor.one_of(codes), author, items);
    if (const Code* code = wif_catalog().find(entry.code); code == nullptr || !code->derived) {
      entries.push_back({.entry = entry.text(), .joins = !entries.empty()});
    } else if (count == 0) {
      return {bench.processor().derived(entry)};
    }
  }
  items.insert(items.end(), entries.begin(), entries.end());
  return bench.play(items, author);
}

bool has_an_effect(const Code& code) {
  return code.state || code.force || !code.facts.empty() ||
         std::ranges::count(code.fields, FieldType::to, &Field::type) > 0;
}

/// Takes back one packet, and notes the codes that were applied alone and those that changed the
/// board.
void take_back(const Transactions& transactions, Board& board, std::set<std::string>& applied,
               std::set<std::string>& changing) {
  for (const Transaction& transaction : std::views::reverse(transactions)) {
    const Board after = board;
    board.undo(transaction.changes);
    RC_ASSERT(transaction.has_effect() || board == after);
    if (transaction.has_effect() && transaction.lines.size() == 1) {
      applied.insert(transaction.lines[0].numbered.entry.code);
      changing.insert(board == after ? "" : transaction.lines[0].numbered.entry.code);
    }
  }
}

TEST_CASE("any log played forwards and then backwards restores the starting board") {
  Strings codes = wif_catalog().names();
  codes.insert(codes.end(), {"Zzzz", "UJTF", "UJTF", "ULTF", "TFMv"});
  std::set<std::string> applied;
  std::set<std::string> changing;
  check_property([&](std::uint32_t seed) {
    LogBench bench(few_units, {22});
    Inventor inventor(bench, seed);
    std::vector<std::pair<Board, Transactions>> log;
    for (int packet = 0; packet < 60; ++packet) {
      Board before = bench.board();
      log.emplace_back(std::move(before), play_some(bench, inventor, codes));
    }
    Board board = Board::parse(bench.board().text());
    RC_ASSERT(board == bench.board());
    for (const auto& [before, transactions] : std::views::reverse(log)) {
      take_back(transactions, board, applied, changing);
      RC_ASSERT(board == before);
    }
    RC_ASSERT(board == LogBench(few_units).board());
    for (const auto& [before, transactions] : log) {
      for (const Transaction& transaction : transactions) {
        board.redo(transaction.changes);
      }
    }
    RC_ASSERT(board == bench.board());
  });
  for (const auto& [name, code] : wif_catalog().codes) {
    CHECK_MESSAGE(applied.contains(name), name);
    if (has_an_effect(code)) {
      CHECK_MESSAGE(changing.contains(name), name);
    }
  }
}

TEST_CASE("every code comes back unchanged from a packet and from the published form") {
  LogBench bench({}, {22});
  Inventor inventor(bench, 1939);
  for (const auto& [name, code] : wif_catalog().codes) {
    for (int sample = 0; sample < 10; ++sample) {
      Items rolls;
      const Entry entry = inventor.entry(name, Seat(0), rolls);
      const LogLine line = Numbering(wif_catalog(), {1511, 1000099}).of(entry);
      CHECK(line.text().starts_with("E1512, " + name + (code.lone ? ", " : ", T1000100")));
      const TypedEntry typed = read_typed(bench.words(), line.text());
      CHECK(typed.entry.text() == entry.text());
      CHECK(typed.transaction == (code.lone ? "" : "T1000100"));
      CHECK(typed.derived == code.derived);
      if (!code.derived) {
        CHECK(read_stored(bench.words(), entry.text()) == entry);
      }
    }
  }
}

}  // namespace
}  // namespace mwif::test
