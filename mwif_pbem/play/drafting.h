#pragma once

// Building the phase's draft. None of it needs the network.

#include "mwif_pbem/game/draft.h"
#include "mwif_pbem/play/session.h"

namespace mwif {

struct TypedLine {
  std::string text;
  std::string place;  ///< For errors: "moves.csv:4". It can be empty.
};

/// The lines of a log file, without blank ones and # comments.
[[nodiscard]] std::vector<TypedLine> lines_of_file(const Path& path);

/// Adds all of `lines` or none. Each is a transaction of its own, unless it has the same
/// transaction number as the one before or `together` is set.
Items add_entries(Session& session, const std::vector<TypedLine>& lines, bool together);

/// Takes back the last transaction or attachment. At the barrier, it says which throw stops it.
Items undo(Session& session);

struct FileToAttach {
  Item item;
  Bytes content;

  [[nodiscard]] static FileToAttach read(const Path& path, const Identity& owner);
};

/// Attaches all of `paths` or none, and returns those that it added. A file that only makes good
/// a lost attachment is not added again.
Items attach(Session& session, const std::vector<Path>& paths);

/// The loose part of the draft with `more` after it. Refuses items that could not be sent.
[[nodiscard]] draft::Loose extended_draft(const Folder& folder, const Items& more);

/// What to do about one of `lost_attachments`.
inline constexpr const char* supply_again =
    "Supply that very file again with `mwif-pbem attach FILE`, or `receive` an email of yours that "
    "carries it.";

/// Attachments that are final in this player's draft or unsent packets, and that the folder lacks.
[[nodiscard]] std::vector<Attachment> lost_attachments(const Folder& folder);

}  // namespace mwif
