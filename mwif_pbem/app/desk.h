#pragma once

// Every game as it last stood, so that the list of them shows at once, and a page can wait for
// news.

#include <condition_variable>

#include "mwif_pbem/api/client.h"
#include "mwif_pbem/app/app_file.h"
#include "mwif_pbem/app/places.h"

namespace mwif::app {

struct Card {
  KnownGame game;
  std::optional<api::Overview> status;
  std::optional<Error> problem;  ///< Why it has none.
  std::optional<Error> trouble;  ///< What kept the last fetch from its work, and may pass.
  std::int64_t messages = 0;     ///< From the other players. A note shows among its moves.
  std::int64_t revision = 0;     ///< It rises whenever the game may have changed.
};

struct DeskView {
  std::string version;
  std::optional<api::PlayerSettings> player;
  std::optional<Error> problem;  ///< Why player.ini cannot be read.
  Preferences preferences;
  std::vector<Card> cards;
};

/// Safe to use from several threads. The file must outlive it.
class Desk {
 public:
  Desk(Places places, AppFile& file);

  /// With the `version` that it has now, it first waits a while for a change.
  [[nodiscard]] DeskView view(const std::string& version);
  /// Ends every wait.
  void close();

  /// Takes in the folders that have appeared among the games.
  void look_around();
  /// Reads the game again. With `for_sure` it counts as changed even if it stands as it stood.
  void refresh(const KnownGame& game, bool for_sure);
  void set_trouble(const KnownGame& game, std::optional<Error> trouble);
  /// For any other change that a page should show.
  void announce();

  /// Returns its id. Refuses a folder that this identity cannot open.
  std::string add(KnownGame game);

  [[nodiscard]] std::vector<Card> cards() const;
  [[nodiscard]] api::Settings settings_for(const KnownGame& game) const;

 private:
  [[nodiscard]] std::string version_now() const;

  Places places_;
  AppFile* file_;
  std::string run_;
  std::mutex reading_;  ///< So that an older reading never replaces a newer.
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Card> cards_;  ///< By folder.
  std::int64_t changes_ = 0;
  bool closed_ = false;
};

}  // namespace mwif::app
