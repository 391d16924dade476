#include "emwif_daemon/store/secrets.h"

#include "common/base/codec.h"
#include "common/base/limits.h"
#include "common/crypto/primitives.h"

namespace mwif::server {
namespace {

struct KeyFile {
  Format format;
  Digest signing;
  Digest dice;

  MWIF_FIELDS(format, signing, dice)
};

}  // namespace

Path database_path(const Path& data) { return data / "emwif.db"; }

Secrets load_secrets(const Path& data) {
  const Path path = data / "server.key";
  const bool has_games = path_exists(database_path(data));
  if (!path_exists(path)) {
    if (has_games) {
      refuse("no-key", path.string() + " is missing, and the games in this folder need it",
             "Put it back from a backup.");
    }
    make_folder(data, Access::owner_only);
    // If another process got there first, its key is the one that is read below.
    static_cast<void>(create_file(
        path, encode(KeyFile{{}, random_secret(), random_secret()}) + "\n", Access::owner_only));
  }
  const Bytes bytes = read_file(path, limits::mib);
  const auto file = within(path.string(), [&] { return decode<KeyFile>(trim(bytes)); });
  return {SigningKey(file.signing), file.dice};
}

}  // namespace mwif::server
