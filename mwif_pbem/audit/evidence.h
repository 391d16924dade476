#pragma once

// All that an audit looks at. Every part of it hangs from the charter's and the server's
// signatures, so whoever hands it over can leave things out, and can change nothing.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

struct Evidence {
  Signed<Charter> charter;
  std::vector<Event> events{};
  std::map<Serial, Bytes> packets{};  ///< By the serial of their `done` or proposal.
  std::vector<Opening> openings{};
  FileCheck has_file{};   ///< Absent in a file of evidence, which holds no attachments.
  bool released = false;  ///< The server has said that these are all its openings.
  Serial handed = 0;  ///< But it can lack those of events up to this one, which players gave it.

  /// What every player could know: no sealed packet, and before the game's end no secret.
  [[nodiscard]] static Evidence shared_in(const Folder& folder,
                                          const Progress& progress = unwatched);
  /// The same with this player's own secrets and the attachments. It refers to the folder.
  [[nodiscard]] static Evidence held_in(const Folder& folder, const Progress& progress = unwatched);

  /// A compressed container, not encrypted.
  [[nodiscard]] Bytes bytes() const;
  [[nodiscard]] static Evidence from_bytes(ByteView compressed,
                                           const Progress& progress = unwatched);
};

}  // namespace mwif
