#pragma once

// How far the dice server has answered this player's requests.

#include "common/journal/wire.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif {

/// The name of the folder's secret that holds the request which awaits its receipt.
inline constexpr std::string_view pending_secret = "pending";
/// The same for the last request that showed the server a dice value, and was then given up.
inline constexpr std::string_view refused_dice = "refused dice";
/// The name of the folder's number that `synced` reads.
inline constexpr std::string_view synced_name = "synced";

/// The server has sent every event up to this one. Email can carry the journal further.
[[nodiscard]] Serial synced(const Folder& folder);

/// The request that is stored and has no receipt yet.
[[nodiscard]] std::optional<wire::Submission> pending_request(const Folder& folder);

/// The roll or draw with which this player's next dice value was sent, if there is such a request.
[[nodiscard]] std::optional<Request> unanswered_dice(const Folder& folder);

/// True if the folder holds all that the server keeps for this player's own events.
[[nodiscard]] bool has_own_records(const Folder& folder);

}  // namespace mwif
