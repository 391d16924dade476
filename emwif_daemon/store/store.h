#pragma once

#include "common/journal/undoing.h"
#include "common/journal/vault.h"
#include "common/journal/wire.h"
#include "emwif_daemon/store/charters.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server {

/// Who held a seat until it was handed on.
struct Predecessor {
  Seat seat;
  std::string name;
  std::string email;
  MWIF_FIELDS(seat, name, email)
};

/// A result that the server owes to every player of a game.
struct Notice {
  Format format;
  GameId game;
  std::string game_name;
  std::vector<Serial> events;  ///< The last is the one that caused it.
  std::string moment;
  std::string due;
  Strings told{};  ///< Where its cause is a change to the game.

  std::optional<Predecessor> replaced{};  ///< They are owed it too.
  MWIF_FIELDS(format, game, game_name, events, moment, due, told, replaced)
};

/// A roll or draw as the game's page shows it: with nothing that is sealed or secret.
struct ShownRoll {
  Serial serial = 0;
  std::string moment{};
  std::string player{};
  std::string label{};
  std::string result{};
  int faces = 0;
  std::vector<int> dice{};
  Strings sides{};         ///< Whose each die is, or whose all are.
  bool disclosed = false;  ///< It gives the result of one that an earlier event showed as secret.

  MWIF_FIELDS(serial, moment, player, label, result, faces, dice, sides, disclosed)
};

/// A record as it is stored.
struct Kept {
  wire::Record record;  ///< Without its `secrets`.
  std::vector<Opening> openings;
};

/// A vault, or what it is to be worked out from once the openings are there.
struct KeptVault {
  Vault vault{};
  Serial behind = 0;               ///< If not 0, the first event that has yet to be worked into it.
  std::optional<State> restock{};  ///< In place of `vault`: the state at which it was dealt anew.

  MWIF_FIELDS(vault, behind, restock)
};

/// All that a request needs of its game's row, at one moment.
struct Footing {
  Bytes state;
  std::int64_t bytes = 0;
  bool waits = false;  ///< It has waited for its players since its last new event.
};

/// All that one event adds.
struct Commit {
  const Terms* terms = nullptr;
  const wire::Record* record = nullptr;
  const State* state = nullptr;

  std::vector<Opening> openings;     ///< Kept back until the phase or the game ends.
  std::optional<KeptVault> vault{};  ///< Where the event changes it.
  std::optional<Notice> notice{};
  std::vector<ShownRoll> rolls{};    ///< Those that it makes public.
  bool hosted = true;                ///< This server has receipted it.
  const Footing* footing = nullptr;  ///< On which a new event was made. It ends any wait.
};

/// What is known of a game without reading its charter or its state.
struct GameRow {
  GameId id;
  Serial events = 0;
  Status status{};
  Time active;  ///< Of its last event.
  std::int64_t bytes = 0;
  bool listed = false;
};

/// What the name of a game's page is stored with, once the game has left.
inline constexpr std::string_view left_page = "left ";

/// The games and their journals. Safe to use from several threads, and with PostgreSQL from
/// several daemons.
class Store {
 public:
  /// Makes the tables, or brings them up to date.
  explicit Store(Location location);

  [[nodiscard]] const Database& database() const { return database_; }

  /// The server key that it belongs to, unless it is new.
  [[nodiscard]] std::optional<PublicKey> key() const;
  /// Gives a new store its key. Returns whether that is now its key.
  [[nodiscard]] bool adopt(const PublicKey& own);
  /// Fails where the database is away or read-only.
  void check_writable() const;

  [[nodiscard]] std::optional<Signed<Charter>> charter(const GameId& game) const;
  [[nodiscard]] std::optional<State> state(const GameId& game) const;
  /// The serial of the event that answered this request.
  [[nodiscard]] std::optional<Serial> answer_to(const GameId& game, const Digest& request) const;
  [[nodiscard]] std::optional<Footing> footing(const GameId& game) const;
  /// Refuses a serial that the journal lacks.
  [[nodiscard]] Kept kept(const GameId& game, Serial serial) const;
  [[nodiscard]] wire::Record record(const GameId& game, Serial serial) const {
    return kept(game, serial).record;
  }
  /// The events `first` to `last`, or as many of them as make a modest page.
  [[nodiscard]] std::vector<Kept> records(const GameId& game, Serial first, Serial last) const;
  /// The openings of the events `first` to `last`.
  [[nodiscard]] Openings openings(const GameId& game, Serial first, Serial last) const;
  /// Those of the events from `first` on, or of as many as make a modest page.
  [[nodiscard]] wire::Release release(const GameId& game, Serial first) const;
  /// It can be newer than a state that was read before it, and `append` then fails.
  [[nodiscard]] KeptVault vault(const GameId& game) const;

  /// Stores all of it durably, and returns the footing that follows from the commit's. Stores and
  /// returns nothing where another event has taken its serial, or its footing is no longer so.
  [[nodiscard]] std::optional<Footing> append(const Commit& commit);
  /// Adds to earlier events what they lacked. The caller has checked that it belongs to them.
  void deposit(const GameId& game, const std::vector<wire::Deposit>& deposits);

  [[nodiscard]] std::optional<GameRow> game(const GameId& id) const;
  /// Those with the newest events first.
  [[nodiscard]] std::vector<GameRow> games() const;
  /// The same for those that chose to be public, and are not banned.
  [[nodiscard]] std::vector<GameRow> listed_games(std::int64_t skip, std::int64_t count) const;
  /// The same for those here in which that key has taken a seat, public or not.
  [[nodiscard]] std::vector<GameRow> games_of(const PublicKey& player, std::int64_t skip,
                                              std::int64_t count) const;
  /// Also one that has left for another server.
  [[nodiscard]] std::optional<GameId> game_with_page(const std::string& name) const;
  /// The listed game whose id starts with these hex digits.
  [[nodiscard]] std::optional<GameId> listed_game(const std::string& start) const;
  /// Those among the newest proposals that took effect after event `after`.
  [[nodiscard]] std::vector<Undoing> rewinds(const GameId& game, Serial after) const;
  /// Release 0.1.0 took the page from a game that left.
  void restore_left_pages();
  [[nodiscard]] std::int64_t count_all() const;
  /// Of all journals, before they are compressed, and of all carried emails.
  [[nodiscard]] std::int64_t total_bytes() const;
  /// Those of this status that have had an event since `since`, and are not banned.
  [[nodiscard]] std::int64_t count(Status status, Time since) const;
  /// Visits the rolls that the events `first` to `last` made public, newest first, until `visit`
  /// returns false.
  void each_roll(const GameId& game, Serial first, Serial last,
                 const std::function<bool(const ShownRoll&)>& visit) const;

  void erase(const GameId& game);

 private:
  /// The last event of a modest page.
  [[nodiscard]] Serial page_end(const GameId& game, Serial first, Serial last) const;

  Database database_;
  mutable charters::Reader charters_;
};

}  // namespace mwif::server
