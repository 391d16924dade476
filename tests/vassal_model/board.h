#pragma once

// A stand-in for a running VASSAL: it keeps pieces in stacks and a deck, and writes saves and logs.
// Its commands follow VASSAL's source and real logs. It has not been compared with VASSAL itself.

#include <map>
#include <optional>

#include "common/base/text.h"

namespace mwif::test {

/// Every file of the model holds both, and no output may.
inline constexpr const char* vassal_password = "swordfish77";
inline constexpr const char* hidden_name = "Secret Weapon";

/// The traits of each piece of a World in Flames save, whose 8,000 pieces then have 220 MB of text.
inline constexpr int full_size_traits = 146;
inline constexpr int full_size_pieces = 8000;

class VassalBoard {
 public:
  /// The place of the deck. Piece N starts in a stack of its own in hex N, from 1.
  static constexpr int deck_hex = 0;

  /// `traits` is how many more than its few own each piece has. `flat` writes them as 3.8 does.
  explicit VassalBoard(int pieces, int traits = 0, bool flat = false);

  [[nodiscard]] std::vector<int> pieces() const;

  /// Each of these is one step of the log, if one is running.
  void say(const std::string& raw_line);
  /// With `stack_unasked`, VASSAL makes a stack for it, or finds one, that the log does not name.
  void move(int piece, int hex, bool stack_unasked = false);
  void move_stack_of(int piece, int hex);
  void flip(int piece);
  void create(int hex);
  void remove(int piece);
  /// Takes back the last step, if it was a move or a flip.
  void undo();
  void play(const Strings& commands);

  /// What VASSAL changes by itself, and does not log: movement trails, and where one has clicked.
  void redraw();

  void begin_log();
  [[nodiscard]] std::string log() const;
  [[nodiscard]] std::string save() const;

 private:
  struct Piece {
    int stack = 0;
    int side = 1;
    int drawings = 0;
    bool masked = false;
  };

  [[nodiscard]] std::string type_of(int id) const;
  [[nodiscard]] std::string state_of(int id) const;
  [[nodiscard]] std::string stack_state(int id) const;
  [[nodiscard]] std::string chain_of(const Strings& traits, std::size_t first) const;
  [[nodiscard]] Strings moved(int piece, int hex, bool stack_unasked);
  [[nodiscard]] Strings flipped(int piece);

  int traits_;
  bool flat_;
  Strings prototypes_;     ///< The types of those traits, for each kind of piece.
  std::string stateless_;  ///< Their states.
  std::map<int, Piece> pieces_;
  std::map<int, int> stacks_;  ///< Each one's hex.
  int next_id_;
  std::string start_;
  Strings steps_;
  std::optional<std::pair<int, std::optional<int>>> undoable_;  ///< A piece, and the hex it left.
};

}  // namespace mwif::test
