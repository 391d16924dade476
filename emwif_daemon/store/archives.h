#pragma once

// The games that have been moved out to files. The store keeps a row for each, so that it can tell
// their players, and takes no part of such a game from them.

#include "common/base/time.h"
#include "common/journal/document.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server::archives {

/// Each refuses with the code "archived" while the game is away.
void check_not_away(SqlConnection& connection, const GameId& game);
void check_not_away(const Database& database, const GameId& game);
void check_page_not_away(const Database& database, const std::string& page);

[[nodiscard]] std::int64_t count_away(const Database& database);

/// The finished games that owe no mail, and since `quiet_since` have had no event or carried email,
/// and have not been put back.
[[nodiscard]] std::vector<GameId> ripe(const Database& database, Time quiet_since);

/// It differs once a game has had an event, a deposit or a carried email.
struct Extent {
  std::int64_t events = 0;
  std::int64_t bytes = 0;
  std::int64_t parcels = 0;

  bool operator==(const Extent&) const = default;
};
[[nodiscard]] Extent extent_of(SqlConnection& connection, const GameId& game);

/// Erases the game, unless it has grown past what was `copied`. Returns whether it did.
[[nodiscard]] bool take_out(const Database& database, const GameId& game, const Extent& copied);

/// Refuses a game that is here, and a `copy` that is older than the one taken out.
void put_back(const Database& database, const Database& copy, const GameId& game, Time now);

}  // namespace mwif::server::archives
