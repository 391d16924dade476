#include "mwif_pbem/folder/mail_tables.h"

namespace mwif::mail_tables {

void hold(Folder& folder, const Digest& hash, ByteView payload, const std::string& source,
          Wait wait, Serial needs) {
  folder.database().run("INSERT OR REPLACE INTO held VALUES (?, ?, ?, ?, ?)",
                        {hash.text(), needs, static_cast<int>(wait), source, sql::Binary{payload}});
}

void forget_held(Folder& folder, const Digest& payload) {
  folder.database().run("DELETE FROM held WHERE hash = ?", {payload.text()});
}

std::optional<Held> next_ready(const Folder& folder) {
  sql::Rows rows = folder.query(R"(
      SELECT payload, source FROM held WHERE CASE sealed
        WHEN 0 THEN needs <= ?
        WHEN 1 THEN needs IN (SELECT serial FROM log)
        WHEN 2 THEN needs IN (SELECT serial FROM packets) OR needs NOT IN (SELECT serial FROM log)
        ELSE 1 END
      ORDER BY sealed = 3, needs LIMIT 1)",
                                {folder.state().serial()});
  return rows.next() ? std::optional(Held{rows.bytes(0), rows.bytes(1)}) : std::nullopt;
}

bool holds_early(const Folder& folder) {
  return folder.query("SELECT 1 FROM held WHERE sealed <> 1").next();
}

Strings queued(const Folder& folder) {
  Strings records;
  for (sql::Rows rows = folder.query("SELECT email FROM outbox ORDER BY rowid"); rows.next();) {
    records.push_back(rows.bytes(0));
  }
  return records;
}

void set_queued(Folder& folder, const std::string& name, const std::string& record) {
  folder.database().run(
      "INSERT INTO outbox VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET email = excluded.email",
      {name, record});
}

void drop_queued(Folder& folder, const std::string& name) {
  folder.database().run("DELETE FROM outbox WHERE name = ?", {name});
}

std::vector<Past> past(const Folder& folder) {
  std::vector<Past> all;
  for (sql::Rows rows =
           folder.query("SELECT number, seat, first_event, last_event FROM emails ORDER BY number");
       rows.next();) {
    all.push_back({rows.integer(0), Seat::parse(rows.bytes(1)), rows.integer(2), rows.integer(3)});
  }
  return all;
}

bool has_past(const Folder& folder, Serial number) {
  return folder.query("SELECT 1 FROM emails WHERE number = ?", {number}).next();
}

void set_past(Folder& folder, const Past& email) {
  folder.database().run("INSERT OR REPLACE INTO emails VALUES (?, ?, ?, ?)",
                        {email.number, email.from.text(), email.first, email.last});
}

}  // namespace mwif::mail_tables
