#include "common/platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/crypto/primitives.h"

namespace mwif {
namespace {

[[noreturn]] void fail(std::string_view verb, const Path& path) {
  const int cause = errno;
  const std::string message =
      fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(cause));
  if (cause == ENOSPC || cause == EDQUOT) {
    try_later("disk-full", message, "Free some space and run the command again.");
  }
  refuse("file", message);
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

void sync(const Descriptor& file, const Path& path) {
  // Some network file systems cannot sync a folder, and say so with EINVAL.
  if (::fsync(file.get()) != 0 && errno != EINVAL) {
    fail("write", path);
  }
}

void sync_folder_of(const Path& path) {
  sync(Descriptor(folder_of(path), O_RDONLY | O_DIRECTORY), path);
}

/// Content that is on the disk under a hidden name beside its destination.
class Staged {
 public:
  explicit Staged(const Path& destination)
      : path_(folder_of(destination) / (".writing-" + to_hex(random_bytes(8)))) {}
  Staged(const Staged&) = delete;
  Staged(Staged&&) = delete;
  Staged& operator=(const Staged&) = delete;
  Staged& operator=(Staged&&) = delete;
  ~Staged() { ::unlink(path_.c_str()); }

  void fill(const Path& destination, ByteView content, Access access) const {
    const Descriptor file(path_, O_WRONLY | O_CREAT | O_EXCL, access);
    while (!content.empty()) {
      const ssize_t written = ::write(file.get(), content.data(), content.size());
      if (written < 0 && errno != EINTR) {
        fail("write", destination);
      }
      content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    sync(file, destination);
  }

  [[nodiscard]] const char* name() const { return path_.c_str(); }

 private:
  Path path_;
};

}  // namespace

Descriptor::Descriptor(const Path& path, int flags, Access access)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, access == Access::anyone ? 0666 : 0600)) {
  if (descriptor_ < 0) {
    (flags & O_EXCL) != 0 ? fail("write in", folder_of(path)) : fail("open", path);
  }
}

Descriptor::~Descriptor() { ::close(descriptor_); }

void read_pieces(const std::optional<Path>& path, const std::function<void(ByteView)>& take) {
  const Descriptor file = path ? Descriptor(*path, O_RDONLY) : Descriptor(::dup(STDIN_FILENO));
  Bytes piece(64 * limits::kib, '\0');
  while (true) {
    const ssize_t count = ::read(file.get(), piece.data(), piece.size());
    if (count == 0) {
      return;
    }
    if (count > 0) {
      take(ByteView(piece).substr(0, static_cast<std::size_t>(count)));
    } else if (errno != EINTR) {
      fail("read", path.value_or("the standard input"));
    }
  }
}

ScratchFolder::ScratchFolder(const Path& parent)
    : path_(parent / (".mwif-" + to_hex(random_bytes(8)))) {
  if (::mkdir(path_.c_str(), 0700) != 0) {
    fail("write in", parent);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Bytes read_start(const Path& path, std::size_t count) {
  Bytes start(count, '\0');
  const ssize_t got = ::read(Descriptor(path, O_RDONLY).get(), start.data(), count);
  if (got < 0) {
    fail("read", path);
  }
  return start.substr(0, static_cast<std::size_t>(got));
}

Bytes read_file(const Path& path, std::size_t max_bytes) {
  Bytes content;
  read_pieces(path, [&](ByteView piece) {
    if (content.append(piece).size() > max_bytes) {
      refuse("too-large",
             fmt::format("{} is larger than {} MiB", path.string(), max_bytes / limits::mib));
    }
  });
  return content;
}

void write_file(const Path& path, ByteView content, Access access) {
  const Staged staged(path);
  staged.fill(path, content, access);
  move_file(staged.name(), path);
}

bool create_file(const Path& path, ByteView content, Access access) {
  const Staged staged(path);
  staged.fill(path, content, access);
  return move_to_new(staged.name(), path);
}

bool move_to_new(const Path& from, const Path& to) {
  const bool linked = ::link(from.c_str(), to.c_str()) == 0;
  const bool taken = !linked && (errno == EEXIST || path_exists(to));
  // A memory stick's file system has no links.
  if (!linked && !taken && ::rename(from.c_str(), to.c_str()) != 0) {
    fail("write", to);
  }
  ::unlink(from.c_str());
  sync_folder_of(to);
  return !taken;
}

void move_file(const Path& from, const Path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) {
    fail("write", to);
  }
  sync_folder_of(to);
}

void make_folder(const Path& path, Access access) {
  if (is_folder(path)) {
    return;
  }
  if (!path.has_filename() && path.has_parent_path()) {
    make_folder(path.parent_path(), access);
    return;
  }
  make_folder(folder_of(path));
  if (::mkdir(path.c_str(), access == Access::anyone ? 0777 : 0700) != 0 &&
      (errno != EEXIST || !is_folder(path))) {
    fail("make the folder", path);
  }
  sync_folder_of(path);
}

bool path_exists(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

bool others_can_read(const Path& path) {
  struct stat facts{};
  return ::stat(path.c_str(), &facts) == 0 && (facts.st_mode & (S_IRGRP | S_IROTH)) != 0;
}

std::vector<Path> list_folder(const Path& path) {
  std::vector<Path> paths;
  std::error_code cause;
  for (std::filesystem::directory_iterator entry(path, cause), end; entry != end;
       entry.increment(cause)) {
    paths.push_back(entry->path());
  }
  if (cause && path_exists(path)) {
    errno = cause.value();
    fail("read", path);
  }
  std::ranges::sort(paths);
  return paths;
}

FileLock::FileLock(const Path& path, int wait_seconds, const std::string& holder)
    : file_(path, O_RDWR | O_CREAT, Access::owner_only) {
  constexpr int tries_a_second = 50;
  for (int tries = 0; ::flock(file_.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      fail("lock", path);
    }
    if (tries >= wait_seconds * tries_a_second) {
      try_later("busy", holder + " is using " + folder_of(path).string(),
                "Let it finish, and try again.");
    }
    ::usleep(1'000'000 / tries_a_second);
  }
}

}  // namespace mwif
