#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <tuple>

#include "common/platform/native.h"
#include "common/platform/ownership.h"

namespace mwif {
namespace native {
namespace {

std::error_code cause_if(bool failed) {
  return failed ? std::error_code(errno, std::generic_category()) : std::error_code();
}

/// It ends in a slash, or is "".
std::string& owners_folder() {
  static std::string folder;
  return folder;
}

/// Returns -1 where `leave_new_files_to_owner_of` does not apply. It follows no link, and changes
/// no file that was there.
int create_for_folders_owner(const Path& path, int flags) {
  if (::geteuid() != 0 || owners_folder().empty() ||
      !std::filesystem::absolute(path).lexically_normal().string().starts_with(owners_folder())) {
    return -1;
  }
  const Descriptor folder(::open(path.has_parent_path() ? path.parent_path().c_str() : ".",
                                 O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  struct stat facts{};
  // A folder that anyone can write in is not its owner's in that sense.
  if (folder.get() < 0 || ::fstat(folder.get(), &facts) != 0 || facts.st_uid == 0 ||
      (facts.st_mode & S_IWOTH) != 0) {
    return -1;
  }
  const int made =
      ::openat(folder.get(), path.filename().c_str(), flags | O_EXCL | O_CLOEXEC, 0600);
  if (made >= 0) {
    // Where a file system has no owners, the file serves as it is.
    std::ignore = ::fchown(made, facts.st_uid, facts.st_gid);
  }
  return made;
}

}  // namespace

Path nowhere() { return "/dev/null"; }

std::string whole_name(const Path& path) { return std::filesystem::absolute(path); }

std::error_code open(const Path& path, int flags, Access access, int& descriptor) {
  const bool makes_private = access == Access::owner_only && (flags & O_CREAT) != 0;
  descriptor = makes_private ? create_for_folders_owner(path, flags) : -1;
  if (descriptor < 0) {
    descriptor = ::open(path.c_str(), flags | O_CLOEXEC, access == Access::anyone ? 0666 : 0600);
  }
  return cause_if(descriptor < 0);
}

int open_leftover(const Path& path) {
  return ::open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

int duplicate(int descriptor) { return ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

void redirect(int target, int source) {
  ::dup2(source, target);
  ::fcntl(target, F_SETFD, target > STDERR_FILENO ? FD_CLOEXEC : 0);
}

std::error_code read(int descriptor, std::span<char> room, std::size_t& count) {
  ssize_t got = 0;
  do {
    got = ::read(descriptor, room.data(), room.size());
  } while (got < 0 && errno == EINTR);
  count = got < 0 ? 0 : static_cast<std::size_t>(got);
  return cause_if(got < 0);
}

std::error_code write(int descriptor, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return cause_if(true);
    }
    bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  return {};
}

std::error_code seek(int descriptor, std::uint64_t offset) {
  return cause_if(::lseek(descriptor, static_cast<off_t>(offset), SEEK_SET) < 0);
}

std::error_code sync(int descriptor) {
  // Some network file systems cannot sync a folder, and say so with EINVAL.
  return cause_if(::fsync(descriptor) != 0 && errno != EINVAL);
}

std::error_code sync_folder(const Path& folder) {
  return sync(Descriptor(folder, O_RDONLY | O_DIRECTORY).get());
}

bool has_input(int pipe, std::chrono::milliseconds limit) {
  pollfd wanted{pipe, POLLIN, 0};
  return ::poll(&wanted, 1, static_cast<int>(limit.count())) > 0;
}

std::error_code try_lock(int descriptor) {
  return cause_if(::flock(descriptor, LOCK_EX | LOCK_NB) != 0);
}

bool is_named(int descriptor, const Path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(descriptor, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::error_code replace(const Path& from, const Path& to) {
  return cause_if(::rename(from.c_str(), to.c_str()) != 0);
}

std::error_code rename_to_new(const Path& from, const Path& to) {
#ifdef RENAME_NOREPLACE
  // Unlike a link, this leaves no second name for a crash to strand. Not every file system has it.
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
    return {};
  }
#endif
  if (::link(from.c_str(), to.c_str()) == 0) {
    ::unlink(from.c_str());
    return {};
  }
  if (errno == EEXIST || path_exists(to)) {
    return std::make_error_code(std::errc::file_exists);
  }
  // A memory stick's file system has no links.
  return replace(from, to);
}

std::error_code make_folder(const Path& path, Access access) {
  return cause_if(::mkdir(path.c_str(), access == Access::anyone ? 0777 : 0700) != 0);
}

std::error_code list(const Path& folder, std::vector<Path>& paths) {
  std::error_code cause;
  for (std::filesystem::directory_iterator entry(folder, cause), end; entry != end;
       entry.increment(cause)) {
    paths.push_back(entry->path());
  }
  return cause;
}

Facts facts_of(const Path& path) {
  struct stat facts{};
  if (::stat(path.c_str(), &facts) != 0) {
    return {};
  }
  const Kind unless_file = S_ISDIR(facts.st_mode) ? Kind::folder : Kind::other;
  return {S_ISREG(facts.st_mode) ? Kind::file : unless_file,
          static_cast<std::size_t>(facts.st_size),
          std::chrono::system_clock::time_point(std::chrono::seconds(facts.st_mtim.tv_sec) +
                                                std::chrono::nanoseconds(facts.st_mtim.tv_nsec))};
}

bool is_disk_full(std::error_code cause) {
  return cause.value() == ENOSPC || cause.value() == EDQUOT;
}

int own_process() { return ::getpid(); }

bool is_abandoned(const Path& path, int process) {
  struct stat facts{};
  return ::kill(process, 0) != 0 && errno == ESRCH && ::lstat(path.c_str(), &facts) == 0 &&
         facts.st_uid == ::geteuid();
}

}  // namespace native

void leave_new_files_to_owner_of(const Path& folder) {
  native::owners_folder() = (std::filesystem::absolute(folder) / "").lexically_normal().string();
}

Descriptor::~Descriptor() { ::close(descriptor_); }

bool remove_file(const Path& path) {
  return ::unlink(path.c_str()) == 0 || (errno == EISDIR && ::rmdir(path.c_str()) == 0);
}

void remove_tree(const Path& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

// Nothing here runs a file that is not marked as a program.
void mark_as_received(const Path& /*path*/) {}

bool is_link(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_symlink(path, ignored);
}

bool others_can_read(const Path& path) {
  struct stat facts{};
  return ::stat(path.c_str(), &facts) == 0 && (facts.st_mode & (S_IRGRP | S_IROTH)) != 0;
}

std::string command_to_make_private(const Path& path) { return "chmod 600 " + path.string(); }

}  // namespace mwif
