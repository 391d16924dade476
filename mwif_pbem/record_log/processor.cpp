#include "mwif_pbem/record_log/processor.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/record_log/effect.h"
#include "mwif_pbem/record_log/force_pools.h"
#include "mwif_pbem/record_log/referee.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif {
namespace {

Transactions grouped(std::vector<ProcessedLine> lines) {
  Transactions groups;
  groups.reserve(lines.size());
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
  transaction.objection =
      fmt::format("{} is illegal: {}", in_quotes(culprit.numbered.entry.text()), error.what());
  for (ProcessedLine& line : transaction.lines) {
    line.told.clear();
    line.flags.push_back({FlagKind::no_effect,
                          &line == &culprit
                              ? fmt::format("it has no effect, since {}", error.what())
                              : fmt::format("it has no effect, being in one transaction with E{}",
                                            culprit.numbered.number)});
  }
}

void flag_roll(std::vector<ProcessedLine>& lines, Serial serial, const Flag& flag) {
  for (ProcessedLine& line : lines) {
    if (line.thrown && line.thrown->serial == serial &&
        std::ranges::count(line.flags, flag.kind, &Flag::kind) == 0) {
      line.flags.push_back(flag);
    }
  }
}

void flag_voided(const Catalog& catalog, const ProcessedLine& line,
                 std::vector<ProcessedLine>& lines) {
  const Entry& entry = line.numbered.entry;
  if (!line.reports.empty() && catalog.find(entry.code)->voids) {
    flag_roll(lines, line.reports.front(),
              {FlagKind::voided, "its player has marked it as void: " + entry.fields.back()});
  }
}

void flag_unused(std::vector<ProcessedLine>& lines, const std::vector<Serial>& unused) {
  for (const Serial serial : unused) {
    flag_roll(lines, serial,
              {FlagKind::unused_roll, "no entry reports this roll, as they do others of its step"});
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
  std::string line = line_of(thrown.shared());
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

const Throw& put_throw(ProcessedLine& line, Throw found) {
  const Throw& thrown = line.thrown.emplace(std::move(found));
  if (thrown.reply != 0) {
    // An ask's result stands before its last field.
    *(line.numbered.entry.fields.end() - 2) = result_of(thrown);
  }
  line.hides = thrown.is_secret() ? std::optional(thrown.wager.value().cover) : std::nullopt;
  return thrown;
}

}  // namespace

void check_legal(const Transactions& transactions) {
  for (const Transaction& transaction : transactions) {
    if (!transaction.has_effect()) {
      reject(illegal, transaction.objection);
    }
  }
}

Processor::Processor(Vocabulary words, Board board, LogLength length)
    : words_(std::move(words)), board_(std::move(board)), numbering_(*words_.catalog, length) {
  words_.add_names(board_.names());
}

std::string Processor::track_secret(const ProcessedLine& line, Changes& changes) {
  if (line.hides && !board_.secrets().contains(line.hides->text())) {
    board_.set_secret(line.hides->text(), fmt::format("E{}", line.numbered.number), changes);
  }
  if (!line.shows) {
    return "";
  }
  const auto hidden = board_.secrets().find(line.shows->text());
  if (hidden == board_.secrets().end()) {
    refuse(inconsistent, "it claims to disclose a secret, and the log holds no such secret");
  }
  std::string since = fmt::format(" (kept secret since {})", hidden->second);
  board_.set_secret(line.shows->text(), std::nullopt, changes);
  return since;
}

void Processor::apply(Transaction& transaction, const std::string& side,
                      const std::string& author) {
  // A secret stays disclosed even where its entry no longer fits the board.
  Changes secrets;
  for (ProcessedLine& line : transaction.lines) {
    try {
      line.words = track_secret(line, secrets);
      apply_entry(words_, line.numbered.entry, side, board_, transaction.changes);
      if (line.thrown) {
        std::ranges::move(force_pools::note_draw(*line.thrown, board_, transaction.changes),
                          std::back_inserter(line.flags));
      }
      if (line.thrown && words_.referee != nullptr) {
        line.sides = words_.referee->sides_of_dice(board_);
        words_.referee->take_throw(words_.table, *line.thrown, board_, transaction.changes);
      }
      line.told = std::exchange(transaction.changes.told, {});
    } catch (const Error& error) {
      board_.undo(std::exchange(transaction.changes, {}));
      flag_no_effect(transaction, line, error);
      break;
    }
  }
  transaction.changes.secrets = std::move(secrets.secrets);
  for (const Change<std::string>& named : transaction.changes.names) {
    words_.add_names({{named.key, named.after.value()}});
  }
  if (!worded_) {
    return;
  }
  for (ProcessedLine& line : transaction.lines) {
    Strings sentences = line.told;
    if (line.thrown) {
      sentences.insert(sentences.begin(), words_of(*line.thrown));
    }
    line.words.insert(0, sentences.empty()
                             ? plain_words(words_, line.numbered.entry, board_, author) +
                                   reports_in_words(line.reports)
                             : join(sentences, ". "));
  }
}

Transactions Processor::opening(const Charter& charter) {
  std::vector<ProcessedLine> lines;
  for (LogLine& line : numbering_.opening(charter, words_.table.names.size())) {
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
  Remarks remarks(words_, occasion.phase, steps_);
  std::vector<ProcessedLine> lines;
  lines.reserve(items.size());
  auto item = items.begin();
  for (LogLine& numbered : numbering_.of(occasion.author, items)) {
    ProcessedLine& line = lines.emplace_back();
    line.numbered = std::move(numbered);
    const Entry& entry = line.numbered.entry;
    line.hides = item->hidden ? std::optional(item->hidden->cover) : std::nullopt;
    line.shows = item->discloses();
    if (const Serial event = (item++)->event; event != 0) {
      const Throw& thrown = put_throw(line, find(event));
      ties.add(thrown);
      line.flags = remarks.on(thrown.shared());
      continue;
    }
    line.flags = occasion.amends ? Flags() : remarks.on(entry);
    line.reports = reported(ties, *words_.catalog, entry, occasion);
    flag_voided(*words_.catalog, line, lines);
  }
  if (occasion.finished) {
    flag_unused(lines, ties.unused(*words_.catalog));
  }
  Transactions transactions = grouped(std::move(lines));
  const std::string side = occasion.amends ? "" : words_.table.side_of(occasion.author);
  std::string after;
  for (Transaction& transaction : transactions) {
    apply(transaction, side, words_.table.names[occasion.author.index()]);
    if (!worded_) {
      continue;
    }
    for (ProcessedLine& line : transaction.lines) {
      if (line.thrown && (line.thrown->kind == Kind::roll || line.thrown->kind == Kind::ask)) {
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

Transaction Processor::finish(Entry done, Seat author, const Seats& eliminated) {
  Transaction transaction = derived(std::move(done));
  if (words_.referee == nullptr) {
    return transaction;
  }
  ProcessedLine& line = transaction.lines.front();
  try {
    const Table& table = words_.table;
    if (const Seats out =
            words_.referee->finish(table, table.side_of(author), board_, transaction.changes);
        out != eliminated) {
      const auto named = [&](const Seats& seats) {
        return seats.empty() ? "nobody" : in_words(table.names_of(seats));
      };
      refuse(illegal, fmt::format("it eliminates {}, but by the board that is {}",
                                  named(eliminated), named(out)));
    }
    line.told = std::exchange(transaction.changes.told, {});
    line.words += line.told.empty() ? "" : ". " + join(line.told, ". ");
  } catch (const Error& error) {
    board_.undo(std::exchange(transaction.changes, {}));
    flag_no_effect(transaction, line, error);
  }
  return transaction;
}

Transaction Processor::derived(Entry entry) {
  Transaction transaction{{{numbering_.of(std::move(entry))}}, {}};
  apply(transaction, {}, {});
  return transaction;
}

}  // namespace mwif
