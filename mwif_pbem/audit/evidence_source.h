#pragma once

// All that an audit looks at. Every part of it hangs from the charter's and the server's
// signatures, so whoever hands it over can leave things out, and can change nothing.

#include "common/base/streams.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

/// Events and packets are read when they are wanted, by any thread, so a game can be of any length.
struct EvidenceSource {
  Signed<Charter> charter;
  std::size_t events = 0;
  std::function<Bytes(std::size_t)> event{};  ///< As JSON. The first is number 0.
  std::vector<Serial> packets{};  ///< The serial of each one's `done` or proposal, sorted.
  std::function<Bytes(Serial)> packet{};
  std::vector<Opening> openings{};
  FileCheck has_file{};   ///< Absent in a file of evidence, which holds no attachments.
  bool released = false;  ///< The server has said that these are all its openings.
  Serial handed = 0;  ///< But it can lack those of events up to this one, which players gave it.

  /// What every player could know: no sealed packet, and before the game's end no secret. It refers
  /// to the folder, which nothing else may use while this is read.
  [[nodiscard]] static EvidenceSource shared_in(const Folder& folder);
  /// The same with this player's own secrets and the attachments.
  [[nodiscard]] static EvidenceSource held_in(const Folder& folder);

  /// A file of evidence: a compressed container, not encrypted.
  void write(const ByteSink& sink, const Progress& progress = unwatched) const;
  /// `size` is the file's, if that is known.
  [[nodiscard]] static EvidenceSource read(const ByteSource& file, std::size_t size,
                                           const Progress& progress);

  /// Refuses one that is malformed.
  [[nodiscard]] static Event decoded(ByteView event, std::size_t number);
};

}  // namespace mwif
