#pragma once

// What the log says of the game's units. Every change is recorded, so that it can be taken back.

#include "mwif_pbem/record_log/catalog.h"

namespace mwif {

/// A unit or a task force. An empty member is not known.
struct Piece {
  std::string id{};
  bool is_force = false;
  std::string owner{};  ///< A country, or a player such as "P1".
  std::string side{};
  std::string place{};  ///< A unit in a task force has none of its own.
  UnitState state = UnitState::ready;
  std::string force{};  ///< The task force that a unit is in.
  int members = 0;      ///< The units in a task force.

  std::string traits{};  ///< As "type=INF, cost=3", or what a referee keeps of it.
  bool operator==(const Piece&) const = default;
};

template <class Value>
struct Change {
  std::string key;
  std::optional<Value> before;
  std::optional<Value> after;
};

/// What a transaction did, in order. It holds the earlier states that entries leave out.
struct Changes {
  std::vector<Change<Piece>> pieces;
  std::vector<Change<std::string>> facts;
  std::vector<Change<std::string>> counts;
  std::vector<Change<std::string>> secrets;
  std::vector<Change<std::string>> names{};
  Strings told{};  ///< What a referee has to say of it, in sentences with no full stop.
};

class Board {
 public:
  using Texts = std::map<std::string, std::string>;

  /// By `key_of` their ids.
  [[nodiscard]] const std::map<std::string, Piece>& pieces() const { return pieces_; }
  /// Such as the options in use, and who is at war.
  [[nodiscard]] const Texts& facts() const { return facts_; }
  /// The "after" values that the next "before" values must match.
  [[nodiscard]] const Texts& counts() const { return counts_; }

  /// The entry that stands for each secret which is yet to be disclosed, by its cover.
  [[nodiscard]] const Texts& secrets() const { return secrets_; }
  /// By id: the names that units and hexes have been given during play.
  [[nodiscard]] const Texts& names() const { return names_; }

  /// Null for one that the log has not mentioned.
  [[nodiscard]] const Piece* find(std::string_view id) const;
  /// Its own place, or its task force's.
  [[nodiscard]] std::string place_of(const Piece& piece) const;

  void put(Piece piece, Changes& changes);
  void remove(std::string_view id, Changes& changes);
  void set_fact(const std::string& subject, std::string fact, Changes& changes);
  void set_count(const std::string& key, std::string value, Changes& changes);
  void set_secret(const std::string& cover, std::optional<std::string> entry, Changes& changes);
  void set_name(const std::string& id, std::string name, Changes& changes);
  /// Forgets every count whose key starts with `prefix`.
  void forget_counts(const std::string& prefix, Changes& changes);

  void undo(const Changes& changes);
  void redo(const Changes& changes);

  /// The stored form: a line for each piece, fact, count, secret and name, with tabs between its
  /// cells.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static Board parse(std::string_view text);

  bool operator==(const Board&) const = default;

 private:
  std::map<std::string, Piece> pieces_;
  Texts facts_;
  Texts counts_;
  Texts secrets_;
  Texts names_;
};

}  // namespace mwif
