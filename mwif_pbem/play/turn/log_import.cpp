#include "mwif_pbem/play/turn/log_import.h"

#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/record_log/alignment.h"

namespace mwif {
namespace {

constexpr std::string_view imports_name = "imports";
constexpr std::size_t most_remembered = 20;
constexpr std::size_t most_alike_by_chance = 2;

/// Enough of a file that was added to know it again once it has grown, under any name.
struct Import {
  std::string first;  ///< Its first entry and its last, each with its number or ordinal.
  std::string last;
  Digest phase;            ///< When it was last added.
  std::int64_t since = 0;  ///< The log had that many places before any of it.

  MWIF_FIELDS(first, last, phase, since)
};

struct Imports {
  Format format;
  std::vector<Import> files;  ///< The newest first.

  MWIF_FIELDS(format, files)
};

std::string landmark(const WrittenEntries& entries, std::size_t index) {
  const TypedEntry& typed = entries[index].typed;
  return (typed.number.empty() ? std::to_string(index + 1) : key_of(typed.number)) + " " +
         comparable(typed.entry);
}

std::optional<std::size_t> find_landmark(const WrittenEntries& entries, const std::string& wanted) {
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (landmark(entries, index) == wanted) {
      return index;
    }
  }
  return std::nullopt;
}

/// A file that only starts like an earlier one is that file if it is numbered, or if it is being
/// corrected within a phase. In a later phase a unit may well make the same first move again.
bool is_same_file(const Import& earlier, const WrittenEntries& entries, const Digest& phase) {
  const bool has_numbers = !entries.front().typed.number.empty();
  if (earlier.first == landmark(entries, 0) && (has_numbers || earlier.phase == phase)) {
    return true;
  }
  return (has_numbers || earlier.first == landmark(entries, 0)) &&
         find_landmark(entries, earlier.last).has_value();
}

Alignment aligned(const Folder& folder, const WrittenEntries& entries, std::int64_t since) {
  Alignment alignment(folder.words(), folder.seat(), entries);
  record::each_chapter(folder, since, [&](const record::Chapter& chapter) {
    alignment.follow(chapter.items, chapter.logged.seat);
    return true;
  });
  alignment.follow(draft::whole(folder).items, folder.seat());
  return alignment;
}

/// How much of a file that was added before the log still holds. What follows a changed line
/// would be added twice.
std::size_t held_of_known(const Folder& folder, const WrittenEntries& entries,
                          const Import& earlier) {
  const Alignment alignment = aligned(folder, entries, earlier.since);
  if (const auto last = find_landmark(entries, earlier.last);
      last > alignment.held() && alignment.has_passed_over(entries[*last].typed.entry)) {
    refuse("changed-file",
           entries[alignment.held()].place +
               ": this is not what was added from this file before, and later lines of it are in "
               "the log",
           prose("{} back to that line and add the file again, or put the line back as it was.",
                 Act::undo));
  }
  return alignment.held();
}

/// Of a file that was never added, one or two entries can be in the log by chance.
std::size_t held_of_new(const Folder& folder, const WrittenEntries& entries, bool whole_log) {
  const std::size_t held = aligned(folder, entries, 0).held();
  return whole_log || held > most_alike_by_chance ? held : 0;
}

}  // namespace

Imported import_log(Session& session, const ImportWish& wish) {
  Folder& folder = session.folder();
  check_can_draft(session);
  WrittenEntries entries = read_entries_file(session, wish.file);
  const std::size_t derived =
      std::erase_if(entries, [](const WrittenEntry& written) { return written.typed.derived; });
  if (entries.empty()) {
    return {{}, derived, {}};
  }
  const std::string stored = folder.secret(imports_name);
  Imports imports = stored.empty() ? Imports() : decode<Imports>(stored);
  const Digest& phase = folder.state().phase.id;
  const auto earlier = std::ranges::find_if(
      imports.files, [&](const Import& each) { return is_same_file(each, entries, phase); });
  const bool known = earlier != imports.files.end();
  const std::int64_t since = known ? earlier->since : 0;
  std::size_t held = 0;
  // A folder that was made anew remembers no file.
  const bool first = imports.files.empty() && !entries.front().typed.number.empty();
  if (!wish.all && (known || derived > 0 || first)) {
    held = known ? held_of_known(folder, entries, *earlier)
                 : held_of_new(folder, entries, derived > 0);
  }

  if (known) {
    imports.files.erase(earlier);
  }
  imports.files.resize(std::min(imports.files.size(), most_remembered - 1));
  imports.files.insert(imports.files.begin(),
                       {landmark(entries, 0), landmark(entries, entries.size() - 1), phase,
                        held == 0 ? record::turned(folder) : since});
  Imported imported{{}, held + derived, held == 0 ? "" : entries[held - 1].place};
  entries.erase(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(held));
  folder.atomically([&] {
    imported.added = entries.empty() ? Items() : add_entries(session, entries, wish.together);
    folder.set_secret(imports_name, encode(imports));
  });
  return imported;
}

}  // namespace mwif
