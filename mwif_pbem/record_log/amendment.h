#pragma once

// A corrective packet. It holds entries for either side and attachments, and no throws.

#include "mwif_pbem/record_log/entry.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

/// Refuses items that no amendment can hold.
void check_amending(const Vocabulary& words, Seat author, const Items& items,
                    const FileCheck& has_file);

/// Rejects `bytes` unless they are the amendment that the event `proposed` names.
[[nodiscard]] Packet check_amendment(const Vocabulary& words, std::string_view bytes,
                                     const Event& proposed, const FileCheck& has_file);

}  // namespace mwif
