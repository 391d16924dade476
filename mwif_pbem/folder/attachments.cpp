#include "mwif_pbem/folder/attachments.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/vassal/chain.h"

namespace mwif {
namespace {

/// The names of the newest files in attachments/, with "/" between them.
constexpr std::string_view newest_name = "newest attachments";
/// How many chapters have been taken in.
constexpr std::string_view taken_name = "attachments taken";
constexpr std::string_view chain_name = "vassal chain";

std::string reading_name(const Attachment& file) {
  return fmt::format("vassal {} {}", file.packed ? "packed" : "file", file.hash.text());
}

/// Marks content that is not VASSAL's, so that it is not decrypted again to find that out.
std::string other_name(const Attachment& file) { return "not vassal " + file.hash.text(); }

std::string note_name(Serial serial, std::size_t item) {
  return fmt::format("vassal note {} {}", serial, item);
}

template <class Document>
std::shared_ptr<Document> stored_document(const Folder& folder, std::string_view name) {
  const std::string bytes = folder.secret(name);
  return bytes.empty() ? nullptr
                       : std::make_shared<Document>(from_json<Document>(Json::parse(bytes)));
}

bool is_named_as_vassal(const Attachment& file) {
  return file.packed || vassal::seems_vassal(file.name, {});
}

/// The name of a file in attachments/ starts with the event that put it into the log.
Serial event_of_saved(const Path& file) {
  return parse_int(split(file.filename().string(), "-").front()).value();
}

vassal::Authorship authorship_of(const Folder& folder, const record::Chapter& chapter) {
  const Logged& logged = chapter.logged;
  const Table table = folder.now().table();
  return {chapter.player, fmt::format("{} {} {}", logged.turn, logged.impulse, logged.phase),
          chapter.sealed_phase, table.team(table.side_of(logged.seat)).size() > 1, logged.amends};
}

/// Takes `chain` past a packet.
attachments::Notes review_packet(
    const Folder& folder, vassal::Chain& chain, const record::Chapter& chapter,
    const std::function<attachments::SharedReading(const Attachment&)>& reading_of) {
  std::map<std::string, attachments::SharedReading> loaded;
  vassal::ChainReview review(chain, authorship_of(folder, chapter), [&](const std::string& key) {
    attachments::SharedReading& reading = loaded[key];
    return reading ? reading : reading = stored_document<vassal::Reading>(folder, key);
  });
  attachments::Notes notes;
  for (const Item& item : chapter.items) {
    notes.emplace_back();
    if (!item.file) {
      if (item.hidden || (item.is_entry() && Entry::split(item.entry).code != "Note")) {
        review.on_typed_move();
      }
    } else if (item.hidden) {
      review.on_secret_file();
    } else if (const attachments::SharedReading reading = reading_of(*item.file)) {
      const std::string key = reading_name(*item.file);
      if (reading->problem.empty()) {
        loaded[key] = reading;
      }
      notes.back() = std::make_shared<FileNote>(
          review.on_file(item.file->name, key, *reading, item.salt.has_value()));
    } else if (is_named_as_vassal(*item.file) && !record::has_file(folder, item.file->hash)) {
      review.on_missing_file(item.file->name);
    }
  }
  review.finish();
  return notes;
}

vassal::Chain stored_chain(const Folder& folder) {
  const auto chain = stored_document<vassal::Chain>(folder, chain_name);
  return chain ? *chain : vassal::Chain();
}

attachments::Notes review_chapter(Folder& folder, const record::Chapter& chapter,
                                  const Progress& progress) {
  if (chapter.saved.empty() && folder.text(chain_name).empty()) {
    return attachments::Notes(chapter.items.size());
  }
  vassal::Chain chain = stored_chain(folder);
  const std::string before = encode(chain);
  vassal::Allowance allowance;
  attachments::Notes notes = review_packet(folder, chain, chapter, [&](const Attachment& file) {
    return attachments::read(folder, file, allowance, progress);
  });
  if (const std::string after = encode(chain);
      after != before && (!chain.thread.heads.empty() || !chain.thread.doubt.empty())) {
    folder.set_secret(chain_name, after);
  }
  return notes;
}

bool write_attachment(const Folder& folder, const Path& path, const Attachment& file,
                      const Progress& progress) {
  make_folder(path.parent_path());
  return path_exists(path) || attachments::write_out(path, file, record::file(folder, file.hash),
                                                     Access::anyone, progress);
}

/// Returns the names of those that were added last, with no throw between them.
Strings write_attachments(Folder& folder, const record::Chapter& chapter,
                          const attachments::Notes& notes, const Progress& progress) {
  Strings last;
  bool thrown_since = false;
  auto next_path = chapter.saved.begin();
  for (std::size_t index = 0; index < chapter.items.size(); ++index) {
    const Item& item = chapter.items[index];
    thrown_since = thrown_since || item.event != 0;
    if (!item.is_open_file()) {
      continue;
    }
    const Path& path = *next_path++;
    const std::string name = note_name(chapter.logged.serial, index);
    // Unpacking takes seconds, so a file that the player has deleted since is left so.
    const bool unpacked_before = item.file->packed && !folder.text(name).empty();
    if (notes[index]) {
      folder.set_secret(name, encode(*notes[index]));
    }
    // A restored folder can lack the content of its own attachment.
    if (record::has_file(folder, item.file->hash) &&
        (!item.file->packed || notes[index]->problem.empty()) &&
        (unpacked_before || write_attachment(folder, path, *item.file, progress))) {
      last.resize(std::exchange(thrown_since, false) ? 0 : last.size());
      last.push_back(path.filename().string());
    }
  }
  return last;
}

void note_newest(Folder& folder, const record::Chapter& chapter, Strings names) {
  if (const std::vector<Path> before = record::newest_attachments(folder);
      chapter.sealed_phase && !before.empty()) {
    if (const Event event = journal::event(folder, event_of_saved(before.back()));
        event.body().cover && event.request.document.phase == chapter.sealed_phase) {
      names.insert(names.begin(), folder.text(newest_name));
    }
  }
  folder.set_text(newest_name, join(names, "/"));
}

}  // namespace

std::vector<Path> record::newest_attachments(const Folder& folder) {
  std::vector<Path> paths;
  for (const std::string& name : split_list(folder.text(newest_name), "/")) {
    paths.push_back((folder.path() / "attachments" / name).lexically_normal());
  }
  return paths;
}

namespace attachments {

void take_in(Folder& folder, const record::Chapter& chapter, const Progress& progress) {
  const Notes notes = review_chapter(folder, chapter, progress);
  if (Strings last = write_attachments(folder, chapter, notes, progress); !last.empty()) {
    note_newest(folder, chapter, std::move(last));
  }
  folder.set_number(taken_name, folder.number(taken_name) + 1);
}

void note_late_file(Folder& folder) { folder.set_text(taken_name, ""); }

bool is_behind(const Folder& folder) { return folder.number(taken_name) != record::turned(folder); }

void catch_up(Folder& folder, const Progress& progress) {
  if (!is_behind(folder)) {
    return;
  }
  const std::int64_t turned = record::turned(folder);
  sql::Transaction transaction(folder.database());
  start_over(folder);
  record::each_chapter(folder, 0, [&](const record::Chapter& chapter) {
    if (folder.number(taken_name) < turned) {
      take_in(folder, chapter, progress);
    }
    return folder.number(taken_name) < turned;
  });
  transaction.commit();
}

void start_over(Folder& folder) {
  for (const std::string_view name : {taken_name, chain_name, newest_name}) {
    folder.set_text(name, "");
  }
}

void restore_newest(const Folder& folder, const Progress& progress) {
  for (const Path& path : record::newest_attachments(folder)) {
    const record::Chapter chapter =
        record::chapter_of(folder, record::place_of(folder, event_of_saved(path)).value()).value();
    auto saved = chapter.saved.begin();
    for (const Item& item : chapter.items) {
      if (item.is_open_file() && *saved++ == path) {
        write_attachment(folder, path, *item.file, progress);
      }
    }
  }
}

Strings authors_of_newest(const Folder& folder) {
  Strings authors;
  for (const Path& path : record::newest_attachments(folder)) {
    authors.push_back(journal::event(folder, event_of_saved(path)).receipt.document.player);
  }
  return authors;
}

bool have_forked(const Folder& folder) {
  std::map<std::string, Serial> first_by_kind;
  return std::ranges::any_of(record::newest_attachments(folder), [&](const Path& path) {
    const std::string name = path.filename().string();
    const std::string kind =
        vassal::seems_vassal(name, {}) ? "VASSAL" : lower(path.extension().string());
    return first_by_kind.emplace(kind, event_of_saved(path)).first->second != event_of_saved(path);
  });
}

Notes notes_of(const Folder& folder, const record::Chapter& chapter) {
  Notes notes;
  auto saved = chapter.saved.begin();
  for (const Item& item : chapter.items) {
    std::shared_ptr<FileNote> note;
    if (item.is_open_file()) {
      const Path& path = *saved++;
      note = stored_document<FileNote>(folder, note_name(chapter.logged.serial, notes.size()));
      if (note && (!item.file->packed || note->problem.empty())) {
        note->saved = path.string();
      }
    }
    notes.push_back(std::move(note));
  }
  return notes;
}

Notes preview(const Folder& folder, const Unlogged& packet) {
  if (std::ranges::none_of(packet.items, &Item::is_open_file)) {
    return Notes(packet.items.size());
  }
  const Position& at = folder.state().position;
  record::Chapter chapter{};
  chapter.logged = {0, packet.author, {}, at.turn, at.impulse, at.phase, {}, {}, packet.amends};
  chapter.items = packet.items;
  chapter.player = folder.name_of(packet.author);
  if (folder.now().is_sealed() && !packet.amends) {
    chapter.sealed_phase = folder.state().phase.id;
  }
  vassal::Chain chain = stored_chain(folder);
  return review_packet(folder, chain, chapter, [&](const Attachment& file) -> SharedReading {
    const auto fresh = packet.unstored.find(file.hash);
    return fresh != packet.unstored.end()
               ? fresh->second
               : stored_document<vassal::Reading>(folder, reading_name(file));
  });
}

void annotate(Section& section, const Notes& notes) {
  auto note = notes.begin();
  for (Transaction& transaction : section.transactions) {
    for (ProcessedLine& line : transaction.lines) {
      line.vassal = note == notes.end() ? nullptr : *note++;
      if (line.vassal) {
        std::ranges::copy(line.vassal->flags, std::back_inserter(line.flags));
      }
    }
  }
}

SharedReading read(Folder& folder, const Attachment& file, vassal::Allowance& allowance,
                   const Progress& progress) {
  const bool named = is_named_as_vassal(file);
  if (!record::has_file(folder, file.hash) || (!named && !folder.text(other_name(file)).empty())) {
    return nullptr;
  }
  SharedReading reading =
      allowance.is_spent() ? nullptr : stored_document<vassal::Reading>(folder, reading_name(file));
  // It is written out each time that it is attached, so it counts each time.
  if (reading && !allowance.covers(*reading)) {
    reading = nullptr;
  }
  if (!reading) {
    const Bytes content = record::file(folder, file.hash);
    if (!named && !vassal::seems_vassal(file.name, content)) {
      folder.set_number(other_name(file), 1);
      return nullptr;
    }
    reading = std::make_shared<vassal::Reading>(allowance.read(
        content, file.packed ? vassal::Form::packed : vassal::Form::zip, reading_meter(progress)));
    if (reading->problem.empty() || !allowance.is_short()) {
      store_reading(folder, file, *reading);
    }
  }
  allowance.spend(*reading);
  return reading;
}

void store_reading(Folder& folder, const Attachment& file, const vassal::Reading& reading) {
  // One that has failed before its text costs nothing to repeat.
  if (reading.text_bytes > 0 && folder.text(reading_name(file)).empty()) {
    folder.set_secret(reading_name(file), encode(reading));
  }
}

bool write_out(const Path& path, const Attachment& file, ByteView content, Access access,
               const Progress& progress) {
  if (!file.packed) {
    write_file(path, content, access);
    mark_as_received(path);
    return true;
  }
  try {
    vassal::SaveFile packed(content, vassal::Form::packed);
    write_file_in_pieces(
        path,
        [&](const WriteAt& write) {
          packed.write_zip(write, std::bind_front(progress, "Writing the save"));
        },
        access);
    mark_as_received(path);
    return true;
  } catch (const Error& error) {
    if (error.code() != vassal::unreadable) {
      throw;
    }
    return false;
  }
}

vassal::Meter reading_meter(const Progress& progress) {
  return std::bind_front(progress, "Reading the save");
}

}  // namespace attachments
}  // namespace mwif
