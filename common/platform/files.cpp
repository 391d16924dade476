#include "common/platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/crypto/primitives.h"
#include "common/platform/cancellation.h"

namespace mwif {
namespace {

[[noreturn]] void fail(std::string_view verb, const Path& path) {
  const int cause = errno;
  const std::string message =
      fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(cause));
  if (cause == ENOSPC || cause == EDQUOT) {
    try_later("disk-full", message, "Free some space and try again.");
  }
  refuse("file", message);
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

mode_t file_mode(Access access) { return access == Access::anyone ? 0666 : 0600; }

void sync(const Descriptor& file, const Path& path) {
  // Some network file systems cannot sync a folder, and say so with EINVAL.
  if (::fsync(file.get()) != 0 && errno != EINVAL) {
    fail("write", path);
  }
}

void sync_folder_of(const Path& path) {
  sync(Descriptor(folder_of(path), O_RDONLY | O_DIRECTORY), path);
}

bool is_named(const Descriptor& file, const Path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.get(), &opened) == 0 && ::lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// Content that is on the disk under a hidden name beside its destination. The name is the first of
/// .writing-0, .writing-1... that no writer has locked, so what a killed one leaves goes with the
/// folder's next write.
class Staged {
 public:
  Staged(Path destination, Access access) : destination_(std::move(destination)) {
    for (int slot = 0; !file_; ++slot) {
      path_ = folder_of(destination_) / fmt::format(".writing-{}", slot);
      remove_if_abandoned();
      claim(access);
    }
  }
  Staged(const Staged&) = delete;
  Staged(Staged&&) = delete;
  Staged& operator=(const Staged&) = delete;
  Staged& operator=(Staged&&) = delete;
  ~Staged() {
    // Once the file has been renamed, the name can be another writer's.
    if (file_ && is_named(*file_, path_)) {
      ::unlink(path_.c_str());
    }
  }

  void fill(ByteView content) const {
    append(content);
    finish();
  }

  void seek(std::uint64_t offset) const {
    if (::lseek(file_->get(), static_cast<off_t>(offset), SEEK_SET) < 0) {
      fail("write", destination_);
    }
  }

  void append(ByteView content) const {
    while (!content.empty()) {
      const ssize_t written = ::write(file_->get(), content.data(), content.size());
      if (written < 0 && errno != EINTR) {
        fail("write", destination_);
      }
      content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
  }

  void finish() const { sync(*file_, destination_); }

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  void remove_if_abandoned() const {
    const int opened = ::open(path_.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (opened < 0) {
      return;
    }
    if (const Descriptor old(opened);
        ::flock(old.get(), LOCK_EX | LOCK_NB) == 0 && is_named(old, path_)) {
      ::unlink(path_.c_str());
    }
  }

  void claim(Access access) {
    const int made =
        ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file_mode(access));
    if (made < 0) {
      if (errno != EEXIST) {
        fail("write in", folder_of(path_));
      }
      return;
    }
    file_.emplace(made);
    // Before it is locked, another writer can take it for abandoned. Where a file system has no
    // locks, none does.
    if (::flock(made, LOCK_EX | LOCK_NB) == 0 ? !is_named(*file_, path_) : errno == EWOULDBLOCK) {
      file_.reset();
    }
  }

  Path destination_;
  Path path_;
  std::optional<Descriptor> file_;
};

constexpr std::string_view scratch_prefix = ".mwif-scratch-";

/// A scratch folder is named for its process, and can hold secrets.
void remove_abandoned_scratch(const Path& parent) {
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(parent, ignored), end; entry != end;
       entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(scratch_prefix)) {
      continue;
    }
    const int process =
        parse_int(split(name.substr(scratch_prefix.size()), "-").front()).value_or(0);
    struct stat facts{};
    if (process > 0 && ::kill(process, 0) != 0 && errno == ESRCH &&
        ::lstat(entry->path().c_str(), &facts) == 0 && facts.st_uid == ::geteuid()) {
      std::filesystem::remove_all(entry->path(), ignored);
    }
  }
}

/// Renames, unless the new name is taken.
bool rename_to_new(const Path& from, const Path& to) {
#ifdef RENAME_NOREPLACE
  // Unlike a link, this leaves no second name for a crash to strand. Not every file system has it.
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
    return true;
  }
#endif
  if (::link(from.c_str(), to.c_str()) == 0) {
    ::unlink(from.c_str());
    return true;
  }
  if (errno == EEXIST || path_exists(to)) {
    return false;
  }
  // A memory stick's file system has no links.
  if (::rename(from.c_str(), to.c_str()) != 0) {
    fail("write", to);
  }
  return true;
}

}  // namespace

Descriptor::Descriptor(const Path& path, int flags, Access access)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, file_mode(access))) {
  if (descriptor_ < 0) {
    fail("open", path);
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
    : path_(parent / fmt::format("{}{}-{}", scratch_prefix, ::getpid(), to_hex(random_bytes(8)))) {
  remove_abandoned_scratch(parent);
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
  const auto checked = [&](std::size_t size) {
    if (size > max_bytes) {
      refuse("too-large",
             fmt::format("{} is larger than {} MiB", path.string(), max_bytes / limits::mib));
    }
    return size;
  };
  Bytes content;
  content.reserve(checked(size_of_file(path)));
  read_pieces(path, [&](ByteView piece) { checked(content.append(piece).size()); });
  return content;
}

void write_file(const Path& path, ByteView content, Access access) {
  const Staged staged(path, access);
  staged.fill(content);
  move_file(staged.path(), path);
}

void write_file_in_pieces(const Path& path, const std::function<void(const WriteAt&)>& fill,
                          Access access) {
  const Staged staged(path, access);
  fill([&](std::uint64_t offset, ByteView bytes) {
    staged.seek(offset);
    staged.append(bytes);
  });
  staged.finish();
  move_file(staged.path(), path);
}

bool create_file(const Path& path, ByteView content, Access access) {
  const Staged staged(path, access);
  staged.fill(content);
  return move_to_new(staged.path(), path);
}

bool move_to_new(const Path& from, const Path& to) {
  const bool moved = rename_to_new(from, to);
  if (!moved) {
    ::unlink(from.c_str());
  }
  sync_folder_of(to);
  return moved;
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

std::size_t size_of_file(const Path& path) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  return failure ? 0 : size;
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
  for (int tries = 0;; ++tries) {
    if (::flock(file_.get(), LOCK_EX | LOCK_NB) == 0) {
      if (is_named(file_, std::filesystem::weakly_canonical(path))) {
        return;
      }
      // The last holder has removed the file, so a lock on it would keep nobody out.
      ::dup2(Descriptor(path, O_RDWR | O_CREAT, Access::owner_only).get(), file_.get());
      ::fcntl(file_.get(), F_SETFD, FD_CLOEXEC);
    } else if (errno != EWOULDBLOCK && errno != EINTR) {
      fail("lock", path);
    }
    if (tries >= wait_seconds * tries_a_second) {
      try_later("busy", holder + " is using " + folder_of(path).string(),
                "Let it finish, and try again.");
    }
    stop_if_cancelled();
    ::usleep(1'000'000 / tries_a_second);
  }
}

}  // namespace mwif
