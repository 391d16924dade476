#pragma once

// The votes on a move to another dice server. They travel by email alone.

#include "mwif_pbem/folder/folder.h"

namespace mwif::motion {

/// The newest ballot that the folder has seen, whatever has become of it.
[[nodiscard]] std::optional<Ballot> latest(const Folder& folder);

/// The same, unless it is declined, withdrawn, carried out or out of date.
[[nodiscard]] std::optional<Ballot> open(const Folder& folder);

/// Whether this player's consent to the open one stands. They then make no other request.
[[nodiscard]] bool has_consented(const Folder& folder);

/// Whether this player could now carry it out.
[[nodiscard]] bool is_ready(const Folder& folder);

/// Takes in a ballot from an email, and returns whether it had anything new.
bool merge(Folder& folder, const Ballot& ballot);

/// Adds this player's vote, in place of any earlier one.
void vote(Folder& folder, Ballot ballot, bool declines);

[[nodiscard]] bool was_declined(const Folder& folder, const Motion& motion);

}  // namespace mwif::motion
