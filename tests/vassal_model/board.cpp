#include "tests/vassal_model/board.h"

#include <fmt/core.h>

#include <random>
#include <utility>

#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

constexpr char escape = '\x1b';
constexpr int deck_id = 1'000'000;
constexpr int kinds = 12;
constexpr const char* map_name = "Europe/Asia; north";

Strings made_up_traits(int count, std::mt19937& random) {
  Strings traits;
  while (std::ssize(traits) < count) {
    std::string& trait = traits.emplace_back("macro;");
    for (int letter = 0; letter < 24; ++letter) {
      trait += letter % 8 == 7 ? ';' : static_cast<char>('a' + (random() % 26));
    }
    trait += ";;false;;1;1";
  }
  return traits;
}

std::string add_command(int id, const std::string& type, const std::string& state) {
  return "+/" + sequence({std::to_string(id), type, state}, '/');
}

std::string move_command(int id, int from, int to, int under) {
  return "M/" + sequence({std::to_string(id), map_name, std::to_string(to), "100",
                          under == 0 ? "null" : std::to_string(under), map_name,
                          std::to_string(from), "100", "null", vassal_password},
                         '/');
}

}  // namespace

VassalBoard::VassalBoard(int pieces, int traits, bool flat)
    : traits_(traits), flat_(flat), stacks_{{deck_id, deck_hex}}, next_id_(deck_id + 1) {
  stateless_ = chain_of(Strings(static_cast<std::size_t>(traits)), 0);
  for (int kind = 0; kind < kinds; ++kind) {
    std::mt19937 random(static_cast<unsigned>(kind));
    prototypes_.push_back(chain_of(made_up_traits(traits, random), 0));
  }
  for (int id = 1; id <= pieces; ++id) {
    stacks_[next_id_] = id;
    pieces_[id].stack = next_id_++;
  }
}

std::vector<int> VassalBoard::pieces() const {
  std::vector<int> ids;
  ids.reserve(pieces_.size());
  for (const auto& [id, piece] : pieces_) {
    ids.push_back(id);
  }
  return ids;
}

/// Each trait with the tab after it, where `first` traits stand before them.
std::string VassalBoard::chain_of(const Strings& traits, std::size_t first) const {
  std::string chain;
  for (const std::string& trait : traits) {
    const std::string tab = std::string(flat_ ? 0 : first++, '\\') + '\t';
    chain.append(replace_all(trait, "\t", "\\" + tab)).append(tab);
  }
  return chain;
}

std::string VassalBoard::type_of(int id) const {
  return prototypes_[static_cast<std::size_t>(id % kinds)] +
         chain_of({"replace;Damage;+/null/mark;a\tpiece;;;wreck.png;Wreck", "footprint;84,130",
                   "emb2;Flip", "obs;70,130;back.png"},
                  static_cast<std::size_t>(traits_)) +
         fmt::format("piece;;;u{}.png;{} {}", id * 7919 % 10007, hidden_name, id);
}

// A piece in a stack keeps the place where it was made. Only the stack's is right.
std::string VassalBoard::state_of(int id) const {
  const Piece& piece = pieces_.at(id);
  return stateless_ +
         chain_of({"", fmt::format("true;{}", piece.drawings), std::to_string(piece.side),
                   piece.masked ? "nobody" : vassal_password},
                  static_cast<std::size_t>(traits_)) +
         fmt::format("null;1;1;{};1;ClickedX;{}", id, piece.drawings);
}

std::string VassalBoard::stack_state(int id) const {
  Strings members;
  for (const auto& [number, piece] : pieces_) {
    if (piece.stack == id) {
      members.push_back(std::to_string(number));
    }
  }
  Strings fields = {map_name, std::to_string(stacks_.at(id)), "100"};
  if (id == deck_id) {
    fields.insert(fields.end(), {"true", join(members, ",")});
  } else {
    fields.insert(fields.end(), members.begin(), members.end());
    fields.emplace_back("@@2");
  }
  return sequence(fields, ';');
}

Strings VassalBoard::moved(int piece, int hex, bool stack_unasked) {
  Piece& mover = pieces_.at(piece);
  const int from = stacks_.at(mover.stack);
  // A deck masks what is drawn from it, and does not log that.
  mover.masked = mover.masked || mover.stack == deck_id;
  const auto there = std::ranges::find_if(pieces_, [&](const auto& other) {
    return other.first != piece && stacks_.at(other.second.stack) == hex;
  });
  const std::string report = fmt::format("CHAT* Corps {} moves H{} &rarr; H{} *", piece, from, hex);
  if (hex == deck_hex || there != pieces_.end()) {
    mover.stack = hex == deck_hex ? deck_id : there->second.stack;
    return {move_command(piece, from, hex, hex == deck_hex || stack_unasked ? 0 : there->first),
            report};
  }
  const int stack = next_id_++;
  stacks_[stack] = hex;
  const std::string empty = stack_state(stack);
  mover.stack = stack;
  if (stack_unasked) {
    return {move_command(piece, from, hex, 0), report};
  }
  return {add_command(stack, "stack", empty),
          "D/" + sequence({std::to_string(stack), stack_state(stack), empty}, '/'), report};
}

Strings VassalBoard::flipped(int piece) {
  const std::string before = state_of(piece);
  pieces_.at(piece).side *= -1;
  return {"D/" + sequence({std::to_string(piece), state_of(piece), before}, '/'),
          fmt::format("CHAT* Corps {} flips *", piece)};
}

void VassalBoard::play(const Strings& commands) {
  Strings logged;
  for (const std::string& command : commands) {
    logged.push_back("LOG\t" + command);
  }
  // The rest hang under the first, and the last one level deeper.
  if (logged.size() > 2) {
    const Strings tail(logged.end() - 2, logged.end());
    logged.pop_back();
    logged.back() = sequence(tail, escape);
  }
  steps_.push_back(logged.size() == 1 ? logged.front() : sequence(logged, escape));
  undoable_.reset();
}

void VassalBoard::say(const std::string& raw_line) { play({"CHAT" + raw_line}); }

void VassalBoard::move(int piece, int hex, bool stack_unasked) {
  const int from = stacks_.at(pieces_.at(piece).stack);
  play(moved(piece, hex, stack_unasked));
  undoable_ = {piece, from};
}

void VassalBoard::move_stack_of(int piece, int hex) {
  const int stack = pieces_.at(piece).stack;
  if (stack != deck_id && hex != deck_hex) {
    play({move_command(stack, std::exchange(stacks_.at(stack), hex), hex, 0)});
  }
}

void VassalBoard::flip(int piece) {
  play(flipped(piece));
  undoable_ = {piece, std::nullopt};
}

void VassalBoard::create(int hex) {
  const int id = next_id_++;
  const int stack = next_id_++;
  stacks_[stack] = hex;
  pieces_[id].stack = stack;
  play({add_command(id, type_of(id), state_of(id)),
        add_command(stack, "stack", stack_state(stack))});
}

void VassalBoard::remove(int piece) {
  pieces_.erase(piece);
  play({"-/" + std::to_string(piece)});
}

void VassalBoard::undo() {
  if (undoable_) {
    const auto [piece, hex] = *undoable_;
    Strings commands = hex ? moved(piece, *hex, true) : flipped(piece);
    commands.back() = "CHAT* UNDO: the last step *";
    commands.insert(commands.begin(), "UNDO\ttrue");
    commands.emplace_back("UNDO\tfalse");
    play(commands);
  }
}

void VassalBoard::redraw() {
  for (auto& [id, piece] : pieces_) {
    ++piece.drawings;
  }
}

void VassalBoard::begin_log() {
  start_ = save();
  steps_.clear();
  undoable_.reset();
}

std::string VassalBoard::log() const {
  return steps_.empty() ? start_ : start_ + escape + sequence(steps_, escape);
}

std::string VassalBoard::save() const {
  Strings added = {""};
  std::map<int, Strings> members;
  for (const auto& [id, piece] : pieces_) {
    added.push_back(add_command(id, type_of(id), state_of(id)));
    members[piece.stack].push_back(std::to_string(id));
  }
  for (const auto& [id, ids] : members) {
    if (id != deck_id) {
      const std::string place = sequence({map_name, std::to_string(stacks_.at(id)), "100"}, ';');
      added.push_back(add_command(id, "stack", place + ";" + join(ids, ";")));
    }
  }
  added.push_back(add_command(deck_id, "deck;true;0,0,0", stack_state(deck_id)));
  return sequence(
      {"begin_save", "", sequence(added, escape),
       fmt::format("PLAYER\t{}\tAnna\tAxis", vassal_password),
       fmt::format("PNOTE\t{}\tBuild the {}", vassal_password, hidden_name), "end_save"},
      escape);
}

}  // namespace mwif::test
