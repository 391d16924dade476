#include "common/journal/event.h"

namespace mwif {

Event Event::from_bytes(std::string_view bytes) { return decode<Event>(bytes); }

std::string Event::bytes() const { return encode(*this); }

Mark Event::mark() const { return {serial(), hash_of(receipt.document)}; }

}  // namespace mwif
