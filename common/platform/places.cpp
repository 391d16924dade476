#include "common/platform/places.h"

#include "common/base/text.h"
#include "common/platform/system.h"

namespace mwif {
namespace {

bool is_device(std::string_view name) {
  const std::string stem = lower(trim(name.substr(0, name.find('.'))));
  const bool is_port = stem.starts_with("com") || stem.starts_with("lpt");
  return contains(Strings{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem) ||
         (is_port && ((stem.size() == 4 && is_digits(stem.substr(3))) ||
                      contains(Strings{"¹", "²", "³"}, stem.substr(3))));
}

std::optional<std::string> service_rooted_at(const Path& folder) {
  const std::string name = lower(folder.filename().string());
  // A work account adds its name, as in "OneDrive - Acme" and "Dropbox (Acme)".
  for (const char* service : {"OneDrive", "Dropbox", "Google Drive", "Nextcloud"}) {
    if (name == lower(service) || name.starts_with(lower(service) + " - ") ||
        name.starts_with(lower(service) + " (")) {
      return service;
    }
  }
  if (name == "iclouddrive") {
    return "iCloud";
  }
  if (path_exists(folder / ".dropbox.cache")) {
    return "Dropbox";
  }
  for (const char* variable : {"OneDrive", "OneDriveConsumer", "OneDriveCommercial"}) {
    if (lower(variable_named(variable)) == lower(folder.string())) {
      return "OneDrive";
    }
  }
  return std::nullopt;
}

}  // namespace

std::string portable_name(std::string name) {
  if (name.ends_with('.') || name.ends_with(' ')) {
    name += '_';
  }
  return is_device(name) ? "_" + name : name;
}

std::optional<std::string> service_that_syncs(const Path& folder) {
  std::error_code unknown;
  const Path whole = std::filesystem::absolute(folder, unknown).lexically_normal();
  const Path real = std::filesystem::weakly_canonical(whole, unknown);
  for (Path place = unknown ? whole : real; place.has_relative_path();
       place = place.parent_path()) {
    if (auto service = service_rooted_at(place)) {
      return service;
    }
  }
  return std::nullopt;
}

}  // namespace mwif
