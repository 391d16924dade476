#include "mwif_pbem/app/saves.h"

#include "common/platform/programs.h"
#include "mwif_pbem/api/client.h"
#include "mwif_pbem/app/vassal_search.h"

namespace mwif::app {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds quiet_time(1000);
constexpr std::size_t most_saves_offered = 5;

bool has_vassal_name(const Path& file) {
  return contains(Strings{".vlog", ".vsav"}, lower(file.extension().string()));
}

std::int64_t in_milliseconds(std::chrono::system_clock::time_point time) {
  return std::chrono::duration_cast<milliseconds>(time.time_since_epoch()).count();
}

}  // namespace

NewSaves SaveWatch::look(const KnownGame& game, const AppState& state) {
  const Preferences& preferences = state.preferences;
  const Path own = Path(game.folder) / "my-saves";
  make_folder(own);
  std::vector<Path> files = list_folder(own);
  if (!preferences.saves.empty()) {
    std::ranges::copy_if(list_folder(preferences.saves), std::back_inserter(files),
                         has_vassal_name);
  }
  NewSaves found{preferences.saves.empty() ? own : Path(preferences.saves), {}};
  for (const Path& file : files) {
    const auto changed = in_milliseconds(time_of_change(file));
    if (changed > game.saves_after && size_of_file(file) > 0 &&
        !file.filename().string().starts_with('.') &&
        changed < in_milliseconds(std::chrono::system_clock::now() - quiet_time)) {
      found.files.push_back({file, changed});
    }
  }
  std::erase_if(found.files,
                [&](const NewSave& save) { return contains(state.used_saves, save.mark()); });
  std::ranges::sort(found.files, std::greater(), &NewSave::changed);
  found.files.resize(std::min(found.files.size(), most_saves_offered));
  std::erase_if(found.files, [&](const NewSave& save) { return !is_whole(save); });
  std::ranges::reverse(found.files);
  return found;
}

bool SaveWatch::is_whole(const NewSave& save) {
  const std::scoped_lock lock(mutex_);
  auto& [changed, whole] = judged_[save.file];
  if (changed != save.changed) {
    changed = save.changed;
    whole = !has_vassal_name(save.file) || Client().view({save.file}).result.has_value();
  }
  return whole;
}

void open_in_vassal(const Preferences& preferences, const Path& file) {
  const Path vassal = preferences.vassal.empty() ? find_vassal() : Path(preferences.vassal);
  if (vassal.empty()) {
    refuse("no-vassal", "the app does not know where VASSAL is", "Choose its program in Settings.");
  }
  if (!has_vassal_name(file)) {
    refuse("not-vassal", file.filename().string() + " is not a VASSAL log or save");
  }
  Client().view({file}).value();
  programs::launch({vassal.string(), "-l", std::filesystem::absolute(file).string()});
}

void show_folder_of(const Path& path) {
  const Path whole = std::filesystem::absolute(path);
  const Path folder = is_folder(whole) ? whole : whole.parent_path();
  if (!programs::has_desktop() || !is_folder(folder)) {
    refuse("no-desktop", "the app cannot open a window for " + folder.string());
  }
  programs::show_on_desktop(folder.string());
}

}  // namespace mwif::app
