#pragma once

// Takes what a dice server has sent into the folder.

#include "common/journal/wire.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/news.h"

namespace mwif {

/// The name of the folder's secret that holds the request which awaits its receipt.
inline constexpr std::string_view pending_secret = "pending";

/// The server has sent every event up to this one. Email can carry the journal further.
[[nodiscard]] Serial synced(const Folder& folder);

/// Checks the event and what comes with it, and stores all or nothing.
void absorb(Folder& folder, const wire::Record& record, News& news);

/// The first record that came without all its secrets, if they may be there now that the server has
/// so few `debtors`. Otherwise 0.
[[nodiscard]] Serial first_gap(const Folder& folder, int debtors);

/// Takes what a record has that it lacked the first time.
void absorb_again(const Folder& folder, const wire::Record& record);
void note_gaps_read(const Folder& folder, int debtors);

}  // namespace mwif
