#include "common/journal/event.h"

namespace mwif {

MWIF_CODEC(template, Purpose);
MWIF_CODEC(template, Decision);
MWIF_CODEC(template, Request);
MWIF_CODEC(template, Receipt);
MWIF_CODEC(template, Event);

Mark Event::mark() const { return {serial(), hash_of(receipt.document)}; }

}  // namespace mwif
