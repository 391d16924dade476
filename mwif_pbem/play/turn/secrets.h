#pragma once

// The secrets that this player can open: their own, their side's, and after the end everyone's.

#include "mwif_pbem/play/session/session.h"

namespace mwif::secrets {

struct Known {
  std::string id;    ///< "#14" for a throw, and "E34" for an entry or attachment.
  std::string kind;  ///< "roll", "draw", "entry" or "attachment".
  Seat owner;
  std::string where;  ///< Its section's title.
  std::string about;  ///< A throw's label.
  std::string words;  ///< The secret itself.
  bool disclosed = false;
  ProcessedLine line;
};

[[nodiscard]] std::vector<Known> all(const Folder& folder);

/// Writes a secret attachment in clear into the folder's secrets/. Nothing where it is lost or
/// false.
std::optional<Path> save_attachment(const Folder& folder, const Known& secret,
                                    const Progress& progress = unwatched);

/// Adds the proof of each to the draft, or of none.
std::vector<Known> disclose(Session& session, const Strings& ids);

struct HeldChit {
  std::string number;
  Seat holder;
  std::string item;  ///< "" where this player cannot see it.
};

[[nodiscard]] std::vector<HeldChit> chits_held(const Folder& folder, const Pool& pool);

/// The numbers of this player's chits that `typed` means, each by its face or as "#14.1".
[[nodiscard]] Strings chits_named(const Folder& folder, const std::string& pool,
                                  const Strings& typed);

}  // namespace mwif::secrets
