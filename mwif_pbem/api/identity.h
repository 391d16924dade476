#pragma once

// A player's identity and settings.

#include "mwif_pbem/play/start/doctor.h"
#include "mwif_pbem/settings/providers.h"

namespace mwif::api {

struct InitRequest {
  std::string name{};
  std::string email{};
};

/// It is one or the other.
struct Passphrase {
  std::optional<std::string> typed{};
  Path file{};  ///< Its first line.
};

struct RestoreRequest {
  Path file{};
  Passphrase passphrase{};
  std::string name{};  ///< In place of the backup's, like `email`.
  std::string email{};
};

struct Keys {
  std::string signing;
  std::string encryption;
  std::string fingerprint;
};

struct Installed {
  Keys keys;
  Path identity;
  Path settings;
  bool can_send = false;
  std::optional<Provider> provider;  ///< Where the address's mail servers are known.
};

struct BackupRequest {
  Path file{};
  Passphrase passphrase{};
};

struct Backup {
  Path file;
};

struct Checkup {
  std::vector<Diagnosis> checks;
};

}  // namespace mwif::api
