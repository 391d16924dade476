#pragma once

#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

/// Where a server keeps its key and its games.
struct Place {
  Path data;
  std::string database_url;  ///< PostgreSQL's. Without it the games are in the data folder too.

  [[nodiscard]] Location location() const;
  /// Keeps out any daemon that serves from SQLite in this folder.
  [[nodiscard]] std::unique_ptr<FileLock> lock() const;
};

/// A server's store with its key.
struct OpenServer {
  enum class IfNew : std::uint8_t { refuse, make };

  OpenServer(const Place& place, IfNew if_new);

  Store store;
  Secrets secrets;
};

}  // namespace mwif::server
