#pragma once

#include "common/journal/apply.h"
#include "mwif_pbem/audit/case_file.h"

namespace mwif {

/// The audit's second pass. It checks each packet of `log` against its events, and plays it on the
/// board. `log` is what no rewind has taken back.
void check_moves(CaseFile& file, const Situation& now, const std::vector<Logged>& log,
                 const Progress& progress);

}  // namespace mwif
