#include "common/platform/spool.h"

#include <fcntl.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/platform/native.h"

namespace mwif {
namespace {

constexpr std::size_t most_held = 4 * limits::mib;

Path temporary_folder() {
  std::error_code cause;
  Path folder = std::filesystem::temp_directory_path(cause);
  if (cause) {
    refuse("file", "cannot use the folder for temporary files: " + cause.message(),
           "Set TMPDIR, or on Windows TMP, to a folder that you can write in.");
  }
  return folder;
}

}  // namespace

Spool::Place Spool::add(ByteView bytes) {
  const Place place{on_disk_ + rest_.size(), bytes.size()};
  rest_ += bytes;
  if (rest_.size() > most_held) {
    if (!folder_) {
      folder_.emplace(temporary_folder());
    }
    add_to_file(path(), rest_, Start::at_end);
    if (!reader_) {
      reader_.emplace(path(), O_RDONLY);
    }
    on_disk_ += rest_.size();
    rest_.clear();
  }
  return place;
}

Bytes Spool::read(const Place& place) const {
  if (place.offset >= on_disk_) {
    return rest_.substr(place.offset - on_disk_, place.size);
  }
  const std::scoped_lock lock(reading_);
  Bytes bytes(place.size, '\0');
  std::error_code cause = native::seek(reader_.value().get(), place.offset);
  for (std::span<char> room = bytes; !cause && !room.empty();) {
    std::size_t count = 0;
    cause = native::read(reader_->get(), room, count);
    cause = cause || count > 0 ? cause : std::make_error_code(std::errc::io_error);
    room = room.subspan(cause ? 0 : count);
  }
  if (cause) {
    refuse("file", "cannot read " + path().string() + ": " + cause.message());
  }
  return bytes;
}

void Spool::copy_to(const ByteSink& sink) const {
  if (on_disk_ > 0) {
    read_pieces(path(), sink);
  }
  sink(rest_);
}

}  // namespace mwif
