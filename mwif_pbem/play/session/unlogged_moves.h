// Moves that a player is shown before they enter the log: an amendment's, or those that come with a
// live question.
#pragma once

#include <optional>
#include <string>

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/folder/section.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

struct UnloggedMoves {
  Seat author;
  Items items;
  bool amends = false;

  /// Each is nothing until its email has been received.
  [[nodiscard]] static std::optional<UnloggedMoves> of_amendment(const Folder& folder);
  [[nodiscard]] static std::optional<UnloggedMoves> of_question(const Folder& folder);

  /// What they would add to the log.
  [[nodiscard]] Section section(const Folder& folder) const;
  /// Writes out their attachments, to be looked at.
  void save_files(Folder& folder, const Progress& progress) const;
};

}  // namespace mwif
