#pragma once

#include "common/crypto/signature.h"
#include "common/platform/files.h"

namespace mwif::server {

struct Secrets {
  SigningKey signing;
  Digest dice;  ///< Every dice value of every game is derived from it.
};

/// Reads DATA/server.key. Makes one for a new folder, but never beside an existing database,
/// whose games pin the old key.
[[nodiscard]] Secrets load_secrets(const Path& data);

[[nodiscard]] Path database_path(const Path& data);

}  // namespace mwif::server
