#pragma once

// The step of the schema that SQL alone cannot make.

#include "emwif_daemon/store/database.h"

namespace mwif::server {

/// Moves the rows of `text_charters` and `text_events` into the tables that hold them compressed.
/// A document that is damaged, or of a later format, is moved as it is.
void compress_journals(SqlConnection& connection);

}  // namespace mwif::server
