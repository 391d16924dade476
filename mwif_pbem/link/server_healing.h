#pragma once

// Gives a game to a dice server that has lost part of it, or is new to it. The server keeps each
// batch, so a second try at the events goes on where the first stopped.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/link/http_client.h"

namespace mwif::handback {

/// Sends the events up to `last` that it lacks. Rejects a server that has
/// another history, or does not take them.
void events(const Folder& folder, HttpClient& http, Serial last,
            const Progress& progress = unwatched);

/// Sends this player's lodged entries and openings, of the events from `first` on.
void deposits(const Folder& folder, HttpClient& http, Serial first, const Progress& progress);

}  // namespace mwif::handback
