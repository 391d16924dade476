#pragma once

// An identity under a passphrase. Stock `age -d` opens it too, and gives a usable identity.txt.

#include "mwif_pbem/settings/home.h"

namespace mwif {

inline constexpr std::size_t shortest_passphrase = 10;

/// It holds the player's name and address too, and no mail password. It replaces no file but an
/// earlier backup of the same identity that the same passphrase opens.
void back_up_identity(const Home& home, const Path& file, const std::string& passphrase);

struct IdentityBackup {
  Identity identity;
  std::string name;
  std::string email;

  [[nodiscard]] static IdentityBackup open(const Path& file, const std::string& passphrase);
};

}  // namespace mwif
