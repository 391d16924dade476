#include "mwif_pbem/vassal/pieces.h"

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "mwif_pbem/vassal/tokens.h"

namespace mwif::vassal {
namespace {

/// Moving a deck touches each piece in it, so a short log could ask for endless work.
constexpr std::size_t most_touches = 4 * limits::vassal_commands;

/// From a map and two coordinates, which start at `first`.
Print place_in(const Strings& fields, std::size_t first) {
  if (fields.size() < first + 3 || fields[first] == "null") {
    return {};
  }
  return print_of(fields[first] + '\n' + fields[first + 1] + '\n' + fields[first + 2]);
}

/// A movement trail changes as it is drawn, and that is in no log. Nor is "moved" part of a game.
std::vector<std::size_t> traits_for_show(std::string_view type) {
  std::vector<std::size_t> places;
  const std::vector<std::string_view> traits = traits_of(type);
  for (std::size_t place = 0; place < traits.size(); ++place) {
    if (traits[place].starts_with("footprint;") || traits[place].starts_with("markmoved;")) {
      places.push_back(place);
    }
  }
  return places;
}

/// What matters of a piece's state.
struct Whereabouts {
  Print place;
  Print traits;
};

// After its place the basic piece has properties, such as where it was last clicked. They are left
// out.
Whereabouts whereabouts_in(std::string_view state, const std::vector<std::size_t>& ignored) {
  const std::vector<std::string_view> traits = traits_of(state);
  std::string kept;
  for (std::size_t place = 0; place + 1 < traits.size(); ++place) {
    kept.append(std::ranges::binary_search(ignored, place) ? "" : traits[place]) += '\t';
  }
  return {place_in(tokens_of(traits.back(), ';', 3), 0), print_of(kept)};
}

struct Contents {
  Print place{};
  std::set<Print> members;
};

/// A stack is "map;x;y;id;id", and a deck "map;x;y;face down;id,id".
Contents contents_in(std::string_view state, bool deck, std::size_t& work) {
  const Strings fields = tokens_of(state, ';', limits::vassal_pieces);
  Strings ids;
  if (!deck && fields.size() > 3) {
    ids.assign(fields.begin() + 3, fields.end());
  } else if (fields.size() > 4) {
    ids = tokens_of(fields[4], ',', limits::vassal_pieces);
  }
  check_count(work += fields.size() + ids.size(), most_touches, "changes to pieces");
  Contents contents{place_in(fields, 0), {}};
  std::ranges::transform(ids, std::inserter(contents.members, contents.members.end()), print_of);
  return contents;
}

}  // namespace

Print print_of(std::string_view text) {
  Print print{};
  sha256(text).bytes().copy(print.data(), print.size());
  return print;
}

PieceStates PieceStates::parse(std::string_view text) {
  const Bytes bytes = Blob::parse(text).bytes;
  PieceStates states{std::vector<PieceState>(bytes.size() / sizeof(PieceState))};
  bytes.copy(reinterpret_cast<char*>(states.all.data()), states.all.size() * sizeof(PieceState));
  return states;
}

std::string PieceStates::text() const {
  static_assert(alignof(PieceState) == 1, "its bytes are the same on every machine");
  return to_base64({reinterpret_cast<const char*>(all.data()), all.size() * sizeof(PieceState)});
}

bool Replay::apply(std::string_view command) {
  if (command.size() < 2 || command[1] != '/' || !contains(std::string_view("+-DM"), command[0])) {
    return false;
  }
  Strings fields = tokens_of(command.substr(2), '/', 8);
  fields.resize(8);
  const Print id = print_of(fields[0]);
  Piece* piece = find(id);
  if (command[0] == '+') {
    add(id, fields[1], fields[2]);
  } else if (command[0] == '-') {
    remove(id);
  } else if (command[0] == 'D') {
    piece != nullptr ? change(*piece, fields[1], fields[2]) : regroup(id, fields[1], fields[2]);
  } else if (piece != nullptr) {
    move(*piece, place_in(fields, 1), print_of(fields[4]));
  } else {
    move_holder(id, place_in(fields, 5), place_in(fields, 1));
  }
  check_count(pieces_.size() + holders_.size(), limits::vassal_pieces, "pieces and stacks");
  return true;
}

PieceStates Replay::take_changes() {
  PieceStates changes;
  for (const Print& id : std::exchange(touched_, {})) {
    const Piece* piece = find(id);
    changes.all.push_back(piece != nullptr ? piece->state : PieceState{id});
  }
  return changes;
}

Replay::Piece* Replay::find(const Print& id) {
  const auto found = pieces_.find(id);
  return found == pieces_.end() ? nullptr : &found->second;
}

PieceState& Replay::touch(Piece& piece) {
  check_count(++touches_, most_touches, "changes to pieces");
  touched_.insert(piece.state.id);
  return piece.state;
}

void Replay::lift(Piece& piece, const Print& place) {
  PieceState& state = touch(piece);
  if (const auto holder = holders_.find(std::exchange(piece.holder, {}));
      holder != holders_.end()) {
    holder->second.members.erase(state.id);
  }
  if (const auto there = arrivals_.find(state.place); there != arrivals_.end()) {
    there->second.erase(state.id);
  }
  state.place = place;
  state.place_unsure = 0;
}

void Replay::put_in(Piece& piece, const Print& holder) {
  Holder& group = holders_.at(holder);
  lift(piece, group.place);
  piece.holder = holder;
  group.members.insert(piece.state.id);
  // A deck masks a piece as it is drawn, and that is in no log.
  piece.state.traits_unsure = group.deck ? char{1} : piece.state.traits_unsure;
}

void Replay::add(const Print& id, std::string_view type, std::string_view state) {
  remove(id);
  if (type == "stack" || type.starts_with("deck;")) {
    holders_[id].deck = type != "stack";
    regroup(id, state, {});
    return;
  }
  Piece& piece = pieces_[id] = {{id, print_of(type)}, {}, traits_for_show(type)};
  const Whereabouts given = whereabouts_in(state, piece.ignored);
  lift(piece, given.place);
  piece.state.traits = given.traits;
}

void Replay::remove(const Print& id) {
  if (Piece* piece = find(id)) {
    lift(*piece, {});
    pieces_.erase(id);
  } else if (const auto holder = holders_.find(id); holder != holders_.end()) {
    for (const Print& member : std::exchange(holder->second.members, {})) {
      lift(pieces_.at(member), {});
      pieces_.at(member).state.place_unsure = 1;
    }
    holders_.erase(holder);
  }
}

// VASSAL applies only what differs between the two states.
void Replay::change(Piece& piece, std::string_view state, std::string_view old_state) {
  const Whereabouts after = whereabouts_in(state, piece.ignored);
  const Whereabouts before = old_state.empty() ? Whereabouts{piece.state.place, piece.state.traits}
                                               : whereabouts_in(old_state, piece.ignored);
  if (after.place != before.place && after.place != piece.state.place) {
    lift(piece, after.place);
    arrivals_[after.place].insert(piece.state.id);
  }
  // Then the author's VASSAL and a reader's can end with different states.
  if (before.traits != piece.state.traits) {
    touch(piece).traits_unsure = 1;
  }
  if (after.traits != before.traits) {
    touch(piece).traits = after.traits;
  }
}

void Replay::regroup(const Print& id, std::string_view state, std::string_view old_state) {
  const auto found = holders_.find(id);
  if (found == holders_.end()) {
    return;
  }
  Holder& holder = found->second;
  const Contents contents = contents_in(state, holder.deck, touches_);
  const std::set<Print> former =
      old_state.empty() ? holder.members : contents_in(old_state, holder.deck, touches_).members;
  for (const Print& member : former) {
    // It stays in doubt unless another command says where it has gone.
    if (!contents.members.contains(member) && holder.members.contains(member)) {
      lift(pieces_.at(member), holder.place);
      pieces_.at(member).state.place_unsure = 1;
    }
  }
  move_holder(id, holder.place, contents.place);
  for (const Print& member : contents.members) {
    if (Piece* piece = find(member); piece != nullptr && piece->holder != id) {
      put_in(*piece, id);
    }
  }
}

void Replay::move(Piece& piece, const Print& place, const Print& under) {
  const Piece* beneath = find(under);
  const auto deck = decks_.find(place);
  Print holder = deck == decks_.end() ? Print() : deck->second;
  if (beneath != nullptr && beneath->state.place == place) {
    holder = beneath->holder;
  }
  if (const auto there = holders_.find(holder);
      there != holders_.end() && there->second.place == place) {
    put_in(piece, holder);
  } else {
    lift(piece, place);
    arrivals_[place].insert(piece.state.id);
  }
}

// A stack that VASSAL has made unasked has an id that the file never introduces.
void Replay::move_holder(const Print& id, const Print& from, const Print& to) {
  if (const auto found = holders_.find(id); found != holders_.end() && found->second.place != to) {
    Holder& holder = found->second;
    holder.place = to;
    if (holder.deck) {
      decks_[to] = id;
    }
    for (const Print& member : holder.members) {
      touch(pieces_.at(member)).place = to;
    }
  }
  if (from == to || from == Print()) {
    return;
  }
  for (const Print& arrival : std::exchange(arrivals_[from], {})) {
    lift(pieces_.at(arrival), to);
    pieces_.at(arrival).state.place_unsure = 1;
    arrivals_[to].insert(arrival);
  }
}

}  // namespace mwif::vassal
