#pragma once

// Games in which one person plays both sides, on a dice server that the app runs.

#include "common/platform/programs.h"
#include "mwif_pbem/app/desk.h"

namespace mwif::app {

/// Safe to use from several threads. The file and the desk must outlive it.
class Practice {
 public:
  Practice(const Places& places, AppFile& file, Desk& desk)
      : folder_(places.own / "practice"), file_(&file), desk_(&desk) {}

  /// Returns the id of one side's game.
  std::string begin(const std::string& rules);
  /// Deletes both sides.
  void remove(const KnownGame& game);

  /// Starts the dice server unless it runs, and returns its URL.
  std::string serve();

 private:
  Path folder_;
  AppFile* file_;
  Desk* desk_;
  std::recursive_mutex mutex_;
  std::optional<programs::Companion> server_;
};

}  // namespace mwif::app
