#pragma once

// A game whose rules the tool knows. Each player's tool runs its referee on every packet.

#include <optional>
#include <vector>

#include "common/journal/throw_text.h"
#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/entry.h"

namespace mwif {

/// The code of an error about something that the game's rules do not allow.
inline constexpr const char* illegal = "illegal-move";

/// One thing that a player wants done.
struct Command {
  std::size_t index = 0;  ///< Its place among those given, from 0.
  std::string action;
  Json detail;  ///< For the referee alone.
};
using Commands = std::vector<Command>;

/// The board as a player or a program is shown it.
struct BoardView {
  Strings lines;
  Json facts;  ///< An object.
};

/// It keeps all that changes on the board, so undoing, replaying and rewinding need nothing of it.
/// What it allows is part of a game's rules, and so is pinned by the charter's version of it.
class Referee {
 public:
  Referee() = default;
  Referee(const Referee&) = delete;
  Referee(Referee&&) = delete;
  Referee& operator=(const Referee&) = delete;
  Referee& operator=(Referee&&) = delete;
  virtual ~Referee() = default;

  // Each of these three refuses what is illegal, and then changes nothing.
  virtual void take_entry(const Table& table, const std::string& side, const Entry& entry,
                          Board& board, Changes& changes) const = 0;
  virtual void take_throw(const Table& table, const Throw& thrown, Board& board,
                          Changes& changes) const = 0;
  /// Ends a phase of `side`'s, and returns the seats that it has put out of the game.
  virtual Seats finish(const Table& table, const std::string& side, Board& board,
                       Changes& changes) const = 0;
  /// The roll that the last entry calls for. No other is legal in a phase that has a packet.
  [[nodiscard]] virtual std::optional<Purpose> roll_due(const Board& board) const = 0;

  /// Reads typed text, or a batch's list, into the order in which it is to be carried out.
  [[nodiscard]] virtual Commands read_commands(const Json& given) const = 0;
  /// Refuses a command that makes no sense on this board.
  [[nodiscard]] virtual Entry entry_for(const Table& table, const std::string& side,
                                        const Command& command, const Board& board) const = 0;
  /// How commands are typed.
  [[nodiscard]] virtual Strings help() const = 0;

  /// Without the pieces that `side` cannot see.
  [[nodiscard]] virtual Board seen_by(const std::string& side, const Board& board) const = 0;
  [[nodiscard]] virtual Json describe(const Table& table, const Piece& piece) const = 0;
  /// With what the piece named `focus` can do, unless that is "".
  [[nodiscard]] virtual BoardView view(const Table& table, const Board& board,
                                       const std::string& focus) const = 0;
  /// An SVG element, or "" while there is nothing to draw.
  [[nodiscard]] virtual std::string picture(const Table& table, const Board& board) const = 0;

  /// Takes a legal entry of `side`'s, or the throw that it stands for, and returns what `viewer`
  /// is told of it.
  [[nodiscard]] virtual Strings take_in_sight_of(const Table& table, const std::string& /*viewer*/,
                                                 const std::string& side, const Entry& entry,
                                                 const std::optional<Throw>& thrown,
                                                 Board& board) const {
    Changes changes;
    thrown ? take_throw(table, *thrown, board, changes)
           : take_entry(table, side, entry, board, changes);
    return changes.told;
  }
  /// Whose each die is, of the roll that `board` waits for. None for one that is no side's.
  [[nodiscard]] virtual Strings sides_of_dice(const Board& /*board*/) const { return {}; }
  /// A piece's traits as players are shown them.
  [[nodiscard]] virtual std::string traits_in_words(const Piece& piece) const {
    return piece.traits;
  }
};

}  // namespace mwif
