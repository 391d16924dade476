#pragma once

// Outlook's winmail.dat ([MS-OXTNEF]). When it sends as "Rich Text", all of an email's attachments
// are inside this one file.

#include <functional>

#include "common/base/bytes.h"

namespace mwif::mail {

inline constexpr ByteView tnef_signature = "\x78\x9F\x3E\x22";

/// Visits each attachment. One that is an email is another such file. Returns false if `file` is
/// cut short.
[[nodiscard]] bool visit_tnef(ByteView file,
                              const std::function<void(ByteView name, ByteView content)>& visit);

}  // namespace mwif::mail
