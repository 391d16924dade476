#pragma once

// Backups and archives: SQLite files with the server's tables, whichever store they came from.

#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

enum class StoreFile : std::uint8_t { backup, archive };

/// Nothing for any other file.
[[nodiscard]] std::optional<StoreFile> kind_of_file(const Path& file);

/// A whole file under a hidden name in `folder`. It is removed unless it is moved away.
class StagedStoreFile {
 public:
  StagedStoreFile(const Path& folder, StoreFile kind, const std::function<void(Store&)>& fill);

  [[nodiscard]] Path path() const { return scratch_.path() / "backup"; }

 private:
  ScratchFolder scratch_;
};

/// A private copy of such a file, brought up to this release's schema.
class OpenStoreFile {
 public:
  explicit OpenStoreFile(const Path& file);

  [[nodiscard]] const Store& store() const { return *store_; }
  /// The text of server.key. An archive has none.
  [[nodiscard]] const std::optional<std::string>& key_file() const { return key_file_; }

 private:
  ScratchFolder scratch_;
  std::optional<Store> store_;
  std::optional<std::string> key_file_;
};

}  // namespace mwif::server
