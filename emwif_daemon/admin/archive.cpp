#include "emwif_daemon/admin/archive.h"

#include <fmt/core.h>

#include "common/platform/system.h"
#include "emwif_daemon/admin/check.h"
#include "emwif_daemon/admin/store_file.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/store/schema.h"

namespace mwif::server {
namespace {

/// Writes the game's file, unless the game is damaged or has gone on meanwhile.
std::optional<std::pair<Path, archives::Extent>> write_archive(const OpenServer& server,
                                                               const GameId& game,
                                                               const Path& folder,
                                                               Strings& faults) {
  archives::Extent extent;
  const StagedStoreFile staged(folder, StoreFile::archive, [&](Store& copy) {
    static_cast<void>(copy.adopt(server.secrets.signing.public_key()));
    copy.database().write([&](SqlConnection& target) {
      server.store.database().snapshot(
          [&](SqlConnection& source) { copy_game(source, target, game.text()); });
      extent = archives::extent_of(target, game);
    });
  });
  const OpenStoreFile written(staged.path());
  const Checked checked = check_store(written.store(), server.secrets);
  std::ranges::copy(checked.faults, std::back_inserter(faults));
  if (!checked.faults.empty() || written.store().game(game).value().status != Status::finished) {
    return std::nullopt;
  }
  // With the journal's length in the name, no archive takes the place of a longer one.
  Path file = folder / fmt::format("{}-{}.archive", game.text(), extent.events);
  move_file(staged.path(), file);
  return std::pair(std::move(file), extent);
}

}  // namespace

Archived archive_games(const Place& place, const Path& folder, int days) {
  const OpenServer server(place, OpenServer::IfNew::refuse);
  make_folder(folder, Access::owner_only);
  Archived done;
  for (const GameId& game : archives::ripe(server.store.database(), days_after(now(), -days))) {
    try {
      if (const auto written = write_archive(server, game, folder, done.faults);
          written && archives::take_out(server.store.database(), game, written->second)) {
        done.files.push_back(written->first);
      }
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
