#pragma once

#include "mwif_pbem/record_log/packet.h"

namespace mwif::api {

/// An entry in the published form, or what else the item is.
[[nodiscard]] std::string item_text(const Item& item);

}  // namespace mwif::api
