#pragma once

// What the final part of the draft amounts to. It is stored after every few throws, so that a
// command reads only the throws since, and the thousandth roll of a phase costs what the first
// does.

#include <span>

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/record_log/roll_ties.h"

namespace mwif {

struct FinalMoves {
  Format format;
  Digest chain;  ///< Its head.
  std::int64_t items = 0;
  PacketSize size;
  Items files;  ///< The items that have one.
  Reckoning reckoning;
  std::vector<Serial> landmarks;  ///< As `Remarks` gives them.

  // The rest is not stored.
  Serial through = 0;  ///< The last throw.
  Items unstored;      ///< The items that came after it was last stored.
  /// Only another program can have made entries final that the others will reject.
  std::optional<Error> fault;

  /// Fails as `draft::committed` does.
  [[nodiscard]] static std::shared_ptr<const FinalMoves> of(const Folder& folder);

  /// This player's throws that have made the draft final.
  [[nodiscard]] static std::span<const Serial> throws(const Folder& folder);
  /// The last of those that the stored summary holds, or 0.
  [[nodiscard]] static Serial stored_through(const Folder& folder);
  /// Those after it.
  [[nodiscard]] static std::span<const Serial> unstored_throws(const Folder& folder);
  static void store(Folder& folder);

  /// To check the items that come next. Throws the fault, if there is one.
  [[nodiscard]] RollTies ties(const Folder& folder) const;

  MWIF_FIELDS(format, chain, items, size, files, reckoning, landmarks)
};

}  // namespace mwif
