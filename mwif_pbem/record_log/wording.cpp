#include "mwif_pbem/record_log/wording.h"

#include <fmt/core.h>

#include "mwif_pbem/record_log/phrase.h"
#include "mwif_pbem/record_log/referee.h"

namespace mwif {
namespace {

Wording wording_of(const Vocabulary& words, FieldType type, const std::string& value) {
  if (is_actor(type)) {
    return {words.shown(value)};
  }
  if (type == FieldType::yes_no) {
    return {lower(value), value == "No", true};
  }
  const bool nought =
      (type == FieldType::roll || type == FieldType::number) && same_number(value, "0");
  return {is_unit(type) || is_place(type) ? words.names->shown(value) : value,
          value.empty() || nought};
}

/// The entry's first field of such a type, or "".
std::string first_of(const Code& code, const Entry& entry, bool (*wanted)(FieldType)) {
  const auto field = std::ranges::find_if(code.fields, wanted, &Field::type);
  return field == code.fields.end()
             ? ""
             : entry.fields[static_cast<std::size_t>(field - code.fields.begin())];
}

/// The unit's country as the board knows it, unless the entry was not the actor's to make. Or
/// else the actor, or the author.
std::string who_acts(const Vocabulary& words, const Code& code, const Entry& entry,
                     const Board& board, const std::string& author) {
  std::string actor = first_of(code, entry, is_actor);
  actor = actor == "MWIF" ? "" : actor;

  const Piece* piece = board.find(first_of(
      code, entry, [](FieldType type) { return is_unit(type) || type == FieldType::force; }));
  if (piece != nullptr && !piece->owner.empty() && !words.seat_of(piece->owner) &&
      (actor.empty() || code.any_side || words.side_of(actor) == piece->side)) {
    return piece->owner;
  }
  return actor.empty() ? author : words.shown(actor);
}

/// The first state and the last of each thing that changed, in the order of their first changes.
template <class Value>
std::vector<Change<Value>> net(const std::vector<Change<Value>>& changes, bool backwards) {
  std::vector<Change<Value>> sums;
  std::map<std::string, std::size_t> places;
  for (const Change<Value>& change : changes) {
    if (const auto [place, fresh] = places.emplace(change.key, sums.size()); fresh) {
      sums.push_back(change);
    } else {
      sums[place->second].after = change.after;
    }
  }
  for (Change<Value>& sum : sums) {
    if (backwards) {
      std::swap(sum.before, sum.after);
    }
  }
  return sums;
}

}  // namespace

std::string filled(const Vocabulary& words, std::string_view phrase, const Entry& entry,
                   const std::string& who) {
  const Code& code = *words.catalog->find(entry.code);
  std::vector<Wording> fields;
  fields.reserve(code.fields.size());
  for (std::size_t index = 0; index < code.fields.size(); ++index) {
    fields.push_back(wording_of(words, code.fields[index].type, entry.fields[index]));
  }
  return fill_phrase(phrase, fields,
                     who.empty() ? words.shown(first_of(code, entry, is_actor)) : who);
}

std::string plain_words(const Vocabulary& words, const Entry& entry, const Board& board,
                        const std::string& author) {
  const Code* code = words.catalog->find(entry.code);
  if (code == nullptr) {
    return fmt::format("{} records {}", author, entry.text());
  }
  if (code->says.empty()) {
    return fmt::format("{} records that {}: {}", author, code->about, join(entry.fields));
  }
  return filled(words, code->says, entry, who_acts(words, *code, entry, board, author));
}

std::string whereabouts(const Vocabulary& words, const Board& board, const Piece& piece) {
  const std::string place = board.place_of(piece);
  Strings parts;
  if (!place.empty() || piece.force.empty()) {
    parts.push_back(place.empty() ? "place unknown" : words.names->shown(place));
  }
  if (!piece.force.empty()) {
    parts.push_back("in " + piece.force);
  }
  if (piece.state != UnitState::ready) {
    parts.push_back(name_of(piece.state));
  }
  if (!piece.traits.empty()) {
    parts.push_back(words.referee == nullptr ? piece.traits
                                             : words.referee->traits_in_words(piece));
  }
  return join(parts);
}

std::vector<const Piece*> in_order(const Board& board) {
  std::vector<const Piece*> pieces;
  for (const auto& [key, piece] : board.pieces()) {
    pieces.push_back(&piece);
  }
  std::ranges::sort(pieces, {}, [](const Piece* piece) {
    const std::string key = key_of(piece->id);
    return std::tuple(piece->side.empty(), std::string_view(piece->side), piece->owner.empty(),
                      std::string_view(piece->owner), piece->is_force, key.size(), key);
  });
  return pieces;
}

Strings changes_in_words(const Vocabulary& words, const Changes& changes, bool backwards) {
  Strings lines;
  const auto add = [&](const std::string& what, const std::string& was, const std::string& is) {
    if (was != is) {
      lines.push_back(fmt::format("{}: {} -> {}", what, was, is));
    }
  };
  for (const auto& [key, before, after] : net(changes.pieces, backwards)) {
    const bool changes_hands = before && after && before->owner != after->owner;
    const bool keeps_traits =
        words.referee == nullptr && before && after && before->traits == after->traits;
    const auto described = [&](std::optional<Piece> piece) -> std::string {
      if (!piece) {
        return "not on the board";
      }
      piece->traits = keeps_traits ? "" : piece->traits;
      return whereabouts(words, {}, *piece) +
             (changes_hands && !piece->owner.empty() ? ", of " + words.shown(piece->owner) : "");
    };
    if (before || after) {
      add(words.names->shown((after ? after : before)->id), described(before), described(after));
    }
  }
  for (const auto& [subject, before, after] : net(changes.facts, backwards)) {
    add(subject, before.value_or("nothing"), after.value_or("nothing"));
  }
  return lines;
}

}  // namespace mwif
