#pragma once

// Tests all that a player needs, and changes nothing.

#include "mwif_pbem/settings/home.h"

namespace mwif {

enum class Health : std::uint8_t { ok, off, failed };
constexpr std::array<std::string_view, 3> names(Health /*tag*/) { return {"ok", "off", "failed"}; }

struct Diagnosis {
  std::string part;  ///< identity, settings, game, server, smtp or mailbox
  Health health{};
  std::string finding;
  std::string remedy;
  std::optional<Error> error;  ///< Where it has failed.
  /// `finding` and `remedy`, with their actions as data.
  Prose message{};
  Prose advice{};
};

/// `folder` need not hold a game. The dice servers are then those that player.ini names.
[[nodiscard]] std::vector<Diagnosis> diagnose(const Home& home, const Path& folder);

}  // namespace mwif
