#pragma once

// The log's lines as results, and the short account of what is new in it.

#include "mwif_pbem/api/reply.h"

namespace mwif::api {

[[nodiscard]] Line line_in(const Folder& folder, const Section& section, const ProcessedLine& line);

/// Adds the sections to the report's chapters, with every flag and announcement.
void tell_chapters(const Folder& folder, const std::vector<Section>& sections, Report& report);

}  // namespace mwif::api
