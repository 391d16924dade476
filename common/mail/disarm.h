#pragma once

#include "common/base/bytes.h"

namespace mwif::mail {

/// Takes out of a stranger's message what would cost GMime its stack, or much time or memory. No
/// message that a mail program wrote comes near these bounds. Returns the bytes of its headers.
std::size_t disarm(Bytes& message);

}  // namespace mwif::mail
