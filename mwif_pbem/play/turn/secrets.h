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
  std::string pile{};
  bool shown = false;
};

[[nodiscard]] std::vector<HeldChit> chits_held(const Folder& folder, const Pool& pool);

/// The numbers of this player's chits that `typed` means, each by its face or as "14.1".
[[nodiscard]] Strings chits_named(const Folder& folder, const std::string& pool,
                                  const Strings& typed);

/// The change of that `step` to the pool, for the chits that `typed` means.
[[nodiscard]] Purpose pool_change(const Folder& folder, std::string_view step,
                                  const std::string& pool, const Strings& typed,
                                  const std::string& pile);
/// The changes that show those of `ids` that are chits' numbers, which it takes out of them.
[[nodiscard]] std::vector<Purpose> take_showings(const Folder& folder, Strings& ids);

/// The numbers of the chits that `holder` has in that pile, or with "" in all. Refuses if there are
/// none.
[[nodiscard]] Strings hand_named(const Folder& folder, const std::string& pool,
                                 const std::string& holder, const std::string& pile);
/// "" for "hand", which is where the chits of no pile are.
[[nodiscard]] std::string pile_spelt_out(const std::string& typed);

}  // namespace mwif::secrets
