#pragma once

// The attachments in the log. Each is written out once for the game to open. A VASSAL file is also
// decoded once, and what the log shows of it is stored.

#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/folder/section.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/vassal/reading.h"

namespace mwif::attachments {

using SharedReading = std::shared_ptr<const vassal::Reading>;

/// One for each item of a packet. It is null for all but VASSAL files.
using Notes = std::vector<std::shared_ptr<const FileNote>>;

/// Writes out and checks the files of the log's next chapter.
void take_in(Folder& folder, const record::Chapter& chapter, const Progress& progress);

/// Has the next `catch_up` go through the log again, since a file has come after its packet.
void note_late_file(Folder& folder);

/// Does what `take_in` has not done for the chapters that have been turned. That includes all of
/// them in a folder of release 0.1.0.
void catch_up(Folder& folder, const Progress& progress);
[[nodiscard]] bool is_behind(const Folder& folder);

/// Forgets what has been taken in, for a log that is now shorter.
void start_over(Folder& folder);

/// Writes the newest attachments out again where they have been deleted.
void restore_newest(const Folder& folder, const Progress& progress);

/// The players who attached the newest files, in the order of `record::newest_attachments`.
[[nodiscard]] Strings authors_of_newest(const Folder& folder);
/// Whether several of them have attached one kind of file, in a simultaneous phase.
[[nodiscard]] bool have_forked(const Folder& folder);

/// Those that `take_in` has stored.
[[nodiscard]] Notes notes_of(const Folder& folder, const record::Chapter& chapter);

/// A packet of the present phase that is not in the log yet.
struct Unlogged {
  Seat author;
  Items items;
  bool amends = false;
  std::map<Digest, SharedReading> unstored{};  ///< For its VASSAL files that are yet to be stored.
};

/// What the log would say of it. This decodes nothing, so it knows only the files that were read.
[[nodiscard]] Notes preview(const Folder& folder, const Unlogged& packet);

/// Puts each note, and its flags, on its item's line.
void annotate(Section& section, const Notes& notes);

/// Decodes a stored file unless that has been done, and charges it to `allowance`. Null for one
/// that is missing, or is not meant as VASSAL's.
SharedReading read(Folder& folder, const Attachment& file, vassal::Allowance& allowance,
                   const Progress& progress);

void store_reading(Folder& folder, const Attachment& file, const vassal::Reading& reading);

/// Writes the file as its program opens it. Returns false for a packed one that does not unpack.
[[nodiscard]] bool write_out(const Path& path, const Attachment& file, ByteView content,
                             Access access, const Progress& progress);

/// Tells `progress` how far the decoding of a file has come.
[[nodiscard]] vassal::Meter reading_meter(const Progress& progress);

}  // namespace mwif::attachments
