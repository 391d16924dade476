#pragma once

// Charters as they are stored. Most of a charter is its catalog and its ruleset, and the games that
// have the same one share a row of `rules`.

#include <array>
#include <map>
#include <mutex>

#include "common/journal/charter.h"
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

/// Reads charters, and parses a ruleset or a catalog only for the first game that has it. Safe to
/// use from several threads.
class Reader {
 public:
  [[nodiscard]] std::optional<Signed<Charter>> read(const Database& database,
                                                    const std::string& game);

 private:
  /// Nothing unless both of the charter's parts are known.
  [[nodiscard]] std::optional<Signed<Charter>> with_known_parts(const std::string& catalog,
                                                                const std::string& ruleset,
                                                                ByteView rest);

  std::mutex mutex_;
  std::map<std::string, JsonText> catalogs_;  ///< Both are by their ids.
  std::map<std::string, Shared<Ruleset>> rulesets_;
};

}  // namespace mwif::server::charters
