#pragma once

#include "mwif_pbem/record_log/file_note.h"
#include "mwif_pbem/vassal/save_file.h"

namespace mwif::vassal {

/// From the members `moduledata` and `savedata`. What they lack, or give in bad XML, is left empty.
[[nodiscard]] ModuleInfo module_of(const Envelope& envelope);

}  // namespace mwif::vassal
