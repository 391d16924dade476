// Brings a game's emails from the dice server, which is trusted in nothing.
#pragma once

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/post/in/mail_sorter.h"

namespace mwif {

/// The code of the error about an email that the server has signed for, and does not list.
inline constexpr const char* unlisted_parcel = "unlisted";

/// Hands `sorter` each that has not been here, or with `rescan` all, and signs for them. One that
/// the server keeps back or has changed goes to `news`, and is asked for again the next time.
void collect_from_server(Folder& folder, bool rescan, Sorter& sorter, News& news);

}  // namespace mwif
