#pragma once

// The pieces of a position, as far as is needed to compare two positions. Names, places and states
// are kept only as hashes, so nothing here could show a hidden piece.

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mwif::vassal {

/// The start of a SHA-256 hash.
using Print = std::array<char, 8>;

[[nodiscard]] Print print_of(std::string_view text);

struct PieceState {
  Print id{};
  Print type{};
  Print place{};  ///< All zero for one that is on no map, or gone.
  Print traits{};
  /// Not 0 where VASSAL may have changed that without a command in the log.
  char place_unsure = 0;
  char traits_unsure = 0;

  [[nodiscard]] bool is_in_play() const { return place != Print(); }
};

/// They are stored as one string.
struct PieceStates {
  std::vector<PieceState> all;

  [[nodiscard]] static PieceStates parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

/// Follows the commands that add, remove, change and move pieces, stacks and decks.
class Replay {
 public:
  /// Passes over any other command, and returns whether it was one of those.
  bool apply(std::string_view command);

  /// The pieces that commands have touched since the last call.
  [[nodiscard]] PieceStates take_changes();

 private:
  struct Piece {
    PieceState state;
    Print holder{};                    ///< Its stack or deck, or all zero.
    std::vector<std::size_t> ignored;  ///< The traits whose state is only for show.
  };

  /// A stack or a deck. The pieces in it are where it is.
  struct Holder {
    bool deck = false;
    Print place{};
    std::set<Print> members;
  };

  void add(const Print& id, std::string_view type, std::string_view state);
  void remove(const Print& id);
  void change(Piece& piece, std::string_view state, std::string_view old_state);
  void regroup(const Print& id, std::string_view state, std::string_view old_state);
  void move(Piece& piece, const Print& place, const Print& under);
  void move_holder(const Print& id, const Print& from, const Print& to);
  /// Puts it there, alone.
  void lift(Piece& piece, const Print& place);
  void put_in(Piece& piece, const Print& holder);
  PieceState& touch(Piece& piece);
  [[nodiscard]] Piece* find(const Print& id);

  std::map<Print, Piece> pieces_;
  std::map<Print, Holder> holders_;
  std::map<Print, Print> decks_;  ///< By their place.
  /// By place, the pieces that were moved there. VASSAL may have put them in a stack unasked.
  std::map<Print, std::set<Print>> arrivals_;
  std::set<Print> touched_;
  std::size_t touches_ = 0;
};

}  // namespace mwif::vassal
