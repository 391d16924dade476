#pragma once

// The server's tables. docs/storage.md says what they hold.

#include "emwif_daemon/store/database.h"

namespace mwif::server {

struct SchemaStep {
  std::string script;
  void (*then)(SqlConnection&) = nullptr;  ///< What SQL alone cannot do.
};
using SchemaSteps = std::vector<SchemaStep>;

/// Step N takes a database from version N - 1 to version N. A released step is never changed.
[[nodiscard]] const SchemaSteps& schema_steps();

/// Runs the steps that the database lacks, all or none. Refuses one that has had more.
void migrate(const Database& database, const SchemaSteps& steps = schema_steps());

/// Refuses a database that holds games.
void check_empty(const Database& database);

/// Fills the empty `to` with all that `from` holds at one moment. Both have the newest schema.
void copy_tables(const Database& from, const Database& to);

/// Both take all that is stored of one game. `to` must not have it.
void copy_game(SqlConnection& from, SqlConnection& to, const std::string& game);
void erase_game(SqlConnection& connection, const std::string& game);

}  // namespace mwif::server
