#pragma once

// The emails that the journal names and that have not come, in words.

#include "mwif_pbem/folder/stored_log.h"

namespace mwif {

/// "Anna's email for Sep/Oct 1939, S1 Set-up", for each player whose packets are missing.
[[nodiscard]] Strings missing_emails(const Folder& folder, const record::Reach& reach);

/// The first few of `emails`, and then "900 later emails".
[[nodiscard]] Strings few_of(Strings emails);

/// What to do about an email that has not come.
[[nodiscard]] Prose advice_on_missing(const Folder& folder);

}  // namespace mwif
