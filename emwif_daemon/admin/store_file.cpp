#include "emwif_daemon/admin/store_file.h"

namespace mwif::server {
namespace {

/// SQLite keeps its application id at a fixed place, so a file is known without opening it.
constexpr std::size_t mark_end = 72;

ByteView mark_of(StoreFile kind) { return kind == StoreFile::backup ? "emwb" : "emwa"; }

void check_whole(const Database& database) {
  database.read([](SqlConnection& connection) {
    if (const Strings damage = connection.damage(); !damage.empty()) {
      reject("damaged", "it is damaged: " + damage.front());
    }
  });
}

}  // namespace

std::optional<StoreFile> kind_of_file(const Path& file) {
  const Bytes start = read_start(file, mark_end);
  for (const StoreFile kind : {StoreFile::backup, StoreFile::archive}) {
    if (start.starts_with("SQLite format 3") && start.ends_with(mark_of(kind))) {
      return kind;
    }
  }
  return std::nullopt;
}

StagedStoreFile::StagedStoreFile(const Path& folder, StoreFile kind,
                                 const std::function<void(Store&)>& fill)
    : scratch_(folder) {
  {
    Store copy({.file = path()});
    fill(copy);
    copy.database().run("PRAGMA application_id = 0x" + to_hex(mark_of(kind)));
  }
  // As it closes, SQLite moves all into the one file, and says nothing if the disk is too full for
  // that.
  if (path_exists(path().string() + "-wal")) {
    try_later("disk-full", "cannot write in " + folder.string() + ": the disk is full",
              "Free some space and run the command again.");
  }
}

OpenStoreFile::OpenStoreFile(const Path& file) : scratch_(std::filesystem::temp_directory_path()) {
  const std::optional<StoreFile> kind = kind_of_file(file);
  if (!kind) {
    refuse("not-backup", file.string() + " was not made by `emwif backup` or `emwif archive`");
  }
  const Path copy = scratch_.path() / "backup";
  read_pieces(file, [&](ByteView piece) { add_to_file(copy, piece, Start::at_end); });
  try {
    store_.emplace(Location{.file = copy});
    check_whole(store_->database());
    if (kind == StoreFile::backup) {
      key_file_ = store_->database().bytes("SELECT key_file FROM backup").value_or("");
      if (Secrets::parse(*key_file_).signing.public_key() != store_->key()) {
        reject("damaged", "its key is not its games'");
      }
    } else if (!store_->key() || store_->games().size() != 1) {
      reject("damaged", "it does not hold one game of one server");
    }
  } catch (const Error& error) {
    throw Error(
        error.fault(), error.code(),
        file.string() + ": " +
            replace_all(replace_all(error.what(), copy.string() + ": ", ""), copy.string(), "it"),
        error.hint());
  }
}

}  // namespace mwif::server
