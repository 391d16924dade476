#pragma once

// Charters as they are stored. Most of a charter is its catalog and its ruleset, and the games that
// have the same one share a row of `rules`.

#include <array>

#include "emwif_daemon/store/database.h"

namespace mwif::server::charters {

struct SharedPart {
  std::string id;  ///< The hash of its text.
  Bytes compressed;
};

/// A charter's text, ready to be stored.
struct Split {
  std::array<SharedPart, 2> parts;
  Bytes rest;
};

/// Any text comes back as it was, also one that is no charter.
[[nodiscard]] Split split_up(std::string text);

void add(SqlConnection& connection, const std::string& game, const Split& charter);
[[nodiscard]] std::optional<std::string> text_of(SqlConnection& connection,
                                                 const std::string& game);
/// Also removes the parts that no other game has.
void remove(SqlConnection& connection, const std::string& game);

}  // namespace mwif::server::charters
