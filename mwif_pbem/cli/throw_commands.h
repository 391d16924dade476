#pragma once

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/play/turn/draft_files.h"

namespace mwif::cli {

[[nodiscard]] inline Packing packing_in(const Options& options) {
  return options.as_is ? Packing::never : Packing::where_needed;
}

/// The purpose that the options give, with --options or --from as its list.
[[nodiscard]] Purpose purpose_in(const Options& options);

/// The items of --from or --from-file.
[[nodiscard]] Strings list_in(const Options& options);

/// The JSON fields of an answer from standing orders.
void set_answer(const Strings& items, Output& out);

/// `roll`, `draw` and `ask`.
void throw_once(Session& session, const Options& options, Output& out);
void run_combat(Session& session, const Options& options, Output& out);

}  // namespace mwif::cli
