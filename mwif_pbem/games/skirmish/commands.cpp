#include "mwif_pbem/games/skirmish/commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "common/base/unicode.h"
#include "mwif_pbem/games/skirmish/umpire.h"

namespace mwif::skirmish {
namespace {

constexpr const char* forms =
    "The commands are: move PIECE SQUARE, attack PIECE TARGET, and create TYPE [SQUARE].";

/// A command's parts, as text. It is what `Command::detail` holds.
struct Wish {
  std::string piece{};
  std::string type{};
  std::string x{};  ///< Or, with no `y`, a square or a piece.
  std::string y{};
  std::string fault{};
  bool after_move = false;  ///< The same batch moves the piece.
  MWIF_FIELDS(piece, type, x, y, fault, after_move)
};

struct Draft {
  std::size_t index = 0;
  std::string action;
  Wish wish;
};

[[noreturn]] void bad_command(const std::string& message) { refuse("bad-command", message, forms); }

std::string action_in(const std::string& word) {
  return lower(word) == "buy" ? "create" : lower(word);
}

bool is_action(const std::string& word) {
  return contains(Strings{"move", "attack", "create"}, action_in(word));
}

Draft from_words(Strings words) {
  std::erase_if(words, [](const std::string& word) {
    return contains(Strings{"to", "at", "in"}, lower(word));
  });
  constexpr std::size_t most_words = 4;
  const std::string all = join(words, " ");
  const bool long_winded = words.size() > most_words;
  words.resize(most_words);
  Draft draft{0, action_in(words[0]), {.x = words[2], .y = words[3]}};
  (draft.action == "create" ? draft.wish.type : draft.wish.piece) = words[1];
  draft.wish.fault = long_winded ? in_quotes(all) + " has too many words" : "";
  return draft;
}

/// Each action's name starts a command, and so does each line or semicolon.
std::vector<Draft> from_text(const std::string& text) {
  std::vector<Draft> drafts;
  for (const std::string& line : split_list(text, ";\n")) {
    std::vector<Strings> commands;
    for (const std::string& word : split_list(line, " \t,()")) {
      if (commands.empty() || is_action(word)) {
        commands.emplace_back();
      }
      commands.back().push_back(word);
    }
    std::ranges::transform(commands, std::back_inserter(drafts), from_words);
  }
  return drafts;
}

Draft from_object(const Json& object) {
  Draft draft;
  if (object.type() != Json::Type::object) {
    draft.wish.fault =
        R"(a command is an object such as {"action": "move", "unitId": 1, "X": 3, "Y": 4})";
    return draft;
  }
  const std::map<std::string, std::string*> members = {{"action", &draft.action},
                                                       {"unitid", &draft.wish.piece},
                                                       {"type", &draft.wish.type},
                                                       {"x", &draft.wish.x},
                                                       {"y", &draft.wish.y}};
  for (const std::string& key : object.keys()) {
    const Json& value = object.at(key);
    const auto member = members.find(fold(key));
    if (member == members.end() || !member->second->empty()) {
      draft.wish.fault =
          in_quotes(key) + " is not one of action, unitId, type, X and Y, or stands twice";
    } else if (value.type() != Json::Type::null) {
      *member->second = value.type() == Json::Type::string ? squeeze(value.string()) : value.text();
    }
  }
  draft.action = action_in(draft.action);
  return draft;
}

std::optional<int> number_in_name(const std::string& typed) {
  const std::string word = lower(typed);
  const std::size_t first = std::min(word.find_first_of("0123456789"), word.size());
  const std::size_t end = std::min(word.find_first_not_of("0123456789", first), word.size());
  // "B3" is a square.
  const bool shaped = first <= 1 && word.size() - end <= 2 &&
                      (first == 0 || word.front() == 'u' || end < word.size());
  return shaped && !word.starts_with('-') ? parse_int(word.substr(first, end - first))
                                          : std::nullopt;
}

Square square_in(const Wish& wish) {
  if (wish.x.empty()) {
    bad_command("the command names no square");
  }
  if (wish.y.empty()) {
    return Square::parse(wish.x);
  }
  const auto x = parse_int(wish.x);
  const auto y = parse_int(wish.y);
  if (!x || !y) {
    bad_command(
        fmt::format("{} and {} are not a square's X and Y", in_quotes(wish.x), in_quotes(wish.y)));
  }
  return {*x, *y};
}

Square on_map(const Field& field, Square square) {
  if (!field.map().has(square)) {
    refuse(illegal,
           fmt::format("{} is off the map, on which X runs from 1 to {} and Y from 1 to {}",
                       square.text(), field.map().width(), field.map().height()));
  }
  return square;
}

int target_in(const Field& field, const std::string& side, const Wish& wish) {
  if (const auto number = wish.y.empty() ? number_in_name(wish.x) : std::nullopt) {
    return *number;
  }
  const Square square = on_map(field, square_in(wish));
  const Unit* target = field.unit_at(square);
  if (target == nullptr || !field.is_seen_by(side, *target)) {
    refuse(illegal, fmt::format("the {} see no piece in {}", side, square.text()));
  }
  return target->number;
}

/// The free square that is nearest to the side's oldest piece.
Square usual_muster(const Field& field, const std::string& side) {
  const Square anchor = std::ranges::find(field.units(), side, &Unit::side)->at;
  std::vector<Square> squares = field.map().squares();
  std::ranges::sort(squares, {}, [&](Square square) {
    return std::tuple(distance(square, anchor), square.y, square.x);
  });
  for (const Square square : squares) {
    try {
      check_muster(field, side, square);
      return square;
    } catch (const Error&) {
      continue;
    }
  }
  refuse(illegal, "the " + side + " have no region with a free square and no enemy in it");
}

}  // namespace

int piece_number(const std::string& typed) {
  const auto number = number_in_name(typed);
  if (!number) {
    bad_command(typed.empty() ? "the command names no piece"
                              : in_quotes(typed) + " is not a piece's number");
  }
  return *number;
}

Commands read_commands(const Json& given) {
  std::vector<Draft> drafts;
  if (given.type() == Json::Type::string) {
    drafts = from_text(given.string());
  } else {
    std::ranges::transform(given.items(), std::back_inserter(drafts), from_object);
  }
  for (std::size_t index = 0; index < drafts.size(); ++index) {
    drafts[index].index = index;
  }
  for (auto attack = drafts.begin(); attack != drafts.end(); ++attack) {
    const auto move = std::ranges::find_if(drafts, [&](const Draft& other) {
      return attack->action == "attack" && other.action == "move" &&
             number_in_name(other.wish.piece) == number_in_name(attack->wish.piece);
    });
    attack->wish.after_move = move != drafts.end();
    if (move != drafts.end() && move > attack) {
      std::rotate(attack, move, move + 1);
    }
  }
  Commands commands;
  for (const Draft& draft : drafts) {
    commands.push_back({draft.index, draft.action, to_json(draft.wish)});
  }
  return commands;
}

Entry entry_for(const Field& field, const std::string& side, const Command& command) {
  const auto wish = from_json<Wish>(command.detail);
  if (!wish.fault.empty()) {
    bad_command(wish.fault);
  }
  if (!is_action(command.action)) {
    bad_command(in_quotes(command.action) + " is not move, attack or create." +
                did_you_mean(command.action, {"move", "attack", "create"}));
  }
  check_set_up(field);
  if (command.action == "create") {
    const PieceType& type = field.values().type_named(wish.type);
    check_purchase(field, side, type);
    return {"Make",
            {type.name, (wish.x.empty() && wish.y.empty() ? usual_muster(field, side)
                                                          : on_map(field, square_in(wish)))
                            .text()}};
  }
  const Unit& unit = own_unit(field, side, piece_number(wish.piece));
  if (command.action == "move") {
    return {"Move", {unit.id(), on_map(field, square_in(wish)).text()}};
  }
  // After an attack the move could not be tried again.
  if (wish.after_move && unit.can_move()) {
    refuse(illegal, "the " + unit.name() + " has not attacked, since its move was refused");
  }
  return {"Atck", {unit.id(), fmt::format("U{}", target_in(field, side, wish))}};
}

Strings command_help(const Values& values) {
  Strings prices;
  for (const PieceType& type : values.pieces) {
    prices.push_back(fmt::format("{} {}", type.name, type.price));
  }
  return {"move 1 C4         moves piece 1 to the square C4",
          "attack 1 D5       attacks the piece in D5 with it, and rolls the dice",
          fmt::format("{:17} buys a piece, in a square if you name one: {}",
                      "create " + values.pieces.front().name, join(prices))};
}

}  // namespace mwif::skirmish
