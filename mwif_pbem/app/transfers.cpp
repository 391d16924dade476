#include "mwif_pbem/app/transfers.h"

#include <fmt/core.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/unicode.h"
#include "common/crypto/primitives.h"

namespace mwif::app {
namespace {

constexpr std::chrono::days kept_for(7);
constexpr std::size_t largest_upload = 1024 * limits::mib;

}  // namespace

Path Transfers::open() const {
  for (const Path& old : list_folder(root_)) {
    if (time_of_change(old) < std::chrono::system_clock::now() - kept_for) {
      remove_tree(old);
    }
  }
  Path folder = root_ / random_secret().brief();
  make_folder(folder, Access::owner_only);
  return folder;
}

Path Transfers::file_at(const std::string& place) const {
  const Strings parts = split(place, "/");
  const std::string name = from_hex(parts.back()).value_or("");
  if (parts.size() != 2 || parts.front().empty() || !from_hex(parts.front()) ||
      !is_folder(root_ / parts.front()) || name.find_first_not_of('.') == std::string::npos ||
      name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos ||
      Path(valid_utf8(name)).has_root_name()) {
    refuse("bad-file", "a file cannot have that name");
  }
  return root_ / parts.front() / name;
}

void Transfers::add_piece(const std::string& place, std::size_t offset, ByteView piece) const {
  const Path file = file_at(place);
  if (offset + piece.size() > largest_upload) {
    refuse("too-large",
           fmt::format("the app takes files of at most {} MiB", largest_upload / limits::mib));
  }
  if (offset > 0 && offset != size_of_file(file)) {
    refuse("bad-file", "a piece of the file was lost on its way", "Choose the file again.");
  }
  add_to_file(file, piece, offset == 0 ? Start::afresh : Start::at_end);
}

}  // namespace mwif::app
