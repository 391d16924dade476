#pragma once

// Fetches every game in the background: soon after anything has happened, and then ever more
// rarely.

#include <thread>

#include "mwif_pbem/app/practice.h"

namespace mwif::app {

/// Safe to use from several threads. What it is given must outlive it.
class Postman {
 public:
  Postman(AppFile& file, Desk& desk, Practice& practice);
  Postman(const Postman&) = delete;
  Postman(Postman&&) = delete;
  Postman& operator=(const Postman&) = delete;
  Postman& operator=(Postman&&) = delete;
  ~Postman();

  /// Runs a player's own call on the game in `folder`, which no fetch may keep waiting.
  void make_way(const std::string& folder, const std::function<void()>& work);
  /// Fetches that game next.
  void hurry(const std::string& folder);

 private:
  using Clock = std::chrono::steady_clock;

  struct Round {
    Clock::time_point due{};
    std::chrono::seconds pause{};
    int calls = 0;  ///< The player's own, now running.
  };

  void run();
  /// Returns whether it has met trouble that may pass.
  bool fetch(const KnownGame& game, const std::stop_token& cancel);
  void keep_alerts(const KnownGame& game, const api::Outcome& outcome);

  AppFile* file_;
  Desk* desk_;
  Practice* practice_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Round> rounds_;  ///< By folder.
  std::string fetching_;
  std::stop_source stop_fetch_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace mwif::app
