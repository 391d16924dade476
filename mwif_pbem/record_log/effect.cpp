#include "mwif_pbem/record_log/effect.h"

#include <fmt/core.h>

#include "mwif_pbem/record_log/force_pools.h"
#include "mwif_pbem/record_log/referee.h"
#include "mwif_pbem/record_log/units.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif {
namespace {

bool is_lost(UnitState state) {
  return state == UnitState::destroyed || state == UnitState::shattered;
}

bool differ(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && a != b && key_of(a) != key_of(b);
}

/// Where the keys of a piece's own counts start.
std::string counts_of(const Piece& piece) { return key_of(piece.id) + "|"; }

/// Takes `unit` out of its task force, and leaves it where that is. An empty force is gone.
void leave_force(Piece& unit, Board& board, Changes& changes) {
  if (unit.force.empty()) {
    return;
  }
  Piece force = *board.find(std::exchange(unit.force, {}));
  unit.place = force.place;
  if (--force.members == 0) {
    board.forget_counts(counts_of(force), changes);
    board.remove(force.id, changes);
  } else {
    board.put(std::move(force), changes);
  }
}

/// An unknown code could have done anything to what it names.
void lose_track(const Strings& ids, Board& board, Changes& changes) {
  for (const std::string& id : ids) {
    const Piece* known = board.find(id);
    if (known == nullptr && !id.starts_with('U')) {
      continue;
    }
    Piece piece = known == nullptr ? Piece{.id = id} : *known;
    leave_force(piece, board, changes);
    piece.place.clear();
    piece.state = is_lost(piece.state) ? UnitState::ready : piece.state;
    board.forget_counts(counts_of(piece), changes);
    board.put(std::move(piece), changes);
  }
}

void keep_up(const Vocabulary& words, Upkeep what, const Strings& fields, const std::string& side,
             Board& board, Changes& changes) {
  if (what == Upkeep::unit) {
    list_unit(words, fields, side, board, changes);
  } else if (what == Upkeep::hex) {
    name_hex(words, fields.at(0), fields.at(1), board, changes);
  } else {
    (what == Upkeep::pool_in ? force_pools::put_in : force_pools::take_out)(
        fields.at(0), split_list(fields.at(1), ";"), board, changes);
  }
}

class Effect {
 public:
  Effect(const Vocabulary& words, const Code& code, const Entry& entry, const std::string& side,
         Board& board, Changes& changes)
      : words_(&words),
        code_(&code),
        entry_(&entry),
        side_(&side),
        board_(&board),
        changes_(&changes) {
    for (std::size_t index = 0; index < code.fields.size() && actor_.empty(); ++index) {
      actor_ = is_actor(code.fields[index].type) ? entry.fields[index] : "";
    }
    if (const auto seat = words.seat_of(actor_);
        seat && words.table.powers[seat->index()].size() == 1) {
      actor_ = words.table.powers[seat->index()].front();
    }
    actor_ = actor_ == "MWIF" ? "" : actor_;
  }

  void apply() {
    if (const std::string side = words_->side_of(actor_); is_foreign(side)) {
      refuse_side(words_->shown(actor_), side);
    }
    const std::string unit =
        value(FieldType::unit) +
        (value(FieldType::unit).empty() ? value(FieldType::optional_unit) : "");
    const std::string& force = value(FieldType::force);
    if (code_->force) {
      join_or_leave(met(unit, false), force);
    } else if (!unit.empty() || !force.empty()) {
      change_piece(unit.empty() ? met(force, true) : met(unit, false));
    } else {
      count_uses(actor_);
      restore_all();
    }
    for (const auto& [subject, fact] : code_->facts) {
      board_->set_fact(filled(*words_, subject, *entry_), filled(*words_, fact, *entry_),
                       *changes_);
    }
    if (code_->ends_counts) {
      board_->forget_counts("", *changes_);
    }
  }

 private:
  /// The first field of that type, or "".
  [[nodiscard]] const std::string& value(FieldType type, std::string_view name = {}) const {
    static const std::string none;
    for (std::size_t index = 0; index < code_->fields.size(); ++index) {
      const Field& field = code_->fields[index];
      if (field.type == type && (name.empty() || field.name == name)) {
        return entry_->fields[index];
      }
    }
    return none;
  }

  [[nodiscard]] std::string shown(const std::string& id) const { return words_->names->shown(id); }

  [[nodiscard]] bool is_foreign(const std::string& side) const {
    return !code_->any_side && !code_->derived && !side.empty() && !side_->empty() &&
           side != *side_;
  }

  void check_side(const Piece& piece) const {
    if (is_foreign(piece.side)) {
      refuse_side(shown(piece.id), piece.side);
    }
  }

  [[noreturn]] void refuse_side(const std::string& who, const std::string& side) const {
    refuse(wrong_side, fmt::format("{} belongs to the {}, not the {}", who, side, *side_),
           "A side acts only for itself. A combat result has its own code, Ordr moves a unit by "
           "its owner's standing order, and Ownr gives it a new owner.");
  }

  /// The piece as it stands, with what this entry shows of its owner.
  [[nodiscard]] Piece met(const std::string& id, bool is_force) const {
    const Piece* known = board_->find(id);
    Piece piece = known == nullptr ? Piece{.id = id, .is_force = is_force} : *known;
    const std::string actor_side = words_->side_of(actor_);
    if (code_->hands_over) {
      piece.owner = actor_;
      piece.side = actor_side;
      return piece;
    }
    check_side(piece);
    const bool vague = piece.owner.empty() || words_->seat_of(piece.owner).has_value();
    if (vague && !actor_.empty() && (!code_->any_side || !differ(actor_side, piece.side))) {
      piece.owner = actor_;
    }
    if (piece.side.empty()) {
      piece.side = code_->any_side || (side_->empty() && !code_->derived)
                       ? words_->side_of(piece.owner)
                       : *side_;
    }
    return piece;
  }

  void check_in_play(const Piece& piece) const {
    if (is_lost(piece.state) && (!code_->any_side || code_->state)) {
      refuse(inconsistent, fmt::format("{} is {}", shown(piece.id), name_of(piece.state)),
             "Buil, Plac or Move brings it back.");
    }
  }

  void move(Piece& piece) {
    const std::string& from = value(FieldType::from);
    if (const std::string place = board_->place_of(piece); differ(place, from)) {
      refuse(inconsistent,
             fmt::format("{} is {}in {}, not {}", shown(piece.id),
                         is_lost(piece.state) ? name_of(piece.state) + " and " : "", shown(place),
                         shown(from)),
             prose("{} shows how it got there. Plac puts it anywhere.",
                   Action{Act::unit_log, {piece.id}}));
    }
    leave_force(piece, *board_, *changes_);
    piece.place = value(FieldType::to);
    piece.state = is_lost(piece.state) ? UnitState::ready : piece.state;
  }

  void change_piece(Piece piece) {
    const bool moves = !value(FieldType::to).empty();
    if (!moves || (code_->any_side && code_->state)) {
      check_in_play(piece);
    }
    if (moves) {
      move(piece);
    }
    const bool changes_state = code_->state && value(FieldType::yes_no) != "No";
    if (changes_state) {
      piece.state = *code_->state;
    }
    if (value(FieldType::before).empty() && (moves || changes_state)) {
      board_->forget_counts(counts_of(piece), *changes_);
    }
    for (const Field& field : code_->fields) {
      if (field.type == FieldType::before) {
        count(counts_of(piece) + field.name, shown(piece.id), field, FieldType::after);
      }
    }
    count_uses(actor_.empty() ? piece.owner : actor_);
    board_->put(std::move(piece), *changes_);
  }

  void count(const std::string& key, const std::string& whose, const Field& before,
             FieldType after) {
    const std::string& stated = value(before.type, before.name);
    if (const auto known = board_->counts().find(key);
        known != board_->counts().end() && !same_number(known->second, stated)) {
      refuse(inconsistent, fmt::format("{} is {}, but the last entry left {} with {}",
                                       before.label(), stated, whose, known->second));
    }
    board_->set_count(key, value(after, before.name), *changes_);
  }

  /// A minor country's missions count against a power, and the log does not say which.
  void count_uses(const std::string& country) {
    for (const Field& field : code_->fields) {
      if (field.type != FieldType::used_before) {
        continue;
      }
      const std::string prefix = "|" + field.name + "|";
      if (!words_->side_of(country).empty() && !words_->seat_of(country)) {
        count(prefix + country, country, field, FieldType::used_after);
      } else {
        board_->forget_counts(prefix, *changes_);
      }
    }
  }

  void join_or_leave(Piece unit, const std::string& force_id) {
    const bool joins = code_->force == Joining::join;
    if (joins ? !unit.force.empty() : differ(unit.force, force_id)) {
      refuse(inconsistent, fmt::format("{} is {}in {}", shown(unit.id), joins ? "already " : "",
                                       unit.force + (joins ? "" : ", not " + force_id)));
    }
    check_in_play(unit);
    Piece force = met(force_id, true);
    if (joins) {
      join(unit, std::move(force));
    } else if (!unit.force.empty()) {
      leave_force(unit, *board_, *changes_);
    } else if (unit.place.empty()) {
      unit.place = force.place;
    } else {
      refuse(inconsistent,
             fmt::format("{} is in {}, and in no task force", shown(unit.id), shown(unit.place)));
    }
    board_->put(std::move(unit), *changes_);
  }

  void join(Piece& unit, Piece force) {
    if (force.members > 0 && differ(unit.place, force.place)) {
      refuse(inconsistent, fmt::format("{} is in {}, but {} is in {}", shown(unit.id),
                                       shown(unit.place), force.id, shown(force.place)));
    }
    if (!unit.place.empty() && (force.members == 0 || force.place.empty())) {
      force.place = unit.place;
    }
    force.owner = force.owner.empty() ? unit.owner : force.owner;
    ++force.members;
    unit.force = force.id;
    unit.place.clear();
    board_->put(std::move(force), *changes_);
  }

  /// A change of state that names no unit is for all of the actor's that are in play.
  void restore_all() {
    if (!code_->state || actor_.empty()) {
      return;
    }
    std::vector<Piece> theirs;
    for (const auto& [key, piece] : board_->pieces()) {
      if (piece.state != code_->state && !piece.is_force && !is_lost(piece.state) &&
          words_->owns(actor_, piece.owner, piece.side)) {
        check_side(piece);
        theirs.push_back(piece);
      }
    }
    for (Piece& piece : theirs) {
      piece.state = *code_->state;
      board_->put(std::move(piece), *changes_);
    }
  }

  const Vocabulary* words_;
  const Code* code_;
  const Entry* entry_;
  const std::string* side_;
  Board* board_;
  Changes* changes_;
  std::string actor_;  ///< "" for MWIF or nobody. A player with one power stands for it.
};

}  // namespace

Strings pieces_in(const Catalog& catalog, const Entry& entry) {
  const Code* code = catalog.find(entry.code);
  Strings ids;
  for (std::size_t index = 0; index < entry.fields.size(); ++index) {
    const std::string& value = entry.fields[index];
    if (code != nullptr) {
      const FieldType type = code->fields[index].type;
      if ((is_unit(type) || type == FieldType::force) && !value.empty()) {
        ids.push_back(value);
      }
    } else if (const auto id = numbered(lower(value).starts_with('u') ? "U" : "TF", value);
               id && !is_digits(value)) {
      ids.push_back(*id);
    }
  }
  return ids;
}

void apply_entry(const Vocabulary& words, const Entry& entry, const std::string& side, Board& board,
                 Changes& changes) {
  const Code* code = words.catalog->find(entry.code);
  if (words.referee != nullptr) {
    if (code == nullptr || (!code->derived && entry.code != "Note")) {
      words.referee->take_entry(words.table, side, entry, board, changes);
    }
  } else if (code != nullptr && code->keeps) {
    keep_up(words, *code->keeps, entry.fields, side, board, changes);
  } else if (code != nullptr) {
    Effect(words, *code, entry, side, board, changes).apply();
  } else {
    lose_track(pieces_in(*words.catalog, entry), board, changes);
  }
}

}  // namespace mwif
