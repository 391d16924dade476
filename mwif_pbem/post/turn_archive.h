#pragma once

// Every turn email that this folder has written or received, so that it can be sent again. Another
// player's is kept as it came, since only they can sign it.

#include "common/journal/bundle.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::archive {

struct Entry {
  Serial number = 0;  ///< The `done` of its last packet.
  Seat from;
  Serial first = 0;  ///< The run of the journal that it carries.
  Serial last = 0;
};

/// The entry for a turn email's bundle.
[[nodiscard]] Entry entry_for(const Bundle& bundle);

/// "Sep/Oct 1939 impulse 3: L1 Land action".
[[nodiscard]] std::string title_of(const Folder& folder, const Entry& entry);
/// Whether this player wrote it, and not another holder of their seat.
[[nodiscard]] bool is_own(const Folder& folder, const Entry& entry);

/// What its files are called.
[[nodiscard]] std::string name_of(const Folder& folder, const Entry& entry);
[[nodiscard]] std::string file_name(Serial number, const std::string& title, Seat from);

/// Replaces any other of its number. The payload of this player's own is not kept.
void keep(Folder& folder, const Entry& entry, ByteView payload);
[[nodiscard]] bool holds(const Folder& folder, const Entry& entry);

/// Oldest first.
[[nodiscard]] std::vector<Entry> entries(const Folder& folder);
/// Another player's. Refuses one whose file was deleted. One that was slimmed is not encrypted.
[[nodiscard]] Bytes payload(const Folder& folder, const Entry& entry);

/// Keeps another player's without the attachments that the folder holds besides. Its signature
/// still fits what `payload` gives.
void slim(const Folder& folder, const Entry& entry);
/// The letters of those that can still be read, by their emails' numbers. It needs no database.
[[nodiscard]] std::map<Serial, Letter> slimmed_letters(const Path& folder,
                                                       const Identity& identity);

}  // namespace mwif::archive
