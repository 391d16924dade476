#include "mwif_pbem/folder/damage.h"

#include <fmt/core.h>

#include "common/platform/sqlite_damage.h"

namespace mwif::damage {

void check_whole(const Folder& folder) {
  if (sql::Rows verdict = folder.query("PRAGMA integrity_check(1)");
      !verdict.next() || verdict.bytes(0) != "ok") {
    sql::refuse_damaged((folder.path() / "game.db").string(), "part of it is written over");
  }
}

bool is_found_in(const Path& folder, const Identity& identity) {
  if (!Folder::holds_game(folder)) {
    return false;
  }
  try {
    check_whole(Folder(folder, identity, Use::read));
    return false;
  } catch (const Error& error) {
    if (!sql::is_damage(error)) {
      throw;
    }
    return true;
  }
}

Error with_cure(const Error& error) {
  return sql::is_damage(error)
             ? error.with_advice(prose("{} mends it in the same folder, from the dice server and "
                                       "the emails there. It keeps the damaged file.",
                                       Act::rebuild))
             : error;
}

Path set_database_aside(const Path& folder) {
  constexpr int wait_seconds = 30;
  const FileLock lock(folder / "lock", wait_seconds, "another mwif-pbem command");
  Path aside = folder / "damaged-game.db";
  for (int copy = 2; path_exists(aside); ++copy) {
    aside = folder / fmt::format("damaged-game-{}.db", copy);
  }
  // The log goes first, since SQLite would apply it to the next database of that name.
  if (path_exists(folder / "game.db-wal")) {
    move_file(folder / "game.db-wal", aside.string() + "-wal");
  }
  remove_file(folder / "game.db-shm");
  move_file(folder / "game.db", aside);
  return aside;
}

}  // namespace mwif::damage
