#include "mwif_pbem/play/drafting.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/post/outbox.h"
#include "mwif_pbem/record_log/entry_check.h"

namespace mwif {
namespace {

/// The draft must not change under a request that has lodged it.
void check_settled(const Folder& folder) {
  if (const auto pending = pending_request(folder)) {
    try_later("fetch-first",
              fmt::format("your `{}` has no answer from the dice server yet",
                          name_of(pending->request.document.kind)),
              "Run `mwif-pbem fetch` to finish it.");
  }
  if (!has_own_records(folder)) {
    try_later("fetch-first", "this folder lacks moves that you have made final",
              "Run `mwif-pbem fetch`.");
  }
}

void check_can_draft(const Session& session) {
  const Folder& folder = session.folder();
  check_settled(folder);
  try {
    session.check_can_act();
  } catch (const Error& error) {
    throw Error(
        error.fault(), error.code(), error.what(),
        error.hint().empty() ? "If that is out of date, run `mwif-pbem fetch`." : error.hint());
  }
  if (const Phase& phase = folder.now().phase(); phase.bare) {
    refuse("no-entries",
           fmt::format("{} {} takes no entries or attachments", phase.label(), phase.name),
           "What you have finished with `done` is final. `mwif-pbem status` shows what comes now.");
  }
}

/// All that the next email would carry before the loose part of the draft.
Items final_items(const Folder& folder) {
  Items items = draft::committed(folder).items;
  for (const auto& [serial, packet] : outbox::unsent_packets(folder)) {
    std::ranges::copy_if(packet.items, std::back_inserter(items),
                         [](const Item& item) { return item.file.has_value(); });
  }
  return items;
}

/// A check that has already seen the draft so far.
EntryCheck check_after_draft(const Folder& folder, const Situation& now) {
  EntryCheck check({folder.catalog(), now.table()}, now.position().phasing,
                   [&folder](Serial serial) { return journal::throw_at(folder, serial); });
  for (const Item& item : draft::whole(folder).items) {
    check.check(item);
  }
  return check;
}

void note_unknown_codes(const Catalog& catalog, const Items& items, News& news) {
  Strings known;
  for (const auto& [name, code] : catalog.codes) {
    known.push_back(name);
  }
  Strings noted;
  for (const Item& item : items) {
    const std::string code = item.entry.substr(0, item.entry.find(','));
    if (catalog.find(code) == nullptr && !contains(noted, code)) {
      noted.push_back(code);
      news.notices.push_back(
          fmt::format("{} is not a code that this game knows, so it is carried as it is.{}", code,
                      did_you_mean(code, known)));
    }
  }
}

}  // namespace

std::vector<TypedLine> lines_of_file(const Path& path) {
  std::vector<TypedLine> lines;
  int number = 0;
  for (const std::string& line : split(read_text_file(path), "\n")) {
    ++number;
    if (line.find_first_not_of(" \t,;\"") != std::string::npos && !trim(line).starts_with('#') &&
        !line.starts_with("sep=")) {
      lines.push_back({line, fmt::format("{}:{}", path.string(), number)});
    }
  }
  if (lines.empty()) {
    refuse("bad-entry", path.string() + " holds no entries");
  }
  return lines;
}

draft::Loose extended_draft(const Folder& folder, const Items& more) {
  draft::Loose loose = draft::loose(folder);
  const Situation now = folder.now();
  if (now.phase().bare) {
    return loose;
  }
  EntryCheck check = check_after_draft(folder, now);
  for (const Item& item : more) {
    check.check(item);
  }
  if (loose.items.empty()) {
    loose.begun_in = now.phase().label();
    loose.phase = folder.state().phase.id;
  }
  loose.items.insert(loose.items.end(), more.begin(), more.end());
  Items all = final_items(folder);
  all.insert(all.end(), loose.items.begin(), loose.items.end());
  check_size(all);
  return loose;
}

Items add_entries(Session& session, const std::vector<TypedLine>& lines, bool together) {
  const Folder& folder = session.folder();
  check_can_draft(session);
  const Situation now = folder.now();
  const EntryReader reader(folder.catalog(), now.table());
  EntryCheck check = check_after_draft(folder, now);
  std::string transaction = draft::loose(folder).transaction;
  Items added;
  for (const TypedLine& line : lines) {
    within(line.place.empty() ? in_quotes(line.text) : line.place, [&] {
      const TypedEntry typed = reader.read_typed(line.text);
      const Code* code = folder.catalog().find(typed.entry.code);
      const bool lone = code != nullptr && code->lone;
      const bool same = (together && !added.empty()) ||
                        (!transaction.empty() && typed.transaction == transaction);
      added.push_back({.entry = typed.entry.text(), .joins = same && !lone});
      check.check(added.back());
      transaction = typed.transaction;
    });
  }
  draft::Loose loose = extended_draft(folder, added);
  loose.transaction = transaction;
  draft::set_loose(folder, loose);
  note_unknown_codes(folder.catalog(), added, session.news());
  return added;
}

Items undo(Session& session) {
  const Folder& folder = session.folder();
  check_settled(folder);
  draft::Loose loose = draft::loose(folder);
  if (loose.items.empty()) {
    const Items final = draft::committed(folder).items;
    if (final.empty()) {
      refuse("nothing-to-undo", "there is nothing to undo: your draft is empty");
    }
    const Throw barrier = journal::throw_at(folder, final.back().event);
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

FileToAttach FileToAttach::read(const Path& path, const Identity& owner) {
  Bytes content = read_file(path, limits::attachment_bytes);
  if (content.find(owner.decryption().text()) != Bytes::npos) {
    refuse("secret", path.string() + " holds your secret identity, and is never sent");
  }
  if (content.empty()) {
    refuse("empty-file", path.string() + " is empty", "Save the game again, and attach that.");
  }
  return {{.file = Attachment{safe_file_name(path.filename().string()), std::ssize(content),
                              sha256(content)}},
          std::move(content)};
}

Items attach(Session& session, const std::vector<Path>& paths) {
  Folder& folder = session.folder();
  check_settled(folder);
  const std::vector<Attachment> lost = lost_attachments(folder);
  Items added;
  folder.atomically([&] {
    for (const Path& path : paths) {
      const FileToAttach file = FileToAttach::read(path, folder.identity());
      if (std::ranges::count(lost, file.item.file.value().hash, &Attachment::hash) == 0) {
        added.push_back(file.item);
      }
      record::store_file(folder, file.content);
    }
    if (!added.empty()) {
      check_can_draft(session);
      draft::set_loose(folder, extended_draft(folder, added));
    }
  });
  session.tidy();
  return added;
}

std::vector<Attachment> lost_attachments(const Folder& folder) {
  std::vector<Attachment> lost;
  for (const Item& item : final_items(folder)) {
    if (item.file && !record::has_file(folder, item.file->hash)) {
      lost.push_back(*item.file);
    }
  }
  return lost;
}

}  // namespace mwif
