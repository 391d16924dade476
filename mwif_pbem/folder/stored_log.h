#pragma once

// A player's copy of the record log. The journal says which packets it holds, and in what order.
// Email brings the packets.

#include "common/journal/apply.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/record_log/log_lines.h"

namespace mwif::record {

/// One place in the log, with what it holds.
struct Chapter {
  Logged logged;
  Items items;
  std::optional<Decision> decision;  ///< Absent for a throw of a bare phase.
  bool for_side = false;
  std::optional<Seat> pass_to;
  std::string player;                    ///< Who held the seat then.
  std::vector<Path> saved;               ///< Where its attachments are written, in order.
  std::optional<Digest> sealed_phase{};  ///< The id of its phase, if that was simultaneous.
};

/// How far the log is whole.
struct Reach {
  Digest head;
  std::vector<Logged> missing;  ///< Packets that the journal names and no email has brought.
};

[[nodiscard]] Reach reach(const Folder& folder);

/// The place of the packet that this `done` lodged. A sealed packet has none yet.
/// One that was rewound keeps the place that it had.
[[nodiscard]] std::optional<Logged> place_of(const Folder& folder, Serial done);

[[nodiscard]] bool has_packet(const Folder& folder, Serial done);
[[nodiscard]] Bytes packet(const Folder& folder, Serial done);
/// The same, for the identity to unlock.
[[nodiscard]] Bytes locked_packet(const Folder& folder, Serial done);
void store_packet(Folder& folder, Serial done, ByteView bytes);

/// The serials of those that it has, of the log and of what was rewound, sorted.
[[nodiscard]] std::vector<Serial> logged_packets(const Folder& folder);

[[nodiscard]] bool has_file(const Folder& folder, const Digest& hash);
[[nodiscard]] Bytes file(const Folder& folder, const Digest& hash);
void store_file(Folder& folder, ByteView content);

/// How many places have been turned: those are whole, and their attachments are written out.
[[nodiscard]] std::int64_t turned(const Folder& folder);
/// Turns the next place, which holds `chapter`.
void turn(Folder& folder, const Chapter& chapter, const Progress& progress = unwatched);

/// Where more places have been turned than the log now has, starts again and returns true.
bool unturn(Folder& folder);

/// A place that the event `undone_by` has taken out of the log.
struct Rewound {
  Serial undone_by = 0;
  Logged logged;
};

[[nodiscard]] std::vector<Rewound> rewound(const Folder& folder);

/// Whether the packet of `done` was rewound, or its sealed phase given up.
[[nodiscard]] bool is_undone(const Folder& folder, Serial done);

/// Nothing while its packet is missing.
[[nodiscard]] std::optional<Chapter> chapter_of(const Folder& folder, const Logged& logged);

/// The newest attachments that `turn` has written: the last, and any just before it. After a
/// simultaneous phase they are those of each player.
[[nodiscard]] std::vector<Path> newest_attachments(const Folder& folder);

/// They are numbered from 1.
[[nodiscard]] std::optional<Logged> place(const Folder& folder, std::int64_t number);
/// Every place after the first `count`, whole or not.
[[nodiscard]] std::vector<Logged> places_after(const Folder& folder, std::int64_t count);

/// Visits the chapters after the first `count`, until one's packet is missing or `visit` returns
/// false. Returns whether it was not stopped by `visit`.
bool each_chapter(const Folder& folder, std::int64_t count,
                  const std::function<bool(const Chapter&)>& visit);

/// "Sep/Oct 1939 impulse 1, L1 Land action".
[[nodiscard]] std::string title_of(const Folder& folder, const Logged& logged);

}  // namespace mwif::record
