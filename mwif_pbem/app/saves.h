#pragma once

// The player's own saved games, and VASSAL.

#include "mwif_pbem/app/app_file.h"

namespace mwif::app {

struct NewSave {
  Path file;
  std::int64_t changed = 0;  ///< In milliseconds since 1970.

  [[nodiscard]] std::string mark() const { return std::to_string(changed) + " " + file.string(); }
};

struct NewSaves {
  Path folder;  ///< Where the player is told to save.
  std::vector<NewSave> files;
};

/// Safe to use from several threads.
class SaveWatch {
 public:
  /// The files since the player's last move that are whole and not yet used. Oldest first.
  [[nodiscard]] NewSaves look(const KnownGame& game, const AppState& state);

 private:
  [[nodiscard]] bool is_whole(const NewSave& save);

  std::mutex mutex_;
  std::map<Path, std::pair<std::int64_t, bool>> judged_;  ///< With the time of the version read.
};

/// Refuses all but a VASSAL file, since an opponent has chosen its name and content.
void open_in_vassal(const Preferences& preferences, const Path& file);
/// Never opens the file itself.
void show_folder_of(const Path& path);

}  // namespace mwif::app
