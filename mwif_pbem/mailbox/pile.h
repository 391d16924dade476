#pragma once

// Mail that was saved to disk.

#include "mwif_pbem/mailbox/mailbox.h"

namespace mwif::mailbox {

/// Hands over each message of a file, an mbox, or a folder with all below it, as a Maildir is. The
/// path "-" is the standard input. It holds one message in memory at a time.
void read_pile(const Path& path, const Reader& reader);

}  // namespace mwif::mailbox
