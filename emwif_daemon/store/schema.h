#pragma once

// The server's tables. docs/storage.md says what they hold.

#include "emwif_daemon/store/database.h"

namespace mwif::server {

/// Step N takes a database from version N - 1 to version N. A released step is never changed.
[[nodiscard]] const Strings& schema_steps();

/// Runs the steps that the database lacks, all or none. Refuses one that has had more.
void migrate(const Database& database, const Strings& steps = schema_steps());

/// Refuses a database that holds games.
void check_empty(const Database& database);

/// Fills the empty `to` with all that `from` holds at one moment. Both have the newest schema.
void copy_tables(const Database& from, const Database& to);

}  // namespace mwif::server
