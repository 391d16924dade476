#include "emwif_daemon/admin/archive.h"

#include <fmt/core.h>

#include "common/platform/system.h"
#include "emwif_daemon/admin/check.h"
#include "emwif_daemon/admin/store_file.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/store/schema.h"

namespace mwif::server {
namespace {

void archive_game(const OpenServer& server, const GameId& game, const Path& folder,
                  Archived& done) {
  const Database& database = server.store.database();
  const StagedStoreFile staged(folder, StoreFile::archive, [&](Store& copy) {
    static_cast<void>(copy.adopt(server.secrets.signing.public_key()));
    copy.database().write([&](SqlConnection& target) {
      database.snapshot([&](SqlConnection& source) { copy_game(source, target, game.text()); });
    });
  });
  const OpenStoreFile written(staged.path());
  const Checked checked = check_store(written.store(), server.secrets);
  std::ranges::copy(checked.faults, std::back_inserter(done.faults));
  const std::optional<GameRow> row = written.store().game(game);
  if (!row || row->status != Status::finished || !checked.faults.empty()) {
    return;
  }
  // With the journal's length in the name, no archive takes the place of a later one.
  const Path file = folder / fmt::format("{}-{}.archive", game.text(), row->events);
  move_file(staged.path(), file);
  if (archives::take_out(database, written.store().database(), game)) {
    done.files.push_back(file);
  }
}

}  // namespace

Archived archive_games(const Place& place, const Path& folder, int days) {
  const OpenServer server(place, OpenServer::IfNew::refuse);
  make_folder(folder, Access::owner_only);
  Archived done;
  for (const GameId& game : archives::ripe(server.store.database(), days_after(now(), -days))) {
    try {
      archive_game(server, game, folder, done);
    } catch (const Error& error) {
      if (error.fault() == Fault::temporary || error.code() != "storage") {
        throw;
      }
      done.faults.push_back(fmt::format("game {}: {}", game.digest.brief(), error.what()));
    }
  }
  return done;
}

GameId put_back(const Place& place, const Path& file) {
  const OpenStoreFile archive(file);
  const OpenServer server(place, OpenServer::IfNew::refuse);
  if (archive.store().key() != server.store.key()) {
    refuse("other-server", file.string() + " is from a server with another key");
  }
  const Checked checked = check_store(archive.store(), server.secrets);
  if (!checked.faults.empty()) {
    reject("damaged", file.string() + ": " + checked.faults.front());
  }
  const GameId game = archive.store().games().at(0).id;
  archives::put_back(server.store.database(), archive.store().database(), game, now());
  return game;
}

}  // namespace mwif::server
