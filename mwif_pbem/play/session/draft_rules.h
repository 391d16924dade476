#pragma once

// What holds for every addition to the draft, be it an entry, a file or a note of the tool's.

#include "mwif_pbem/folder/draft.h"

namespace mwif {

/// Refuses while the draft must not change, as under a request that has lodged it.
void check_settled(const Folder& folder);

/// The attachments that the next email would carry before the loose part of the draft.
[[nodiscard]] Items final_files(const Folder& folder);

/// Who can open a secret that is added to the draft now.
[[nodiscard]] std::vector<age::Recipient> secret_readers(const Folder& folder, Audience audience);

/// The loose part of the draft with `more` after it. Refuses items that could not be sent.
[[nodiscard]] draft::Loose extended_draft(const Folder& folder, const Items& more);

}  // namespace mwif
