#pragma once

// app.json: all that the app remembers. Nothing in it is needed to play a game.

#include <mutex>

#include "common/base/codec.h"
#include "common/platform/files.h"

namespace mwif::app {

/// What a fetch in the background has said, until the player has read it.
struct Alert {
  bool grave = false;
  Json message = Json::object();  ///< These two are in the shape of a `Text`.
  Json hint = Json::object();

  MWIF_FIELDS(grave, message, hint)
};

struct KnownGame {
  std::string folder{};
  std::string home{};  ///< In a practice game each side has an identity of its own,
  std::string twin{};  ///< and this is the other side's folder.
  bool hidden = false;
  std::int64_t messages_read = 0;
  std::int64_t saves_after = 0;  ///< When the player's last move ended, in milliseconds since 1970.
  std::vector<Alert> alerts{};

  /// It names the game in the page's addresses.
  [[nodiscard]] std::string id() const;

  MWIF_FIELDS(folder, home, twin, hidden, messages_read, saves_after, alerts)
};

struct Preferences {
  std::string vassal;  ///< The program.
  std::string saves;   ///< A folder that is watched for every game.
  bool notify = false;
  bool backed_up = false;

  MWIF_FIELDS(vassal, saves, notify, backed_up)
};

struct AppState {
  Format format;
  int port = 0;  ///< It stays the same, since the browser keeps typed text by the page's address.
  std::string secret;
  int practice_port = 0;
  Preferences preferences;
  std::vector<KnownGame> games;
  Strings used_saves;  ///< Those that were attached or passed over, in any game.

  MWIF_FIELDS(format, port, secret, practice_port, preferences, games, used_saves)
};

/// Safe to use from several threads.
class AppFile {
 public:
  explicit AppFile(Path path);

  [[nodiscard]] AppState read() const;
  void change(const std::function<void(AppState&)>& edit);

  /// Both refuse an id that no game has.
  [[nodiscard]] KnownGame game(const std::string& id) const;
  void change_game(const std::string& id, const std::function<void(KnownGame&)>& edit);

 private:
  Path path_;
  mutable std::mutex mutex_;
  AppState state_;
};

/// Below the ports that the system gives to outgoing connections, so it is likely to stay free.
[[nodiscard]] int random_port();

}  // namespace mwif::app
