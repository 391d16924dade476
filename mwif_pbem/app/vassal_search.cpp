#include "mwif_pbem/app/vassal_search.h"

#include "common/base/error.h"
#include "common/platform/programs.h"

namespace mwif::app {
namespace {

/// VASSAL's installer writes the program's path without quotes, whatever spaces it has.
Path registered_vassal() {
  constexpr std::string_view name = "\\vassal.exe";
  const std::string command = replace_all(programs::command_that_opens(".vlog"), "\"", "");
  const std::size_t start = lower(command).find(name);
  return start == std::string::npos ? Path() : Path(command.substr(0, start + name.size()));
}

/// 3, 7 and 12 for "VASSAL-3.7.12".
std::vector<int> version_of(const Path& folder) {
  std::vector<int> numbers;
  for (const std::string& part : split(folder.filename().string(), "-.")) {
    numbers.push_back(parse_int(part).value_or(0));
  }
  return numbers;
}

/// Up to version 3.2 they stood together in a folder VASSAL.
void add_versions(const Path& place, std::map<std::vector<int>, Path>& found) {
  for (const Path& folder : list_folder(place)) {
    if (folder.filename() == "VASSAL" && place.filename() != "VASSAL") {
      add_versions(folder, found);
    }
    if (!folder.filename().string().starts_with("VASSAL")) {
      continue;
    }
    for (const char* name : {"VASSAL.exe", "VASSAL.sh"}) {
      if (is_plain_file(folder / name)) {
        found.emplace(version_of(folder), folder / name);
      }
    }
  }
}

}  // namespace

Path find_vassal() {
  if (Path registered = registered_vassal(); is_plain_file(registered)) {
    return registered;
  }
  std::map<std::vector<int>, Path> found;
  for (const Path& place : programs::usual_folders()) {
    try {
      add_versions(place, found);
    } catch (const Error&) {
      continue;  // The user may not read it.
    }
  }
  return found.empty() ? Path() : found.rbegin()->second;
}

}  // namespace mwif::app
