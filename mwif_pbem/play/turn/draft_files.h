#pragma once

// Attaching files. A VASSAL file is read on the way, so that its author is warned of what the
// others would see flagged. Where the email would be too large, it is packed.

#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif {

enum class Packing : std::uint8_t { where_needed, never };

struct FileToAttach {
  Item item;
  Bytes content;
  attachments::SharedReading reading{};  ///< Of an open VASSAL file.

  /// Takes it as it is.
  [[nodiscard]] static FileToAttach read(const Path& path, const Identity& owner);
  [[nodiscard]] FileToAttach hidden(const Folder& folder, Audience audience) const;
  void store(Folder& folder) const;
};

struct AttachWish {
  std::vector<Path> paths;
  std::optional<Audience> secret{};
  Packing packing = Packing::where_needed;
  bool amends = false;  ///< They go with an amendment, and not into the draft.
};

struct ReadyFiles {
  std::vector<FileToAttach> files;  ///< As they travel, in the order of the paths.
  Items in_clear;                   ///< The same, as their author knows them.
  Notices warnings;                 ///< What the author should hear before the files are final.

  [[nodiscard]] Items items() const;
  void store(Folder& folder) const;
};

[[nodiscard]] ReadyFiles prepare_files(Session& session, const AttachWish& wish);

/// Attaches all of `paths` or none, and returns those that it added. A file that only makes good
/// a lost attachment is not added again.
Items attach(Session& session, const std::vector<Path>& paths, std::optional<Audience> secret,
             Packing packing = Packing::where_needed);

inline constexpr const char* spectators_get_files =
    "Warning: this game is open to spectators, and they get its files too. A VASSAL file holds "
    "the players' VASSAL passwords and all hidden pieces, for anyone to read.";

/// What to do about one of `lost_attachments`.
[[nodiscard]] Prose how_to_supply_again();

/// Attachments that are final in this player's draft or unsent packets, and that the folder lacks.
[[nodiscard]] std::vector<Attachment> lost_attachments(const Folder& folder);

/// Decodes a VASSAL file outside any game. Refuses one that cannot be read.
[[nodiscard]] vassal::Reading read_vassal_file(const Path& path, const Progress& progress);

}  // namespace mwif
