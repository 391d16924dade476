#include "mwif_pbem/record_log/processor.h"

#include <fmt/core.h>

#include "mwif_pbem/record_log/effect.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif {
namespace {

Transactions grouped(std::vector<ProcessedLine> lines) {
  Transactions groups;
  for (ProcessedLine& line : lines) {
    const std::int64_t number = line.numbered.transaction;
    if (groups.empty() || number == 0 ||
        groups.back().lines.back().numbered.transaction != number) {
      groups.emplace_back();
    }
    groups.back().lines.push_back(std::move(line));
  }
  return groups;
}

void flag_no_effect(Transaction& transaction, const ProcessedLine& culprit, const Error& error) {
  for (ProcessedLine& line : transaction.lines) {
    line.flags.push_back({FlagKind::no_effect,
                          &line == &culprit
                              ? fmt::format("it has no effect, since {}", error.what())
                              : fmt::format("it has no effect, being in one transaction with E{}",
                                            culprit.numbered.number)});
  }
}

/// A player who types no entries leaves every roll unreported, and that says nothing.
void flag_unused(std::vector<ProcessedLine>& lines, const std::vector<Serial>& unused) {
  const auto is_move = [](const ProcessedLine& line) {
    const std::string& code = line.numbered.entry.code;
    return !line.thrown && code != "Note" && code != "File";
  };
  if (std::ranges::none_of(lines, is_move)) {
    return;
  }
  for (ProcessedLine& line : lines) {
    if (line.thrown && contains(unused, line.thrown->serial)) {
      line.flags.push_back({FlagKind::unused_roll, "no entry reports this roll"});
    }
  }
}

/// A restored folder can hold a draft, and not yet the rolls that it reports.
std::vector<Serial> reported(RollTies& ties, const Catalog& catalog, const Entry& entry,
                             const Occasion& occasion) {
  try {
    return ties.tie(catalog, entry);
  } catch (const Error&) {
    if (occasion.finished) {
      throw;
    }
    return {};
  }
}

std::string words_of(const Throw& thrown) {
  std::string line = line_of(thrown);
  line.pop_back();
  return line;
}

std::string reports_in_words(const std::vector<Serial>& serials) {
  Strings numbers;
  for (const Serial serial : serials) {
    numbers.push_back(fmt::format("#{}", serial));
  }
  return serials.empty()
             ? ""
             : fmt::format(" (roll{} {})", serials.size() == 1 ? "" : "s", in_words(numbers));
}

}  // namespace

bool Transaction::has_effect() const {
  return std::ranges::count(lines.front().flags, FlagKind::no_effect, &Flag::kind) == 0;
}

Processor::Processor(Vocabulary words, Board board, LogLength length)
    : words_(std::move(words)), board_(std::move(board)), numbering_(*words_.catalog, length) {}

void Processor::apply(Transaction& transaction, const std::string& side,
                      const std::string& author) {
  for (const ProcessedLine& line : transaction.lines) {
    try {
      apply_entry(words_, line.numbered.entry, side, board_, transaction.changes);
    } catch (const Error& error) {
      board_.undo(std::exchange(transaction.changes, {}));
      flag_no_effect(transaction, line, error);
      break;
    }
  }
  for (ProcessedLine& line : transaction.lines) {
    line.words = line.thrown ? words_of(*line.thrown)
                             : plain_words(words_, line.numbered.entry, board_, author) +
                                   reports_in_words(line.reports);
  }
}

Transactions Processor::opening(const Charter& charter) {
  std::vector<ProcessedLine> lines;
  for (LogLine& line : numbering_.opening(charter)) {
    lines.push_back({std::move(line)});
  }
  Transactions transactions = grouped(std::move(lines));
  for (Transaction& transaction : transactions) {
    apply(transaction, {}, {});
  }
  return transactions;
}

Transactions Processor::packet(const Occasion& occasion, const Items& items,
                               const ThrowFinder& find) {
  RollTies ties(occasion.phasing);
  Remarks remarks(words_, occasion.phase);
  std::vector<ProcessedLine> lines;
  auto item = items.begin();
  for (LogLine& numbered : numbering_.of(occasion.author, items)) {
    ProcessedLine& line = lines.emplace_back(ProcessedLine{std::move(numbered)});
    const Entry& entry = line.numbered.entry;
    if (const Serial event = (item++)->event; event != 0) {
      line.thrown = find(event);
      ties.add(*line.thrown);
      line.flags = remarks.on(*line.thrown);
      continue;
    }
    line.flags = remarks.on(entry);
    line.reports = reported(ties, *words_.catalog, entry, occasion);
  }
  if (occasion.finished) {
    flag_unused(lines, ties.unused(*words_.catalog));
  }
  Transactions transactions = grouped(std::move(lines));
  const std::string& side = words_.table.side_of(occasion.author);
  std::string after;
  for (Transaction& transaction : transactions) {
    apply(transaction, side, words_.table.names[occasion.author.index()]);
    for (ProcessedLine& line : transaction.lines) {
      if (line.thrown && line.thrown->kind != Kind::draw) {
        after =
            fmt::format(" (added after {} #{})", name_of(line.thrown->kind), line.thrown->serial);
      } else if (!after.empty() && line.flags.empty() && is_own_move(line.numbered.entry, side)) {
        line.words += after;
      }
    }
  }
  return transactions;
}

// A combat's results follow its roll as a matter of course. A move of one's own need not.
bool Processor::is_own_move(const Entry& entry, const std::string& side) const {
  const Code* code = words_.catalog->find(entry.code);
  if (code == nullptr) {
    return true;
  }
  const Strings ids = pieces_in(*words_.catalog, entry);
  const Piece* piece = ids.empty() ? nullptr : board_.find(ids.front());
  return std::ranges::any_of(code->fields, is_place, &Field::type) &&
         (!code->any_side || (!code->state && piece != nullptr && piece->side == side));
}

Transaction Processor::derived(Entry entry) {
  Transaction transaction{{{numbering_.of(std::move(entry))}}, {}};
  apply(transaction, {}, {});
  return transaction;
}

}  // namespace mwif
