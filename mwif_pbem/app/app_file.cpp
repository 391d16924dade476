#include "mwif_pbem/app/app_file.h"

#include <random>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"

namespace mwif::app {
namespace {

template <class Games>
auto& game_in(Games& games, const std::string& id) {
  const auto game = std::ranges::find(games, id, &KnownGame::id);
  if (game == games.end()) {
    refuse("no-game", "that game is not among yours");
  }
  return *game;
}

}  // namespace

std::string KnownGame::id() const { return sha256(folder).brief(); }

AppFile::AppFile(Path path) : path_(std::move(path)) {
  if (!path_exists(path_)) {
    return;
  }
  try {
    state_ = decode<AppState>(read_file(path_, limits::bundle_bytes));
  } catch (const Error& error) {
    refuse(error.code(), path_.string() + ": " + error.what(),
           "It holds only the app's list of games and its settings. If it is damaged, delete it.");
  }
}

AppState AppFile::read() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void AppFile::change(const std::function<void(AppState&)>& edit) {
  const std::scoped_lock lock(mutex_);
  AppState changed = state_;
  edit(changed);
  if (const std::string text = encode(changed); text != encode(state_)) {
    write_file(path_, text, Access::owner_only);
    state_ = std::move(changed);
  }
}

KnownGame AppFile::game(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  return game_in(state_.games, id);
}

void AppFile::change_game(const std::string& id, const std::function<void(KnownGame&)>& edit) {
  change([&](AppState& state) { edit(game_in(state.games, id)); });
}

int random_port() {
  std::random_device source;
  return std::uniform_int_distribution(20'000, 29'999)(source);
}

}  // namespace mwif::app
