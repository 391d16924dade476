#pragma once

#include "mwif_pbem/audit/evidence_source.h"

namespace mwif {

/// All of an `EvidenceSource` in memory, for a program that looks into it or changes it.
struct Evidence {
  Signed<Charter> charter;
  std::vector<Event> events{};
  std::map<Serial, Bytes> packets{};  ///< By the serial of their `done` or proposal.
  std::vector<Opening> openings{};
  FileCheck has_file{};
  bool released = false;
  Serial handed = 0;

  /// It refers to this.
  [[nodiscard]] EvidenceSource source() const;

  [[nodiscard]] static Evidence shared_in(const Folder& folder,
                                          const Progress& progress = unwatched);
  /// It refers to the folder.
  [[nodiscard]] static Evidence held_in(const Folder& folder, const Progress& progress = unwatched);

  /// As a file.
  [[nodiscard]] Bytes bytes() const;
  [[nodiscard]] static Evidence from_bytes(ByteView compressed,
                                           const Progress& progress = unwatched);
};

}  // namespace mwif
