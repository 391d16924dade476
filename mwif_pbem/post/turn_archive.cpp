#include "mwif_pbem/post/turn_archive.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/journal/container.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/mail_tables.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif::archive {
namespace {

Path received_path(const Folder& folder, const Entry& entry) {
  return tray::attachment_path(folder, "received", name_of(folder, entry));
}

Path slim_path(const Folder& folder, const Entry& entry) {
  return received_path(folder, entry).replace_extension(".slim");
}

/// The kind of part that stands for a file, and is empty.
constexpr std::string_view kept_file = "kept";

Standing standing_before(const Folder& folder, const Entry& entry) {
  return journal::event(folder, entry.number - 1).receipt.document.position;
}

}  // namespace

Entry entry_for(const Bundle& bundle) {
  const auto newest = [](const std::map<Serial, Bytes>& packets) {
    return packets.empty() ? 0 : packets.rbegin()->first;
  };
  return {std::max(newest(bundle.cargo.packets), newest(bundle.sealed)), bundle.letter.from.value(),
          bundle.events.front().serial(), bundle.events.back().serial()};
}

std::string title_of(const Folder& folder, const Entry& entry) {
  const Standing at = standing_before(folder, entry);
  const Table table = folder.now().table();
  return fmt::format("{}: {}", moment_name(table, at.turn, at.impulse),
                     table.ruleset->phase_title(at.phase));
}

bool is_own(const Folder& folder, const Entry& entry) {
  return journal::is_own(folder, journal::event(folder, entry.number));
}

std::string file_name(Serial number, const std::string& title, Seat from) {
  return fmt::format("{:05}-{}-{}", number, slug(title), from.text());
}

std::string name_of(const Folder& folder, const Entry& entry) {
  const Standing at = standing_before(folder, entry);
  return file_name(entry.number,
                   moment_name(folder.now().table(), at.turn, at.impulse) + " " + at.phase,
                   entry.from);
}

void keep(Folder& folder, const Entry& entry, ByteView payload) {
  if (!is_own(folder, entry)) {
    const Path path = received_path(folder, entry);
    make_folder(path.parent_path());
    write_file(path, payload);
  }
  mail_tables::set_past(folder, {entry.number, entry.from, entry.first, entry.last});
}

bool holds(const Folder& folder, const Entry& entry) {
  return mail_tables::has_past(folder, entry.number) &&
         (is_own(folder, entry) || path_exists(received_path(folder, entry)) ||
          path_exists(slim_path(folder, entry)));
}

std::vector<Entry> entries(const Folder& folder) {
  std::vector<Entry> all;
  for (const auto& [number, from, first, last] : mail_tables::past(folder)) {
    all.push_back({number, from, first, last});
  }
  return all;
}

Bytes payload(const Folder& folder, const Entry& entry) {
  const Path path = received_path(folder, entry);
  if (!path_exists(path) && path_exists(slim_path(folder, entry))) {
    Parts parts =
        unpack(folder.identity().unlock(read_file(slim_path(folder, entry), limits::email_bytes)));
    for (Part& part : parts) {
      if (part.kind == kept_file) {
        part = {"file", part.name, record::file(folder, Digest::parse(part.name))};
      }
    }
    return pack(parts);
  }
  if (!path_exists(path)) {
    refuse("no-email", path.string() + " has been deleted",
           prose("{} that email again, or ask {} to resend it.", in_short(Act::receive),
                 folder.name_of(entry.from)));
  }
  return read_file(path, limits::email_bytes);
}

void slim(const Folder& folder, const Entry& entry) {
  const Path path = received_path(folder, entry);
  if (!path_exists(path)) {
    return;
  }
  Parts parts;
  try {
    parts = unpack(age::decrypt(payload(folder, entry), {folder.identity().decryption()}));
  } catch (const Error&) {
    return;  // One that was damaged since is left as it is.
  }
  bool slimmer = false;
  for (Part& part : parts) {
    if (part.kind != "file") {
      continue;
    }
    // This also shows that the folder's own copy can be read.
    if (const Digest hash = Digest::parse(part.name);
        record::has_file(folder, hash) && record::file(folder, hash) == part.content) {
      part = {std::string(kept_file), part.name, {}};
      slimmer = true;
    }
  }
  if (slimmer) {
    write_file(slim_path(folder, entry), folder.identity().lock(pack(parts)));
    remove_file(path);
  }
}

std::map<Serial, Letter> slimmed_letters(const Path& folder, const Identity& identity) {
  std::map<Serial, Letter> letters;
  for (const Path& file : list_folder(folder / "received")) {
    const auto number = parse_int(split(file.filename().string(), "-").front());
    if (!number || file.extension() != ".slim") {
      continue;
    }
    try {
      const Parts parts = unpack(identity.unlock(read_file(file, limits::email_bytes)));
      letters.emplace(*number, decode<Signed<Letter>>(parts.at(0).content).document);
    } catch (const Error&) {
      continue;  // What has damaged the database may have damaged this.
    }
  }
  return letters;
}

}  // namespace mwif::archive
