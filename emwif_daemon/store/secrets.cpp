#include "emwif_daemon/store/secrets.h"

#include "common/base/address.h"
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

Secrets Secrets::parse(std::string_view text) {
  const auto file = decode<KeyFile>(trim(text));
  return {SigningKey(file.signing), file.dice};
}

std::string Secrets::address_tag(const std::string& address) const {
  return spelling_tag(mailbox_of(address));
}

std::string Secrets::spelling_tag(const std::string& address) const {
  return hmac_sha256(dice.bytes(), "mwif-pbem/1 address " + lower(address)).text().substr(0, 32);
}

std::string Secrets::client_tag(ByteView network) const {
  return "client-" + hmac_sha256(dice.bytes(), "mwif-pbem/1 client " + to_hex(network)).brief();
}

Path key_path(const Path& data) { return data / "server.key"; }

Path database_path(const Path& data) { return data / "emwif.db"; }

Secrets load_secrets(const Path& data, Store& store) {
  const Path path = key_path(data);
  const std::string name = store.database().location().name();
  if (!path_exists(path)) {
    if (store.key()) {
      refuse("no-key", path.string() + " is missing, and the games in " + name + " need it",
             "`emwif restore FILE` takes it from a backup, and leaves the games as they are. Or "
             "copy it from another daemon of this database.");
    }
    // If another process got there first, its key is the one that is read below.
    static_cast<void>(create_file(
        path, encode(KeyFile{{}, random_secret(), random_secret()}) + "\n", Access::owner_only));
  }
  const Bytes bytes = read_file(path, limits::mib);
  Secrets secrets = within(path.string(), [&] { return Secrets::parse(bytes); });
  if (!store.adopt(secrets.signing.public_key())) {
    refuse("wrong-key", name + " was made with another server key than " + path.string(),
           "Put back the server.key that belongs to it.");
  }
  return secrets;
}

}  // namespace mwif::server
