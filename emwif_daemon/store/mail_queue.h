#pragma once

// An event's notice is stored with it. Notices are later gathered into mailings, one for each
// player, which stay until they are delivered or given up.

#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// The times of a game's oldest and newest notices that no mailing holds yet.
struct Burst {
  GameId game;
  Time first;
  Time last;
};

/// An email for one player: results, a parcel, or with neither a reminder.
struct Mailing {
  Format format{};
  GameId game{};
  Seat seat{};
  Serial serial = 0;  ///< The journal's end, as far as it tells of it.
  std::vector<Notice> notices{};
  int tries = 0;
  std::optional<Time> put_off{};  ///< When the recipient's server first said "later".

  std::optional<Predecessor> replaced{};  ///< It goes to them, and not to the seat's holder.
  std::int64_t parcel = 0;                ///< Its number.
  MWIF_FIELDS(format, game, seat, serial, notices, tries, put_off, replaced, parcel)
};

/// Does nothing where that mailing is already queued.
void enqueue(SqlConnection& connection, const Mailing& mailing);

struct QueuedMailing {
  Time due;
  Mailing mailing;
};

/// A game in which nobody has moved for as long as its charter allows.
struct Stall {
  GameId game;
  Time due;
  int reminders = 0;  ///< Sent so far.
};

/// Only the daemon whose `is_ours` is true changes it. One thread at a time may use it.
class MailQueue {
 public:
  /// The database must outlive it.
  explicit MailQueue(const Database& database) : database_(&database) {}

  /// Whether this daemon sends the mail. Of several that share a database, one does.
  [[nodiscard]] bool is_ours();

  [[nodiscard]] std::vector<Burst> bursts() const;
  /// The game's oldest, up to `most`.
  [[nodiscard]] std::vector<Notice> notices(const GameId& game, std::size_t most) const;
  /// Queues the mailings, in place of the notices that they hold.
  void gather(const std::vector<Mailing>& mailings);

  /// Some of those that are due a reminder.
  [[nodiscard]] std::vector<Stall> stalls(Time now) const;
  /// Queues the reminders, and sets the time of the next, unless someone has moved meanwhile.
  void remind(const Stall& stall, Serial serial, const std::vector<Mailing>& reminders,
              std::optional<Time> next);

  /// The one that is due first.
  [[nodiscard]] std::optional<QueuedMailing> next() const;
  void postpone(const QueuedMailing& queued);
  void forget(const Mailing& mailing);

  /// Notices and mailings.
  [[nodiscard]] std::int64_t size() const;

 private:
  const Database* database_;
  std::unique_ptr<SqlConnection> claim_;
};

}  // namespace mwif::server
