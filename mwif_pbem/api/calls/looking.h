#pragma once

// What the calls that look back share.

#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/play/review/log_queries.h"

namespace mwif::api {

[[nodiscard]] std::optional<std::int64_t> entry_meant(const std::string& typed);
[[nodiscard]] Replayed replayed(const Folder& folder, const Stretch& stretch, bool backwards);
void tell_of_missing_mail(Call& call);

}  // namespace mwif::api
