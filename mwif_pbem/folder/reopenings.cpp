#include "mwif_pbem/folder/reopenings.h"

namespace mwif::reopenings {
namespace {

constexpr std::string_view kept_name = "reopenings";
constexpr std::size_t most_kept = 12;

}  // namespace

void note(Folder& folder) {
  const auto& last = folder.state().reopening;
  if (!last || last->seat != folder.seat() || last->serial != folder.state().serial()) {
    return;
  }
  std::vector<Reopening> kept = own(folder);
  kept.push_back(*last);
  if (kept.size() > most_kept) {
    kept.erase(kept.begin());
  }
  folder.set_text(kept_name, encode(kept));
}

std::vector<Reopening> own(const Folder& folder) {
  const std::string kept = folder.text(kept_name);
  return kept.empty() ? std::vector<Reopening>() : decode<std::vector<Reopening>>(kept);
}

}  // namespace mwif::reopenings
