#include "mwif_pbem/folder/stored_log.h"

#include <fmt/core.h>

#include "common/platform/cancellation.h"
#include "common/platform/places.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif::record {
namespace {

constexpr std::string_view shown = "shown";

bool is_whole(const Folder& folder, const Logged& logged) {
  return !logged.packet || has_packet(folder, logged.serial);
}

Chapter chapter_at(const Folder& folder, const Logged& logged) {
  const Event event = journal::event(folder, logged.serial);
  Chapter chapter{
      logged, {}, {}, event.body().for_side, event.body().pass_to, event.receipt.document.player,
      {}};
  if (is_throw(event.kind())) {
    chapter.items = {item_of(journal::throw_at(folder, logged.serial))};
    return chapter;
  }
  if (!logged.amends) {
    chapter.sealed_phase = event.body().cover ? event.request.document.phase : std::nullopt;
    chapter.decision = journal::decision_at(folder, logged.serial);
  }
  chapter.items = logged.packet ? decode<Packet>(packet(folder, logged.serial)).items
                                : note_items(chapter.decision->note);
  for (const Item& item : chapter.items) {
    if (item.is_open_file()) {
      const std::string name =
          fmt::format("{:05}-{}-{}", logged.serial, chapter.saved.size() + 1, item.file->name);
      chapter.saved.push_back(
          (folder.path() / "attachments" / portable_name(name)).lexically_normal());
    }
  }
  return chapter;
}

}  // namespace

Reach reach(const Folder& folder) {
  const std::int64_t whole = folder.number(shown);
  Reach result{folder.terms().id().digest, {}};
  for (const Logged& logged : places_after(folder, whole - 1)) {
    if (!is_whole(folder, logged)) {
      result.missing.push_back(logged);
    } else if (result.missing.empty()) {
      result.head = logged.head;
    }
  }
  return result;
}

std::optional<Logged> place_of(const Folder& folder, Serial done) {
  sql::Rows rows = folder.query(
      "SELECT logged FROM log WHERE serial = ?1 UNION ALL SELECT logged FROM rewound WHERE serial "
      "= ?1",
      {done});
  return rows.next() ? std::optional(decode<Logged>(rows.bytes(0))) : std::nullopt;
}

bool has_packet(const Folder& folder, Serial done) {
  return folder.query("SELECT 1 FROM packets WHERE serial = ?", {done}).next();
}

Bytes packet(const Folder& folder, Serial done) {
  return folder.identity().unlock(locked_packet(folder, done));
}

Bytes locked_packet(const Folder& folder, Serial done) {
  sql::Rows rows = folder.query("SELECT packet FROM packets WHERE serial = ?", {done});
  if (!rows.next()) {
    refuse("no-packet", fmt::format("this folder lacks the moves of event #{}", done));
  }
  return rows.bytes(0);
}

void store_packet(Folder& folder, Serial done, ByteView bytes) {
  folder.database().run("INSERT OR IGNORE INTO packets VALUES (?, ?)",
                        {done, sql::Binary{folder.identity().lock(bytes)}});
}

std::vector<Serial> logged_packets(const Folder& folder) {
  std::vector<Serial> serials;
  for (sql::Rows rows =
           folder.query("SELECT serial FROM packets WHERE serial IN (SELECT serial FROM "
                        "log UNION ALL SELECT serial FROM rewound) ORDER BY serial");
       rows.next();) {
    serials.push_back(rows.integer(0));
  }
  return serials;
}

bool has_file(const Folder& folder, const Digest& hash) {
  return folder.query("SELECT 1 FROM files WHERE hash = ?", {hash.text()}).next();
}

Bytes file(const Folder& folder, const Digest& hash) {
  sql::Rows rows = folder.query("SELECT content FROM files WHERE hash = ?", {hash.text()});
  if (!rows.next()) {
    refuse("no-file", "this folder lacks the attachment with SHA-256 " + hash.text());
  }
  return folder.identity().unlock(rows.bytes(0));
}

void store_file(Folder& folder, ByteView content) {
  if (const Digest hash = sha256(content); !has_file(folder, hash)) {
    folder.database().run("INSERT INTO files VALUES (?, ?)",
                          {hash.text(), sql::Binary{folder.identity().lock(content)}});
  }
}

std::int64_t turned(const Folder& folder) { return folder.number(shown); }

void turn(Folder& folder, const Chapter& chapter, const Progress& progress) {
  attachments::take_in(folder, chapter, progress);
  folder.set_number(shown, turned(folder) + 1);
}

bool unturn(Folder& folder) {
  if (folder.query("SELECT 1 FROM log WHERE place = ?", {turned(folder)}).next() ||
      turned(folder) == 0) {
    return false;
  }
  folder.set_text(shown, "");
  attachments::start_over(folder);
  return true;
}

std::vector<Rewound> rewound(const Folder& folder) {
  std::vector<Rewound> found;
  for (sql::Rows rows = folder.query("SELECT undone_by, logged FROM rewound ORDER BY rowid");
       rows.next();) {
    found.push_back({rows.integer(0), decode<Logged>(rows.bytes(1))});
  }
  return found;
}

bool is_undone(const Folder& folder, Serial done) {
  return journal::logged_by(folder, done) &&
         !folder.query("SELECT 1 FROM log WHERE serial = ?", {done}).next();
}

std::optional<Chapter> chapter_of(const Folder& folder, const Logged& logged) {
  return is_whole(folder, logged) ? std::optional(chapter_at(folder, logged)) : std::nullopt;
}

std::optional<Logged> place(const Folder& folder, std::int64_t number) {
  sql::Rows rows = folder.query("SELECT logged FROM log WHERE place = ?", {number});
  return rows.next() ? std::optional(decode<Logged>(rows.bytes(0))) : std::nullopt;
}

std::vector<Logged> places_after(const Folder& folder, std::int64_t count) {
  sql::Rows rows = folder.query("SELECT logged FROM log WHERE place > ? ORDER BY place", {count});
  std::vector<Logged> found;
  while (rows.next()) {
    found.push_back(decode<Logged>(rows.bytes(0)));
  }
  return found;
}

bool each_chapter(const Folder& folder, std::int64_t count,
                  const std::function<bool(const Chapter&)>& visit) {
  for (const Logged& logged : places_after(folder, count)) {
    stop_if_cancelled();
    if (!is_whole(folder, logged)) {
      break;
    }
    if (!visit(chapter_at(folder, logged))) {
      return false;
    }
  }
  return true;
}

std::string title_of(const Folder& folder, const Logged& logged) {
  const Phase& phase = folder.terms().charter().ruleset->phase(logged.phase);
  return fmt::format("{}, {}", moment_name(folder.now().table(), logged.turn, logged.impulse),
                     phase.title());
}

}  // namespace mwif::record
