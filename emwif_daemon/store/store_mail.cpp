// The mail queue. An event's notice is stored with it. Notices are later gathered into mailings,
// one for each player, which stay until they are delivered or given up.

#include "emwif_daemon/store/store.h"

namespace mwif::server {

std::vector<Burst> Store::bursts() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Burst> found;
  for (sql::Rows rows =
           database_.query("SELECT game, min(time), max(time) FROM notices GROUP BY game");
       rows.next();) {
    found.push_back({GameId::parse(rows.bytes(0)), {rows.integer(1)}, {rows.integer(2)}});
  }
  return found;
}

std::vector<Notice> Store::notices(const GameId& game, std::size_t most) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Notice> found;
  for (sql::Rows rows =
           database_.query("SELECT notice FROM notices WHERE game = ? ORDER BY serial LIMIT ?",
                           {game.text(), static_cast<std::int64_t>(most)});
       rows.next();) {
    found.push_back(decode<Notice>(rows.bytes(0)));
  }
  return found;
}

void Store::gather(const std::vector<Mailing>& mailings) {
  const std::scoped_lock lock(mutex_);
  sql::Transaction transaction(database_);
  for (const Mailing& mailing : mailings) {
    const Notice& last = mailing.notices.back();
    database_.run("INSERT INTO mailings (due, mailing) VALUES (0, ?)", {encode(mailing)});
    database_.run("DELETE FROM notices WHERE game = ? AND serial <= ?",
                  {last.game.text(), last.events.back()});
  }
  transaction.commit();
}

std::optional<QueuedMailing> Store::next_mailing() const {
  const std::scoped_lock lock(mutex_);
  sql::Rows rows =
      database_.query("SELECT id, due, mailing FROM mailings ORDER BY due, id LIMIT 1");
  if (!rows.next()) {
    return std::nullopt;
  }
  return QueuedMailing{rows.integer(0), {rows.integer(1)}, decode<Mailing>(rows.bytes(2))};
}

void Store::postpone(const QueuedMailing& queued) {
  const std::scoped_lock lock(mutex_);
  database_.run("UPDATE mailings SET due = ?, mailing = ? WHERE id = ?",
                {queued.due.unix_seconds, encode(queued.mailing), queued.id});
}

void Store::forget_mailing(std::int64_t id) {
  const std::scoped_lock lock(mutex_);
  database_.run("DELETE FROM mailings WHERE id = ?", {id});
}

}  // namespace mwif::server
