#include "emwif_daemon/store/bans.h"

namespace mwif::server::bans {

std::map<std::string, std::string> all(const Database& database) {
  std::map<std::string, std::string> found;
  database.each("SELECT target, shown FROM bans", {},
                [&](const Row& row) { found.emplace(row.bytes(0), row.bytes(1)); });
  return found;
}

bool has(const Database& database, const std::string& target) {
  return database.integer("SELECT 1 FROM bans WHERE target = ?", {target}).has_value();
}

void add(const Database& database, const std::string& target, const std::string& shown) {
  database.run(
      "INSERT INTO bans VALUES (?, ?) ON CONFLICT (target) DO UPDATE SET shown = excluded.shown",
      {target, shown});
}

bool remove(const Database& database, const std::string& target) {
  return database.run("DELETE FROM bans WHERE target = ?", {target}) > 0;
}

}  // namespace mwif::server::bans
