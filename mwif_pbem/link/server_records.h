#pragma once

// Takes what a dice server has sent into the folder.

#include "common/journal/wire.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/folder/own_requests.h"

namespace mwif {

/// Checks the event and what comes with it, and stores all or nothing.
void absorb(Folder& folder, const wire::Record& record, News& news);

/// The first record that came without all its secrets, if they may be there now that the server has
/// so few `debtors`. Otherwise 0.
[[nodiscard]] Serial first_gap(const Folder& folder, int debtors);

/// Takes what a record has that it lacked the first time.
void absorb_again(Folder& folder, const wire::Record& record);
void note_gaps_read(Folder& folder, int debtors);

}  // namespace mwif
