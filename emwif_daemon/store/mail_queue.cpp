#include "emwif_daemon/store/mail_queue.h"

#include <fmt/core.h>

namespace mwif::server {
namespace {

/// Those of one game sort in the order of its journal.
std::string id_of(const Mailing& mailing) {
  if (mailing.parcel != 0) {
    return fmt::format("{}x{:012}p{:012}{}", mailing.game.text(), mailing.serial, mailing.parcel,
                       mailing.seat.text());
  }
  return fmt::format("{}x{:012}{}{}{}", mailing.game.text(), mailing.serial, mailing.seat.text(),
                     mailing.notices.empty() ? "r" : "", mailing.replaced ? "f" : "");
}

}  // namespace

void enqueue(SqlConnection& connection, const Mailing& mailing) {
  connection.run("INSERT INTO mailings VALUES (?, ?, 0, ?) ON CONFLICT DO NOTHING",
                 {id_of(mailing), mailing.game.text(), encode(mailing)});
}

bool MailQueue::is_ours() {
  if (!database_->location().is_shared()) {
    return true;
  }
  // If the claim fails, the connection is dropped.
  std::unique_ptr<SqlConnection> connection = std::move(claim_);
  if (!connection || !connection->is_ready()) {
    connection = database_->connect();
  }
  const bool ours = connection->claim_mail();
  claim_ = std::move(connection);
  return ours;
}

std::vector<Burst> MailQueue::bursts() const {
  std::vector<Burst> found;
  database_->each(
      "SELECT game, min(made), max(made) FROM notices GROUP BY game", {}, [&](const Row& row) {
        found.push_back({GameId::parse(row.bytes(0)), {row.integer(1)}, {row.integer(2)}});
      });
  return found;
}

std::vector<Notice> MailQueue::notices(const GameId& game, std::size_t most) const {
  std::vector<Notice> found;
  database_->each("SELECT notice FROM notices WHERE game = ? ORDER BY serial LIMIT ?",
                  {game.text(), static_cast<std::int64_t>(most)},
                  [&](const Row& row) { found.push_back(decode<Notice>(row.bytes(0))); });
  return found;
}

void MailQueue::gather(const std::vector<Mailing>& mailings) {
  database_->write([&](SqlConnection& connection) {
    for (const Mailing& mailing : mailings) {
      enqueue(connection, mailing);
      connection.run("DELETE FROM notices WHERE game = ? AND serial <= ?",
                     {mailing.game.text(), mailing.serial});
    }
  });
}

std::vector<Stall> MailQueue::stalls(Time now) const {
  std::vector<Stall> found;
  database_->each(
      "SELECT game, remind_at, reminders FROM games WHERE remind_at > 0 AND remind_at <= ? LIMIT "
      "100",
      {now.unix_seconds}, [&](const Row& row) {
        found.push_back(
            {GameId::parse(row.bytes(0)), {row.integer(1)}, static_cast<int>(row.integer(2))});
      });
  return found;
}

void MailQueue::remind(const Stall& stall, Serial serial, const std::vector<Mailing>& reminders,
                       std::optional<Time> next) {
  database_->write([&](SqlConnection& connection) {
    if (connection.run("UPDATE games SET remind_at = ?, reminders = reminders + 1 WHERE game = ? "
                       "AND serial = ? AND remind_at = ?",
                       {next.value_or(Time()).unix_seconds, stall.game.text(), serial,
                        stall.due.unix_seconds}) == 1) {
      for (const Mailing& reminder : reminders) {
        enqueue(connection, reminder);
      }
    }
  });
}

std::optional<QueuedMailing> MailQueue::next() const {
  std::optional<QueuedMailing> found;
  database_->each(
      "SELECT due, mailing FROM mailings ORDER BY due, id LIMIT 1", {},
      [&](const Row& row) { found = {{row.integer(0)}, decode<Mailing>(row.bytes(1))}; });
  return found;
}

void MailQueue::postpone(const QueuedMailing& queued) {
  database_->run("UPDATE mailings SET due = ?, mailing = ? WHERE id = ?",
                 {queued.due.unix_seconds, encode(queued.mailing), id_of(queued.mailing)});
}

void MailQueue::forget(const Mailing& mailing) {
  database_->run("DELETE FROM mailings WHERE id = ?", {id_of(mailing)});
}

std::int64_t MailQueue::size() const {
  return database_
      ->integer("SELECT (SELECT count(*) FROM notices) + (SELECT count(*) FROM mailings)")
      .value_or(0);
}

}  // namespace mwif::server
