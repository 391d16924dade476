#include "mwif_pbem/folder/history.h"

#include "common/rules/auction.h"
#include "common/rules/decision.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/folder/bookmarks.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/fog_of_war.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/overtaken_throws.h"
#include "mwif_pbem/folder/private_remarks.h"
#include "mwif_pbem/folder/stored_messages.h"

namespace mwif::history {
namespace {

constexpr std::string_view cut_name = "cut";
/// To store the board costs about as much as to read so many throws again a few times.
constexpr std::size_t throws_between_summaries = 8;

ThrowFinder throws_of(const Folder& folder) {
  return [&folder](Serial serial) { return journal::throw_at(folder, serial); };
}

Entry done_entry(const Folder& folder, const record::Chapter& chapter) {
  const Decision& decision = chapter.decision.value();
  Picks picks = decision.picks;
  if (chapter.for_side) {
    picks.push_back({{}, "for the whole side"});
  }
  for (const Seat seat : decision.eliminates) {
    picks.push_back({{}, "eliminates " + folder.name_of(seat)});
  }
  if (chapter.pass_to) {
    picks.push_back({{}, "passed to " + folder.name_of(*chapter.pass_to)});
  }
  return {"Done",
          {chapter.logged.seat.text(),
           folder.terms().charter().ruleset->phase(chapter.logged.phase).label(),
           picks_text(folder.now().table(), picks), stated_text(decision.stated)}};
}

/// An auction's chapters enter the log once it has dealt the lots.
std::vector<Entry> bid_entries(const Folder& folder, const record::Chapter& chapter) {
  const Charter& charter = folder.terms().charter();
  std::vector<Entry> bids;
  std::vector<Entry> awards;
  const std::string player = chapter.logged.seat.text();
  const bool auction = charter.ruleset->phase(chapter.logged.phase).auction;
  for (const Strings& lot : auction ? charter.setup.lots : std::vector<Strings>()) {
    const std::string number = std::to_string(bids.size() + 1);
    const std::string amount = std::to_string(bid_for(chapter.decision.value().stated, lot));
    bids.push_back({"Bid", {number, player, amount}});
    for (const std::string& power :
         lot == folder.state().member(chapter.logged.seat).powers ? lot : Strings()) {
      awards.push_back({"ARBi", {number, player, amount, power}});
    }
  }
  bids.insert(bids.end(), awards.begin(), awards.end());
  return bids;
}

Section process(const Folder& folder, Processor& processor, const record::Chapter& chapter) {
  const Logged& logged = chapter.logged;
  Section section{Source::log,
                  record::title_of(folder, logged) + (logged.amends ? ", amended by " : ", by ") +
                      chapter.player,
                  logged.seat,
                  logged.turn,
                  logged.impulse,
                  logged.phase,
                  logged.serial,
                  processor.packet({logged.seat, logged.phase, logged.phasing, true, logged.amends},
                                   chapter.items, throws_of(folder)),
                  chapter.saved};
  add_insights(folder, chapter.items, section);
  overtaking::flag(folder, section);
  attachments::annotate(section, attachments::notes_of(folder, chapter));
  for (Entry& entry : bid_entries(folder, chapter)) {
    section.transactions.push_back(processor.derived(std::move(entry)));
  }
  if (chapter.decision) {
    section.transactions.push_back(
        processor.finish(done_entry(folder, chapter), logged.seat, chapter.decision->eliminates));
  }
  return section;
}

void turn_each(Folder& folder, const Progress& progress,
               const std::function<void(Section, const Board&)>& turned) {
  attachments::catch_up(folder, progress);
  std::optional<Processor> processor;
  std::optional<sql::Transaction> transaction;
  // A crash before the commit writes the same attachments again.
  record::each_chapter(folder, record::turned(folder), [&](const record::Chapter& chapter) {
    if (!processor) {
      processor = bookmarks::at_end(folder);
      transaction.emplace(folder.database());
    }
    bookmarks::note(folder, chapter.logged, *processor);
    record::turn(folder, chapter, progress);
    Section section = process(folder, *processor, chapter);
    turned(std::move(section), processor->board());
    return true;
  });
  if (processor) {
    bookmarks::set_end(folder, *processor);
    transaction->commit();
  }
}

Occasion own_occasion(const Folder& folder) {
  const Position& position = folder.state().position;
  return {folder.seat(), position.phase, position.phasing, false};
}

std::vector<Items> own_sealed_moves(const Folder& folder) {
  std::vector<Items> all;
  for (const Sealed& sealed : folder.state().phase.sealed) {
    if (sealed.seat == folder.seat() && record::has_packet(folder, sealed.serial)) {
      all.push_back(decode<Packet>(record::packet(folder, sealed.serial)).items);
    }
  }
  return all;
}

/// Through the shared log and all that this player has made final, and then through `loose`.
Processor through_draft(const Folder& folder, const Items& loose) {
  const bool at_hand = draft::is_at_hand(folder);
  std::optional<Processor> processor =
      bookmarks::in_draft(folder, at_hand ? FinalMoves::stored_through(folder) : 0);
  std::vector<Items> packets;
  if (processor) {
    packets = {FinalMoves::of(folder)->unstored};
  } else {
    processor = shared(folder);
    packets = own_sealed_moves(folder);
    packets.push_back(at_hand ? draft::committed(folder).items : Items());
  }
  std::ranges::copy(loose, std::back_inserter(packets.back()));
  for (const Items& items : packets) {
    if (!items.empty()) {
      processor->packet(own_occasion(folder), items, throws_of(folder));
    }
  }
  return std::move(*processor);
}

/// `with_files` adds what the log will say of their VASSAL files, which playing on does not need.
std::vector<Section> own_sections(const Folder& folder, Processor& processor, bool with_files) {
  const Position& position = folder.state().position;
  std::vector<Section> sections;
  const auto add = [&](Source source, const std::string& title, const Items& items) {
    if (!items.empty()) {
      sections.push_back({source, title + " (the numbers are provisional)", folder.seat(),
                          position.turn, position.impulse, position.phase, 0,
                          processor.packet(own_occasion(folder), items, throws_of(folder))});
      add_insights(folder, items, sections.back());
      if (with_files) {
        attachments::annotate(sections.back(),
                              attachments::preview(folder, {folder.seat(), items}));
      }
    }
  };
  for (const Items& items : own_sealed_moves(folder)) {
    add(Source::sealed, "Your sealed moves", items);
  }
  add(Source::draft, "Your draft",
      draft::is_at_hand(folder) ? draft::whole(folder).items : draft::loose(folder).items);
  return sections;
}

/// The last mark before `start`, with how many places it has behind it.
std::optional<std::pair<Processor, std::int64_t>> mark_before(const Folder& folder,
                                                              const Start& start) {
  std::vector<bookmarks::Mark> marks = bookmarks::all(folder);
  std::ranges::reverse(marks);
  for (const bookmarks::Mark& mark : marks) {
    if (mark.places <= start.places || mark.entries < start.entry ||
        (mark.turn > 0 && mark.turn <= start.turn)) {
      if (auto processor = bookmarks::at(folder, mark)) {
        return std::pair(std::move(*processor), mark.places);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void turn_pages(Folder& folder, const Progress& progress,
                const std::function<void(Section)>& take) {
  turn_each(folder, progress, [&](Section section, const Board& after) {
    messages::keep_note(folder, section);
    fog::veil(folder, section, after);
    take(std::move(section));
  });
}

std::vector<Section> turn_pages(Folder& folder, const Progress& progress) {
  std::vector<Section> fresh;
  turn_pages(folder, progress, [&](Section section) { fresh.push_back(std::move(section)); });
  return fresh;
}

void sum_up_draft(Folder& folder) {
  if (FinalMoves::unstored_throws(folder).size() < throws_between_summaries ||
      !draft::is_at_hand(folder) || FinalMoves::of(folder)->fault) {
    return;
  }
  folder.atomically([&] {
    bookmarks::set_in_draft(folder, FinalMoves::of(folder)->through, through_draft(folder, {}));
    FinalMoves::store(folder);
  });
}

void turn_back(Folder& folder) {
  if (!record::unturn(folder)) {
    return;
  }
  turn_each(folder, unwatched, [](const Section& /*known*/, const Board& /*after*/) {});
  attachments::restore_newest(folder, unwatched);
  const std::int64_t last = bookmarks::at_end(folder).length().entries;
  folder.set_number(cut_name, std::min(last, cut(folder).value_or(last)));
}

std::optional<std::int64_t> cut(const Folder& folder) {
  return folder.text(cut_name).empty() ? std::nullopt : std::optional(folder.number(cut_name));
}

void forget_cut(Folder& folder) { folder.set_text(cut_name, ""); }

Processor shared(const Folder& folder) {
  Processor processor = bookmarks::at_end(folder);
  record::each_chapter(folder, record::turned(folder), [&](const record::Chapter& chapter) {
    process(folder, processor, chapter);
    return true;
  });
  return processor;
}

std::vector<Section> unshared(const Folder& folder, Processor& processor) {
  return own_sections(folder, processor, false);
}

Processor present(const Folder& folder) {
  return through_draft(folder, draft::loose(folder).items);
}

Board present_board(const Folder& folder) { return present(folder).board(); }

void judge(const Folder& folder, const std::vector<Serial>& packets) {
  if (folder.referee() == nullptr || packets.empty()) {
    return;
  }
  Processor processor = bookmarks::at_end(folder);
  record::each_chapter(folder, record::turned(folder), [&](const record::Chapter& chapter) {
    const Section section = process(folder, processor, chapter);
    if (contains(packets, chapter.logged.serial) && !chapter.logged.amends) {
      within(section.title, [&] { check_legal(section.transactions); });
    }
    return true;
  });
}

std::string viewing_side(const Folder& folder) {
  return folder.role() == Role::active && folder.state().status != Status::finished
             ? folder.now().table().side_of(folder.seat())
             : "";
}

void walk(const Folder& folder, const Visitor& visit) { walk_from(folder, {}, visit); }

void walk_from(const Folder& folder, const Start& start, const Visitor& visit) {
  auto mark = mark_before(folder, start);
  std::int64_t place = mark ? mark->second : 0;
  Processor processor =
      mark ? std::move(mark->first) : Processor(folder.words(), folder.units().board);
  if (!mark) {
    Section opening{.source = Source::charter,
                    .title = "The charter",
                    .transactions = processor.opening(folder.terms().charter())};
    if (start.places == 0 && !visit(opening, processor.board())) {
      return;
    }
  }
  if (!record::each_chapter(folder, place, [&](const record::Chapter& chapter) {
        Section section = process(folder, processor, chapter);
        return ++place <= start.places || visit(section, processor.board());
      })) {
    return;
  }
  Board board = processor.board();
  for (Section& section : own_sections(folder, processor, true)) {
    for (const Transaction& transaction : section.transactions) {
      board.redo(transaction.changes);
    }
    if (!visit(section, board)) {
      return;
    }
  }
}

}  // namespace mwif::history
