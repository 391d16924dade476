#include "mwif_pbem/play/review/compaction.h"

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/folder/damage.h"
#include "mwif_pbem/post/send_queue.h"
#include "mwif_pbem/post/turn_archive.h"

namespace mwif {
namespace {

using SavedFiles = std::vector<std::pair<Path, Attachment>>;

/// The log's attachments that the folder holds, each with its place in attachments/.
SavedFiles saved_files(const Folder& folder) {
  SavedFiles files;
  record::each_chapter(folder, 0, [&](const record::Chapter& chapter) {
    auto saved = chapter.saved.begin();
    for (const Item& item : chapter.items) {
      if (item.is_open_file()) {
        files.emplace_back(*saved++, item.file.value());
      }
    }
    return true;
  });
  std::erase_if(files,
                [&](const auto& each) { return !record::has_file(folder, each.second.hash); });
  return files;
}

/// A player may have saved over it.
bool is_as_written(const Folder& folder, const Path& path, const Attachment& file,
                   const Progress& progress) {
  const ScratchFolder scratch(folder.path());
  const Path fresh = scratch.path() / "attachment";
  return attachments::write_out(fresh, file, record::file(folder, file.hash), Access::owner_only,
                                progress) &&
         size_of_file(fresh) == size_of_file(path) &&
         read_file(fresh, limits::export_bytes) == read_file(path, limits::export_bytes);
}

void drop_old_attachments(const Folder& folder, const Progress& progress) {
  const std::vector<Path> newest = record::newest_attachments(folder);
  const SavedFiles files = saved_files(folder);
  std::size_t done = 0;
  for (const auto& [path, file] : files) {
    progress("Comparing the attachments", ++done, files.size());
    if (!contains(newest, path) && path_exists(path) &&
        is_as_written(folder, path, file, progress)) {
      remove_file(path);
    }
  }
}

bool have_all_got(const Folder& folder, const archive::Entry& entry) {
  return std::ranges::all_of(folder.now().table().seats(), [&](Seat seat) {
    return seat == entry.from || seat == folder.seat() ||
           folder.state().role_of(seat) != Role::active ||
           tray::has_got(folder, seat, entry.number);
  });
}

/// `resend` writes such an email again.
void drop_old_emails(const Folder& folder, const Progress& progress) {
  tray::file_delivered(folder);
  const std::vector<Path> sent = list_folder(folder.path() / "sent");
  const std::vector<archive::Entry> entries = archive::entries(folder);
  std::size_t done = 0;
  for (const archive::Entry& entry : entries) {
    progress("Going through the emails", ++done, entries.size());
    archive::slim(folder, entry);
    if (!archive::holds(folder, entry) || !have_all_got(folder, entry)) {
      continue;
    }
    const std::string name = archive::name_of(folder, entry);
    for (const Path& file : sent) {
      if (const std::string stem = file.stem().string();
          stem == name || stem.starts_with(name + "-for-")) {
        remove_file(file);
      }
    }
  }
}

std::size_t bytes_beside_database(const Folder& folder) {
  std::size_t bytes = 0;
  for (const char* subfolder : {"attachments", "received", "sent", "outbox"}) {
    for (const Path& file : list_folder(folder.path() / subfolder)) {
      bytes += size_of_file(file);
    }
  }
  return bytes;
}

}  // namespace

std::size_t compact(const Folder& folder, const Progress& progress) {
  // What goes here is what would mend it.
  damage::check_whole(folder);
  const std::size_t before = bytes_beside_database(folder);
  drop_old_attachments(folder, progress);
  drop_old_emails(folder, progress);
  return before - std::min(before, bytes_beside_database(folder));
}

std::vector<Path> bring_back(const Folder& folder, const std::string& name,
                             const Progress& progress) {
  if (const Path there = (folder.path() / "attachments" / Path(name).filename()).lexically_normal();
      is_plain_file(there)) {
    return {there};
  }
  std::vector<Path> found;
  Strings known;
  for (const auto& [path, file] : saved_files(folder)) {
    known.push_back(file.name);
    if (!name.empty() && lower_letters(name) != lower_letters(file.name) &&
        Path(name).filename() != path.filename()) {
      continue;
    }
    make_folder(path.parent_path());
    if (path_exists(path) || attachments::write_out(path, file, record::file(folder, file.hash),
                                                    Access::anyone, progress)) {
      found.push_back(path);
    }
  }
  if (found.empty() && !name.empty()) {
    refuse("no-file",
           "this folder holds no attachment " + in_quotes(name) + "." + did_you_mean(name, known),
           prose("{} shows their names.", Act::log));
  }
  return found;
}

}  // namespace mwif
