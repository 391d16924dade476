#include "emwif_daemon/admin/backup.h"

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/platform/sqlite.h"
#include "common/platform/system.h"
#include "emwif_daemon/admin/store_file.h"
#include "emwif_daemon/store/healing.h"
#include "emwif_daemon/store/schema.h"

namespace mwif::server {
namespace {

/// Players may hold newer receipts than a backup, and an event under a serial of theirs is a fork.
void await_players(const Store& store) {
  const std::vector<GameRow> games = store.games();
  store.database().write([&](SqlConnection& connection) {
    for (const GameRow& game : games) {
      healing::end_wait(connection, game.id);
      if (game.status != Status::finished) {
        const Terms terms(store.charter(game.id).value());
        healing::await_sides(connection, {terms, store.state(game.id).value()}, now());
      }
    }
  });
}

/// A server that has lost its data makes a new key, and would back that up the same night.
void check_replaceable(const Path& file, const Store& store) {
  std::string key;
  try {
    const sql::Database old(file);
    sql::Rows rows = old.query("SELECT key FROM server");
    key = rows.next() ? rows.bytes(0) : "";
  } catch (const Error& error) {
    // One that is too damaged to tell is worth less than any with games.
    if (error.fault() == Fault::temporary || store.count_all() == 0) {
      throw;
    }
    return;
  }
  if (key != store.key().value().text()) {
    refuse("other-server",
           file.string() + " is the backup of a server with another key, and is left as it is",
           "If this server has lost its data, stop it, and `emwif restore` that file. Otherwise "
           "name another file.");
  }
}

}  // namespace

std::int64_t back_up(const Place& place, const Path& file) {
  if (path_exists(file) && kind_of_file(file) != StoreFile::backup) {
    refuse("exists", file.string() + " is not a backup, and is left as it is",
           "Name another file.");
  }
  const OpenServer server(place, OpenServer::IfNew::refuse);
  if (path_exists(file)) {
    check_replaceable(file, server.store);
  }
  std::int64_t games = 0;
  const StagedStoreFile staged(std::filesystem::absolute(file).parent_path(), StoreFile::backup,
                               [&](const Store& copy) {
                                 copy_tables(server.store.database(), copy.database());
                                 copy.database().write([&](SqlConnection& connection) {
                                   connection.run("CREATE TABLE backup (key_file TEXT NOT NULL)");
                                   connection.run("INSERT INTO backup VALUES (?)",
                                                  {read_file(key_path(place.data), limits::mib)});
                                 });
                                 games = copy.count_all();
                               });
  move_file(staged.path(), file);
  return games;
}

std::optional<std::int64_t> restore(const Place& place, const Path& file) {
  const OpenStoreFile backup(file);
  const std::string& key_file = backup.key_file().value();
  const auto lock = place.lock();
  const Store store(place.location());
  const Path key = key_path(place.data);
  const Bytes present = path_exists(key) ? read_file(key, limits::mib) : "";
  const bool key_only =
      store.count_all() > 0 && store.key() == backup.store().key() && present != key_file;
  if (!key_only) {
    check_empty(store.database());
  }
  // The key goes first: after a crash the store is still empty, and this can be run again.
  if (!present.empty() && present != key_file) {
    move_file(key, key.string() + ".replaced-" + sha256(present).brief());
  }
  write_file(key, key_file, Access::owner_only);
  if (key_only) {
    return std::nullopt;
  }
  await_players(backup.store());
  copy_tables(backup.store().database(), store.database());
  return store.count_all();
}

std::int64_t copy_to_postgres(const Place& place) {
  const Path file = database_path(place.data);
  if (place.database_url.empty() || !path_exists(file)) {
    refuse("nothing-to-copy",
           place.database_url.empty() ? "no PostgreSQL database is named"
                                      : "there is no " + file.string(),
           "`emwif copy` moves the data folder's games to the `database` under [server] in the INI "
           "file.");
  }
  const auto lock = place.lock();
  const Store target(place.location());
  copy_tables(OpenServer({place.data, ""}, OpenServer::IfNew::refuse).store.database(),
              target.database());
  move_file(file, file.string() + ".copied");
  return target.count_all();
}

}  // namespace mwif::server
