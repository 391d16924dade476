#pragma once

#include <mutex>

#include "common/journal/state.h"
#include "common/journal/wire.h"
#include "common/platform/sqlite.h"

namespace mwif::server {

/// A result that the server owes to every player of a game.
struct Notice {
  Format format;
  GameId game;
  std::string game_name;
  std::vector<Serial> events;  ///< The last is the one that caused it.
  std::string moment;
  std::string due;

  MWIF_FIELDS(format, game, game_name, events, moment, due)
};

/// The times of a game's oldest and newest notices that no mailing holds yet.
struct Burst {
  GameId game;
  Time first;
  Time last;
};

/// An email for one player.
struct Mailing {
  Format format{};
  Seat seat{};
  std::vector<Notice> notices{};
  int tries = 0;
  std::optional<Time> put_off{};  ///< When the recipient's server first said "later".

  MWIF_FIELDS(format, seat, notices, tries, put_off)
};

struct QueuedMailing {
  std::int64_t id = 0;
  Time due;
  Mailing mailing;
};

/// A record as it is stored.
struct Kept {
  wire::Record record;
  Seats readers;
};

/// All that one event adds.
struct Commit {
  const Terms* terms = nullptr;
  const wire::Record* record = nullptr;
  const State* state = nullptr;
  std::vector<Opening> openings;  ///< Kept back until the phase or the game ends.
  Seats readers;                  ///< Who is sent the record's secrets.
  std::optional<Vault> vault;     ///< Where the event changes it.
  std::optional<Notice> notice;
};

/// The server's database. Safe to use from several threads.
class Store {
 public:
  /// Refuses a database that was made with another key.
  Store(const Path& path, const PublicKey& key);

  [[nodiscard]] std::optional<Signed<Charter>> charter(const GameId& game) const;
  [[nodiscard]] std::optional<State> state(const GameId& game) const;
  /// The serial of the event that answered this request.
  [[nodiscard]] std::optional<Serial> answer_to(const GameId& game, const Digest& request) const;
  /// Refuses a serial that the journal lacks.
  [[nodiscard]] wire::Record record(const GameId& game, Serial serial) const;
  /// The events `first` to `last`, or as many of them as make a modest page.
  [[nodiscard]] std::vector<Kept> records(const GameId& game, Serial first, Serial last) const;
  /// The openings of the events `first` to `last`.
  [[nodiscard]] Openings openings(const GameId& game, Serial first, Serial last) const;
  /// Those of the events from `first` on, or of as many as make a modest page.
  [[nodiscard]] wire::Release release(const GameId& game, Serial first) const;
  /// It can be newer than a state that was read before it, and `append` then fails.
  [[nodiscard]] Vault vault(const GameId& game) const;

  /// Stores all of it durably, or nothing. False where another event has taken its serial.
  [[nodiscard]] bool append(const Commit& commit);

  [[nodiscard]] std::vector<Burst> bursts() const;
  /// The game's oldest, up to `most`.
  [[nodiscard]] std::vector<Notice> notices(const GameId& game, std::size_t most) const;
  /// Queues the mailings, in place of the notices that they hold.
  void gather(const std::vector<Mailing>& mailings);
  /// The one that is due first.
  [[nodiscard]] std::optional<QueuedMailing> next_mailing() const;
  void postpone(const QueuedMailing& queued);
  void forget_mailing(std::int64_t id);

 private:
  mutable std::mutex mutex_;
  sql::Database database_;
};

}  // namespace mwif::server
