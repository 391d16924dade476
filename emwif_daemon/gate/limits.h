#pragma once

// The limits that an operator can set. Those that are part of the protocol are in
// common/base/limits.h.

#include "emwif_daemon/store/store.h"

namespace mwif::server {

struct Limits {
  int requests_per_minute = 600;       ///< From one address.
  int events_per_minute = 300;         ///< In one game.
  int new_games_per_day = 20;          ///< From one address.
  int upload_megabytes_per_day = 512;  ///< Of emails to carry, from one address.
  int games = 20'000;                  ///< That are under way.
  int events = 1'000'000;              ///< In one game.
  int game_megabytes = 1024;
  int store_megabytes = 0;  ///< Past it no game is new here. 0 is no limit.
  int abandoned_days = 365;
  bool limit_loopback = false;

  /// A game of this status with no event since then is abandoned, until it has one.
  [[nodiscard]] Time abandoned_before(Status status, Time now) const;
  /// Neither finished nor abandoned.
  [[nodiscard]] bool is_under_way(const GameRow& game, Time now) const;
  [[nodiscard]] std::int64_t count_under_way(const Store& store, Time now) const;
};

}  // namespace mwif::server
