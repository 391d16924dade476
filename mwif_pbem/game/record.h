#pragma once

// A player's copy of the record log. The journal says which packets it holds, and in what order.
// Email brings the packets.

#include "common/journal/apply.h"
#include "mwif_pbem/game/folder.h"
#include "mwif_pbem/record_log/log_lines.h"

namespace mwif::record {

/// One place in the log, with what it holds.
struct Chapter {
  Logged logged;
  Items items;
  std::optional<Decision> decision;  ///< Absent for a throw of a bare phase.
  bool for_side = false;
  std::optional<Seat> pass_to;
  std::vector<Path> saved;  ///< Where its attachments are written, in order.
};

/// How far the log is whole.
struct Reach {
  Digest head;
  std::vector<Logged> missing;  ///< Packets that the journal names and no email has brought.
};

[[nodiscard]] Reach reach(const Folder& folder);

/// The place of the packet that this `done` lodged. A sealed packet has none yet.
[[nodiscard]] std::optional<Logged> place_of(const Folder& folder, Serial done);

[[nodiscard]] bool has_packet(const Folder& folder, Serial done);
[[nodiscard]] Bytes packet(const Folder& folder, Serial done);
void store_packet(const Folder& folder, Serial done, ByteView bytes);

[[nodiscard]] bool has_file(const Folder& folder, const Digest& hash);
[[nodiscard]] Bytes file(const Folder& folder, const Digest& hash);
void store_file(const Folder& folder, ByteView content);

/// The chapters that have become whole since the last call. It writes out their attachments.
[[nodiscard]] std::vector<Chapter> turn_pages(const Folder& folder);

/// The newest attachments that `turn_pages` has written: the last, and any just before it.
[[nodiscard]] std::vector<Path> newest_attachments(const Folder& folder);

/// Every chapter, up to the first whose packet is missing.
[[nodiscard]] std::vector<Chapter> chapters(const Folder& folder);

/// "Sep/Oct 1939 impulse 1, L1 Land action".
[[nodiscard]] std::string title_of(const Folder& folder, const Logged& logged);

}  // namespace mwif::record
