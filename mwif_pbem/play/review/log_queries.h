#pragma once

// Looking back through the log, from this player's point of view: it holds their own draft, and
// nothing that is still sealed from them. None of it needs the network.

#include "mwif_pbem/folder/history.h"

namespace mwif {

/// A stretch of the log. What is not set does not limit it.
struct Stretch {
  std::optional<int> turn{};
  std::optional<int> impulse{};
  std::optional<std::int64_t> first{};  ///< Entry numbers.
  std::optional<std::int64_t> last{};
};

/// The lines that meet all that is set.
struct LineFilter {
  Stretch stretch{};
  std::optional<Seat> player{};
  std::string piece{};  ///< A unit's lines include the moves of a task force that it is in.
  std::string code{};
  bool flagged = false;
  bool through_fog = false;  ///< With what a refereed game hides from this player.
  bool recent = false;       ///< From the other players' latest moves on.
};

using LineVisitor = std::function<void(const Section&, const ProcessedLine&)>;

/// Refuses a filter for a piece that the log never mentions.
void each_line(const Folder& folder, const LineFilter& filter, const LineVisitor& visit);

/// `filter` cut into parts that are each quick to read, the latest first.
[[nodiscard]] std::vector<LineFilter> parts_backwards(const Folder& folder, LineFilter filter);

struct BoardAt {
  Board board;
  std::int64_t entry = 0;  ///< The last that it shows.
  std::string title;       ///< Of that entry's section.
};

/// The board after the transaction that holds `entry`. With 0, the board before the log.
[[nodiscard]] BoardAt board_at(const Folder& folder, std::int64_t entry);

struct Replay {
  std::vector<Section> sections;  ///< In the order played, and so are their transactions.
  Board board;                    ///< Where the replay leaves it.
  std::int64_t entry = 0;         ///< The last entry in force then.
};

/// Plays every transaction that the stretch touches. Without a turn or entry numbers, it is the
/// latest impulse that the stretch fits.
[[nodiscard]] Replay replay(const Folder& folder, const Stretch& stretch, bool backwards);

}  // namespace mwif
