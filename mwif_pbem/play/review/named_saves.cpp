#include "mwif_pbem/play/review/named_saves.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/play/review/log_queries.h"

namespace mwif::saves {
namespace {

constexpr std::string_view saves_name = "saves";
constexpr std::size_t most_saves = 5000;

struct Saves {
  Format format;
  std::vector<Save> saves;

  MWIF_FIELDS(format, saves)
};

bool is_called(const Save& save, const std::string& name) {
  return lower_letters(save.name) == lower_letters(squeeze(name));
}

void store(Folder& folder, const std::vector<Save>& saves) {
  folder.atomically([&] {
    folder.set_secret(saves_name, encode(Saves{{}, saves}));
    history::forget_cut(folder);
  });
}

std::vector<Save> all_but(const Folder& folder, const std::string& name) {
  std::vector<Save> saves = all(folder);
  std::erase_if(saves, [&](const Save& save) { return is_called(save, name); });
  return saves;
}

}  // namespace

std::vector<Save> all(const Folder& folder) {
  const std::string stored = folder.secret(saves_name);
  std::vector<Save> saves = stored.empty() ? std::vector<Save>() : decode<Saves>(stored).saves;
  // The numbers of entries that were rewound are given out again.
  if (const auto cut = history::cut(folder)) {
    std::erase_if(saves, [&](const Save& save) { return save.entry > *cut; });
  }
  return saves;
}

Save named(const Folder& folder, const std::string& name) {
  Strings names;
  for (const Save& save : all(folder)) {
    if (is_called(save, name)) {
      return save;
    }
    names.push_back(save.name);
  }
  refuse("no-save", "there is no save " + in_quotes(name) + "." + did_you_mean(name, names),
         prose("{} lists them.", Act::saves));
}

Save put(Folder& folder, const std::string& name, std::optional<std::int64_t> entry) {
  check_label("a save's name", squeeze(name), limits::label_bytes);
  const std::int64_t last = history::shared(folder).length().entries;
  if (entry > last) {
    refuse("no-entry", fmt::format("the shared log ends at E{}", last),
           "A draft's numbers are provisional, so a save cannot point into it.");
  }
  std::vector<Save> saves = all_but(folder, name);
  if (saves.size() >= most_saves) {
    refuse("too-large", fmt::format("a game has at most {} named saves", most_saves));
  }
  saves.push_back(
      {squeeze(name), folder.terms().id(), entry ? board_at(folder, *entry).entry : last, now()});
  store(folder, saves);
  return saves.back();
}

Save remove(Folder& folder, const std::string& name) {
  Save save = named(folder, name);
  store(folder, all_but(folder, name));
  return save;
}

}  // namespace mwif::saves
