#include "mwif_pbem/api/calls/boards.h"

#include "common/base/unicode.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif::api {
namespace {

Vocabulary words_on(const Folder& folder, const Board& board) {
  Vocabulary words = folder.words();
  words.add_names(board.names());
  return words;
}

BoardView map_seen(const Folder& folder, const Board& board, const UnitFilter& filter) {
  if (!filter.owner.empty() || !filter.place.empty()) {
    refuse("no-filter", "a map is drawn whole",
           prose("Leave out {} and {}.", Act::with_owner, Act::with_place));
  }
  const Referee& referee = *folder.referee();
  const std::string side = history::viewing_side(folder);
  BoardView view = referee.view(folder.now().table(),
                                side.empty() ? board : referee.seen_by(side, board), filter.unit);
  if (!side.empty() && filter.unit.empty() && !board.pieces().empty()) {
    view.lines.emplace_back("Other players' pieces show only where your own sense them.");
  }
  return view;
}

std::vector<Unit> units_wanted(const Folder& folder, const Board& board, const UnitFilter& filter) {
  const Vocabulary words = words_on(folder, board);
  const auto meant = [&](Act part, FieldType type, const std::string& typed) {
    try {
      return typed.empty() ? typed : typed_value(words, type, squeeze(typed));
    } catch (const Error& error) {
      throw error.at(part);
    }
  };
  const std::string owner = meant(Act::with_owner, FieldType::country, filter.owner);
  const std::string place = key_of(meant(Act::with_place, FieldType::place, filter.place));
  const std::string id = key_of(piece_named(folder, filter.unit));
  std::vector<Unit> units = units_on(folder, board);
  std::erase_if(units, [&](const Unit& unit) {
    const Piece& piece = unit.piece;
    return (!owner.empty() && !words.owns(owner, piece.owner, piece.side)) ||
           (!place.empty() && key_of(unit.place) != place) ||
           (!id.empty() && key_of(piece.id) != id && key_of(piece.force) != id);
  });
  return units;
}

std::string why_no_unit(const Board& board, const UnitFilter& filter) {
  if (board.pieces().empty()) {
    return "The log names no units yet.";
  }
  Strings known;
  for (const auto& [key, piece] : board.pieces()) {
    known.insert(known.end(), {piece.owner, piece.place});
  }
  const std::string typed = filter.owner + filter.place;
  return "No unit fits that." +
         (typed.empty() || contains(known, typed) ? "" : did_you_mean(typed, known));
}

/// The stored board has the names that the seats had when this folder first read the log.
void name_present_players(const Table& table, Board::Texts& facts) {
  const std::string played_by = "played by ";
  for (const Seat seat : table.seats()) {
    for (const std::string& power : table.powers[seat.index()]) {
      if (const auto fact = facts.find(power);
          fact != facts.end() && fact->second.starts_with(played_by)) {
        fact->second = played_by + table.names[seat.index()];
      }
    }
  }
}

}  // namespace

std::vector<Unit> units_on(const Folder& folder, const Board& board) {
  const Vocabulary words = words_on(folder, board);
  std::vector<Unit> units;
  for (const Piece* piece : in_order(board)) {
    units.push_back({*piece, words.names->name_of(piece->id), board.place_of(*piece),
                     words.names->shown(piece->id),
                     (piece->owner.empty() ? "Owner unknown" : words.shown(piece->owner)) +
                         (piece->side.empty() ? "" : " (" + piece->side + ")"),
                     whereabouts(words, board, *piece), trait_of(*piece, "type"),
                     trait_of(*piece, "cost"), trait_of(*piece, "strength")});
  }
  return units;
}

BoardState board_state(const Folder& folder, const Board& board, const UnitFilter& filter,
                       std::string heading) {
  BoardState state;
  state.heading = std::move(heading);
  if (folder.referee() != nullptr) {
    state.map = map_seen(folder, board, filter);
    return state;
  }
  state.units = units_wanted(folder, board, filter);
  state.facts = {board.facts().begin(), board.facts().end()};
  name_present_players(folder.now().table(), state.facts);
  state.why_empty = state.units.empty() ? why_no_unit(board, filter) : "";
  return state;
}

}  // namespace mwif::api
