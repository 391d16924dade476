#include "emwif_daemon/admin/data_folder.h"

#include "emwif_daemon/monitor/log.h"

namespace mwif::server {
namespace {

Location prepared(const Place& place, OpenServer::IfNew if_new) {
  const Path file = database_path(place.data);
  const bool has_file = path_exists(file);
  if (if_new == OpenServer::IfNew::refuse && !has_file && !path_exists(key_path(place.data))) {
    refuse("no-server", "there is no server in " + place.data.string(),
           "Name its folder with --data DIR, or its INI file with --config FILE.");
  }
  // To serve from the other would make the server forget rolls that it has given.
  if (!place.database_url.empty() && has_file && Store({.file = file}).count_all() > 0) {
    refuse("not-copied", file.string() + " holds games, but `database` names PostgreSQL",
           "Run `emwif copy` to move them there.");
  }
  // An empty store in place of a lost one would pass for a healthy server, and so would its
  // backups.
  if (path_exists(key_path(place.data)) && !has_file &&
      (place.database_url.empty() || !Store(place.location()).key())) {
    refuse("no-database",
           key_path(place.data).string() + " is there, but its games are not in " +
               place.location().name(),
           "Check `database` in the INI file, or run `emwif restore FILE`. To start a new server, "
           "move server.key away.");
  }
  make_folder(place.data, Access::owner_only);
  return place.location();
}

Secrets secrets_of(const Place& place, Store& store) {
  const bool had_key = path_exists(key_path(place.data));
  Secrets secrets = load_secrets(place.data, store);
  if (!had_key) {
    log_line(
        "WARNING: " + place.data.string() +
        " is new, so a NEW KEY is made there. If this server has had games, they are not here: "
        "stop it, and run `emwif restore FILE`");
  }
  return secrets;
}

}  // namespace

Location Place::location() const {
  return database_url.empty() ? Location{.file = database_path(data)}
                              : Location{.url = database_url};
}

std::unique_ptr<FileLock> Place::lock() const {
  make_folder(data, Access::owner_only);
  return std::make_unique<FileLock>(data / "lock", 0, "another emwif");
}

OpenServer::OpenServer(const Place& place, IfNew if_new)
    : store(prepared(place, if_new)), secrets(secrets_of(place, store)) {}

}  // namespace mwif::server
