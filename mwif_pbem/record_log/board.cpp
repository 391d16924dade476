#include "mwif_pbem/record_log/board.h"

#include <ranges>

#include "mwif_pbem/record_log/names.h"

namespace mwif {
namespace {

template <class Value>
void assign(std::map<std::string, Value>& map, const std::string& key,
            const std::optional<Value>& value) {
  if (value) {
    map.insert_or_assign(key, *value);
  } else {
    map.erase(key);
  }
}

template <class Value>
void change(std::map<std::string, Value>& map, std::string key, std::optional<Value> after,
            std::vector<Change<Value>>& changes) {
  const auto found = map.find(key);
  if (found == map.end() ? !after : found->second == after) {
    return;
  }
  Change<Value>& made = changes.emplace_back(std::move(key), std::nullopt, std::move(after));
  if (found == map.end()) {
    map.emplace(made.key, *made.after);
    return;
  }
  made.before = std::move(found->second);
  made.after ? void(found->second = *made.after) : void(map.erase(found));
}

template <class Value>
void play_back(std::map<std::string, Value>& map, const std::vector<Change<Value>>& changes) {
  for (const Change<Value>& each : std::views::reverse(changes)) {
    assign(map, each.key, each.before);
  }
}

template <class Value>
void play_again(std::map<std::string, Value>& map, const std::vector<Change<Value>>& changes) {
  for (const Change<Value>& each : changes) {
    assign(map, each.key, each.after);
  }
}

}  // namespace

const Piece* Board::find(std::string_view id) const {
  const auto found = pieces_.find(key_of(id));
  return found == pieces_.end() ? nullptr : &found->second;
}

std::string Board::place_of(const Piece& piece) const {
  const Piece* force = piece.force.empty() ? nullptr : find(piece.force);
  return force == nullptr ? piece.place : force->place;
}

void Board::put(Piece piece, Changes& changes) {
  std::string key = key_of(piece.id);
  change<Piece>(pieces_, std::move(key), std::move(piece), changes.pieces);
}

void Board::remove(std::string_view id, Changes& changes) {
  change<Piece>(pieces_, key_of(id), std::nullopt, changes.pieces);
}

void Board::set_fact(const std::string& subject, std::string fact, Changes& changes) {
  change<std::string>(facts_, subject, std::move(fact), changes.facts);
}

void Board::set_count(const std::string& key, std::string value, Changes& changes) {
  change<std::string>(counts_, key, std::move(value), changes.counts);
}

void Board::set_secret(const std::string& cover, std::optional<std::string> entry,
                       Changes& changes) {
  change<std::string>(secrets_, cover, std::move(entry), changes.secrets);
}

void Board::set_name(const std::string& id, std::string name, Changes& changes) {
  change<std::string>(names_, id, std::move(name), changes.names);
}

void Board::forget_counts(const std::string& prefix, Changes& changes) {
  for (auto count = counts_.lower_bound(prefix);
       count != counts_.end() && count->first.starts_with(prefix);) {
    changes.counts.push_back({count->first, count->second, std::nullopt});
    count = counts_.erase(count);
  }
}

void Board::undo(const Changes& changes) {
  play_back(pieces_, changes.pieces);
  play_back(facts_, changes.facts);
  play_back(counts_, changes.counts);
  play_back(secrets_, changes.secrets);
  play_back(names_, changes.names);
}

void Board::redo(const Changes& changes) {
  play_again(pieces_, changes.pieces);
  play_again(facts_, changes.facts);
  play_again(counts_, changes.counts);
  play_again(secrets_, changes.secrets);
  play_again(names_, changes.names);
}

std::string Board::text() const {
  std::string text;
  const auto write = [&](const Strings& cells) { text += join(cells, "\t") + "\n"; };
  for (const auto& [key, piece] : pieces_) {
    write({piece.is_force ? "force" : "unit", piece.id, piece.owner, piece.side, piece.place,
           name_of(piece.state), piece.force,
           std::to_string(piece.members) + (piece.traits.empty() ? "" : "\t" + piece.traits)});
  }
  for (const auto& [kind, texts] : {std::pair("fact", &facts_), std::pair("count", &counts_),
                                    std::pair("secret", &secrets_), std::pair("name", &names_)}) {
    for (const auto& [key, value] : *texts) {
      write({kind, key, value});
    }
  }
  return text;
}

Board Board::parse(std::string_view text) {
  Board board;
  const std::map<std::string, Texts*> texts = {{"fact", &board.facts_},
                                               {"count", &board.counts_},
                                               {"secret", &board.secrets_},
                                               {"name", &board.names_}};
  for (const std::string& line : split(text, "\n")) {
    const Strings cells = split(line, "\t");
    const std::string& kind = cells.front();
    if ((kind == "unit" || kind == "force") && (cells.size() == 8 || cells.size() == 9)) {
      board.pieces_[key_of(cells[1])] = {cells[1],
                                         kind == "force",
                                         cells[2],
                                         cells[3],
                                         cells[4],
                                         from_json<UnitState>(cells[5]),
                                         cells[6],
                                         parse_int(cells[7]).value_or(0),
                                         cells.size() == 9 ? cells[8] : ""};
    } else if (texts.contains(kind) && cells.size() == 3) {
      (*texts.at(kind))[cells[1]] = cells[2];
    } else if (!line.empty()) {
      refuse("malformed", "the stored board is damaged");
    }
  }
  return board;
}

}  // namespace mwif
