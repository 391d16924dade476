#include "mwif_pbem/play/turn/draft_entries.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/record_log/effect.h"

namespace mwif {
namespace {

constexpr std::size_t most_notices = 10;

}  // namespace

void check_can_draft(const Session& session) {
  const Folder& folder = session.folder();
  check_settled(folder);
  try {
    session.check_can_act();
  } catch (const Error& error) {
    throw error.hint().empty()
        ? error.with_advice(prose("If that is out of date, run {}.", Act::fetch))
        : error;
  }
  if (const Phase& phase = folder.now().phase(); phase.bare) {
    refuse("no-entries", phase.title() + " takes no entries or attachments",
           prose("What you have finished with {} is final. {} shows what comes now.",
                 in_short(Act::done), Act::status));
  }
}

DraftCheck::DraftCheck(const Folder& folder) : DraftCheck(folder, history::present(folder)) {}

DraftCheck::DraftCheck(const Folder& folder, const Processor& present)
    : words_(present.words()),
      side_(words_.table.side_of(folder.seat())),
      board_(present.board()),
      ties_(FinalMoves::of(folder)->ties(folder)),
      remarks_(words_, folder.state().position.phase) {
  const std::shared_ptr<const FinalMoves> final = FinalMoves::of(folder);
  for (const Serial serial : final->landmarks) {
    static_cast<void>(remarks_.on(journal::throw_at(folder, serial).shared()));
  }
  for (const Item& item : draft::loose(folder).items) {
    if (item.is_entry()) {
      ties_.tie(*words_.catalog, Entry::split(item.entry));
    }
  }
}

Flags DraftCheck::take(const Entry& entry) {
  ties_.tie(*words_.catalog, entry);
  Changes changes;
  apply_entry(words_, entry, side_, board_, changes);
  return remarks_.on(entry);
}

Items add_entries(Session& session, const WrittenEntries& entries, bool together) {
  Folder& folder = session.folder();
  check_can_draft(session);
  // Trying too many on the board would take long, and much memory.
  check_size(Items(std::min(entries.size(), limits::packet_items + 1)));
  DraftCheck check(folder);
  std::string transaction = draft::loose(folder).transaction;
  bool open = false;  // Whether `together` has a transaction to go on with.
  Items added;
  Notices notices;
  for (const auto& [typed, place] : entries) {
    check_not_derived(folder.catalog(), typed.entry);
    for (const Flag& flag :
         within(place, [&, &entry = typed.entry] { return check.take(entry); })) {
      notices.push_back({name_of(flag.kind),
                         flag.kind == FlagKind::late
                             ? prose("Warning: {place}: {cause}. The others will see it flagged.",
                                     place, flag.message)
                             : flag.message});
    }
    const Code* code = folder.catalog().find(typed.entry.code);
    const bool lone = code != nullptr && code->lone;
    const bool same =
        (together && open) || (!transaction.empty() && typed.transaction == transaction);
    added.push_back({.entry = typed.entry.text(), .joins = same && !lone});
    transaction = typed.transaction;
    open = !lone;
  }
  draft::Loose loose = extended_draft(folder, added);
  loose.transaction = transaction;
  draft::set_loose(folder, loose);
  if (notices.size() > most_notices) {
    notices[most_notices - 1] = {"flagged", prose("{} shows {count} more.", Act::flagged,
                                                  notices.size() - most_notices + 1)};
    notices.resize(most_notices);
  }
  session.news().tell(notices);
  return added;
}

Items add_secret_entries(Session& session, const WrittenEntries& entries, bool together,
                         Audience audience) {
  Folder& folder = session.folder();
  check_can_draft(session);
  const std::vector<age::Recipient> readers = secret_readers(folder, audience);
  Items plain;
  Items hidden;
  for (const WrittenEntry& written : entries) {
    const Entry& entry = written.typed.entry;
    within(written.place, [&] {
      check_not_derived(folder.catalog(), entry);
      if (const Code* code = folder.catalog().find(entry.code);
          code != nullptr && !code->rolls.empty()) {
        refuse("bad-entry", entry.code + " reports a roll, and cannot be secret");
      } else if (code != nullptr && code->plays_card()) {
        refuse("bad-entry", entry.code + " plays a card, and cannot be secret");
      }
    });
    hidden.push_back(
        Secret::of(plain.emplace_back(Item{.entry = entry.text()})).hidden(audience, readers, {}));
    hidden.back().joins = together && hidden.size() > 1;
  }
  draft::Loose loose = extended_draft(folder, hidden);
  loose.transaction.clear();
  draft::set_loose(folder, loose);
  return plain;
}

Items undo(Session& session) {
  Folder& folder = session.folder();
  check_settled(folder);
  draft::Loose loose = draft::loose(folder);
  if (loose.items.empty()) {
    const Serial last_throw = FinalMoves::of(folder)->through;
    if (last_throw == 0) {
      refuse("nothing-to-undo", "there is nothing to undo: your draft is empty",
             prose("What you have finished with {} is final.", in_short(Act::done)));
    }
    const Throw barrier = journal::throw_at(folder, last_throw);
    refuse("undo-barrier", fmt::format("cannot undo past {} {} ({}): all before it is final",
                                       name_of(barrier.kind), barrier.serial, label_of(barrier)));
  }
  auto first = loose.items.end() - 1;
  while (first->joins && first != loose.items.begin()) {
    --first;
  }
  Items removed(first, loose.items.end());
  loose.items.erase(first, loose.items.end());
  loose.transaction.clear();
  draft::set_loose(folder, loose);
  return removed;
}

WrittenEntries read_entries_file(Session& session, const Path& file) {
  Strings skipped;
  WrittenEntries entries = read_log_file(history::present(session.folder()).words(),
                                         read_text_file(file), file.string(), skipped);
  session.news().tell_each("row-skipped", skipped);
  return entries;
}

}  // namespace mwif
