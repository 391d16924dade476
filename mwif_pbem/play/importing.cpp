#include "mwif_pbem/play/importing.h"

#include "common/platform/text_file.h"
#include "mwif_pbem/play/drafting.h"
#include "mwif_pbem/record_log/csv.h"

namespace mwif {
namespace {

constexpr std::string_view imports_name = "imports";
constexpr std::size_t most_remembered = 20;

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

/// An entry as it would come back from an exported log.
std::string comparable(const Entry& entry) {
  Strings fields = {entry.code};
  std::ranges::transform(entry.fields, std::back_inserter(fields), inert);
  while (fields.back().empty()) {
    fields.pop_back();
  }
  return join_fields(fields);
}

std::string landmark(const WrittenEntries& entries, std::size_t index) {
  const TypedEntry& typed = entries[index].typed;
  return (typed.number.empty() ? std::to_string(index + 1) : key_of(typed.number)) + " " +
         comparable(typed.entry);
}

bool holds_landmark(const WrittenEntries& entries, const std::string& wanted) {
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (landmark(entries, index) == wanted) {
      return true;
    }
  }
  return false;
}

/// A file that only starts like an earlier one is that file if it is numbered, or if it is being
/// corrected within a phase. In a later phase a unit may well make the same first move again.
bool is_same_file(const Import& earlier, const WrittenEntries& entries, const Digest& phase) {
  const bool has_numbers = !entries.front().typed.number.empty();
  if (earlier.first == landmark(entries, 0) && (has_numbers || earlier.phase == phase)) {
    return true;
  }
  return (has_numbers || earlier.first == landmark(entries, 0)) &&
         holds_landmark(entries, earlier.last);
}

/// Follows a file through the log's packets, and counts how much of its start they hold.
class Alignment {
 public:
  explicit Alignment(const WrittenEntries& entries) {
    for (const WrittenEntry& written : entries) {
      texts_.push_back(comparable(written.typed.entry));
    }
  }

  [[nodiscard]] std::size_t held() const { return held_; }

  /// This player may have typed other entries between the file's. Another player's packet is in the
  /// file whole or not at all, but for its notes.
  void follow(const Items& items, bool own) {
    std::size_t next = held_;
    for (const Item& item : items) {
      if (item.event != 0 || item.file) {
        continue;
      }
      const Entry entry = Entry::split(item.entry);
      if (next < texts_.size() && texts_[next] == comparable(entry)) {
        ++next;
      } else if (!own && entry.code != "Note" && next < texts_.size()) {
        return;
      }
    }
    held_ = next;
  }

 private:
  Strings texts_;
  std::size_t held_ = 0;
};

std::size_t already_held(const Folder& folder, const WrittenEntries& entries, std::int64_t since) {
  Alignment alignment(entries);
  record::each_chapter(folder, since, [&](const record::Chapter& chapter) {
    alignment.follow(chapter.items, chapter.logged.seat == folder.seat());
    return true;
  });
  alignment.follow(draft::whole(folder).items, true);
  return alignment.held();
}

}  // namespace

Imported import_log(Session& session, const ImportWish& wish) {
  Folder& folder = session.folder();
  check_can_draft(session);
  WrittenEntries entries = read_log_file(folder.words(), read_text_file(wish.file),
                                         wish.file.string(), session.news().notices);
  const std::size_t derived =
      std::erase_if(entries, [](const WrittenEntry& written) { return written.typed.derived; });
  if (entries.empty()) {
    return {{}, derived};
  }
  const std::string stored = folder.secret(imports_name);
  Imports imports = stored.empty() ? Imports() : decode<Imports>(stored);
  const Digest& phase = folder.state().phase.id;
  const auto earlier = std::ranges::find_if(
      imports.files, [&](const Import& each) { return is_same_file(each, entries, phase); });
  const bool known = earlier != imports.files.end();
  // A folder that was made anew remembers no file.
  const bool whole_log =
      derived > 0 || (imports.files.empty() && !entries.front().typed.number.empty());
  const std::int64_t since = known ? earlier->since : 0;
  const std::size_t held =
      !wish.all && (known || whole_log) ? already_held(folder, entries, since) : 0;

  if (known) {
    imports.files.erase(earlier);
  }
  imports.files.resize(std::min(imports.files.size(), most_remembered - 1));
  imports.files.insert(imports.files.begin(),
                       {landmark(entries, 0), landmark(entries, entries.size() - 1), phase,
                        held == 0 ? record::turned(folder) : since});
  entries.erase(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(held));
  Imported imported{{}, held + derived};
  folder.atomically([&] {
    imported.added = entries.empty() ? Items() : add_entries(session, entries, wish.together);
    folder.set_secret(imports_name, encode(imports));
  });
  return imported;
}

}  // namespace mwif
