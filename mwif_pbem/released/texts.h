#pragma once

// Messages as plain text, from before their facts and actions were data.

#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/session/missing_mail.h"
#include "mwif_pbem/play/turn/purposes.h"

namespace mwif {

[[nodiscard]] inline Strings warnings_on(const Folder& folder, const Throw& thrown) {
  return texts_of(notices_on(folder, thrown));
}

[[nodiscard]] inline Strings doubts_before_done(const Folder& folder) {
  return texts_of(reasons_to_ask(folder, status_of(folder)));
}

[[nodiscard]] inline std::string how_to_get_missing(const Folder& folder) {
  return advice_on_missing(folder).text();
}

inline constexpr const char* supply_again =
    "Supply that very file again with `mwif-pbem attach FILE`, or `receive` an email of yours that "
    "carries it.";

namespace draft {

inline constexpr const char* lost_for_good =
    "Moves that you made final in this phase are lost, here and on the dice server. Use a newer "
    "copy of the folder, or `mwif-pbem propose rewind`.";

}  // namespace draft

}  // namespace mwif
