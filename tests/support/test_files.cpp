// The part of process.h that is the same on every system.

#include <cstdlib>
#include <fstream>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "tests/support/process.h"

namespace mwif::test {

Path source_folder() { return MWIF_SOURCE; }
Path age_vectors_folder() { return MWIF_AGE_VECTORS; }
Path vassal_files_folder() { return MWIF_VASSAL_FILES; }

int number_in(const char* variable, int otherwise) {
  const char* value = std::getenv(variable);
  return value == nullptr ? otherwise : parse_int(value).value();
}

TempFolder::TempFolder()
    : path_(std::filesystem::temp_directory_path() / ("mwif-test-" + to_hex(random_bytes(8)))) {
  std::filesystem::create_directory(path_);
}

TempFolder::~TempFolder() { remove_tree(path_); }

Path TempFolder::file(const std::string& name, ByteView content) const {
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

Bytes contents(const Path& file) { return read_file(file, limits::email_bytes); }

std::vector<Path> files_in(const Path& folder) {
  std::vector<Path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file(absent)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

void copy_folder(const Path& from, const Path& to) {
  std::filesystem::remove_all(to);
  std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
}

}  // namespace mwif::test
