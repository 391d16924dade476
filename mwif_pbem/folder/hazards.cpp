#include "mwif_pbem/folder/hazards.h"

#include "common/platform/places.h"

namespace mwif {

Notices hazards_to(const Path& folder) {
  const std::optional<std::string> service = service_that_syncs(folder);
  if (!service) {
    return {};
  }
  return {{"synced-folder",
           prose("Warning: this game's folder is in {}, which can damage it by copying its files "
                 "while they change, or put an old copy back. Move the folder to a place that is "
                 "not synced.",
                 *service)}};
}

}  // namespace mwif
