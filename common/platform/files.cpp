#include "common/platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/crypto/primitives.h"
#include "common/platform/cancellation.h"
#include "common/platform/native.h"

namespace mwif {
namespace {

void check(std::error_code cause, std::string_view verb, const Path& path) {
  if (!cause) {
    return;
  }
  const std::string failure = fmt::format("cannot {} {}: ", verb, path.string());
  if (native::is_disk_full(cause)) {
    try_later("disk-full", failure + cause.message(), "Free some space and try again.");
  }
  if (cause == std::errc::device_or_resource_busy) {
    try_later("file-in-use", failure + "another program holds it open",
              "Close it in VASSAL, or let the virus scanner finish, and try again.");
  }
  refuse("file", failure + cause.message());
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

void sync_folder_of(const Path& path) {
  check(native::sync_folder(folder_of(path)), "write", path);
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
    if (file_ && native::is_named(file_->get(), path_)) {
      remove_file(path_);
    }
  }

  void fill(ByteView content) const {
    append(content);
    finish();
  }

  void seek(std::uint64_t offset) const {
    check(native::seek(file_->get(), offset), "write", destination_);
  }
  void append(ByteView content) const {
    check(native::write(file_->get(), content), "write", destination_);
  }
  void finish() const { check(native::sync(file_->get()), "write", destination_); }

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  void remove_if_abandoned() const {
    const int opened = native::open_leftover(path_);
    if (opened < 0) {
      return;
    }
    if (const Descriptor old(opened);
        !native::try_lock(old.get()) && native::is_named(old.get(), path_)) {
      remove_file(path_);
    }
  }

  void claim(Access access) {
    int made = -1;
    const std::error_code cause = native::open(path_, O_WRONLY | O_CREAT | O_EXCL, access, made);
    if (cause == std::errc::file_exists) {
      return;
    }
    check(cause, "write in", folder_of(path_));
    file_.emplace(made);
    // Before it is locked, another writer can take it for abandoned. Where a file system has no
    // locks, none does.
    if (const std::error_code refusal = native::try_lock(made);
        refusal ? refusal == std::errc::operation_would_block : !native::is_named(made, path_)) {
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
  std::vector<Path> entries;
  if (native::list(parent, entries)) {
    return;
  }
  for (const Path& entry : entries) {
    const std::string name = entry.filename().string();
    if (!name.starts_with(scratch_prefix)) {
      continue;
    }
    const int process =
        parse_int(split(name.substr(scratch_prefix.size()), "-").front()).value_or(0);
    if (process > 0 && native::is_abandoned(entry, process)) {
      remove_tree(entry);
    }
  }
}

}  // namespace

Descriptor::Descriptor(const Path& path, int flags, Access access) : descriptor_(-1) {
  check(native::open(path, flags, access, descriptor_), "open", path);
}

void read_pieces(const std::optional<Path>& path, const std::function<void(ByteView)>& take) {
  const Descriptor file = path ? Descriptor(*path, O_RDONLY) : Descriptor(native::duplicate(0));
  const Path name = path.value_or("the standard input");
  Bytes piece(64 * limits::kib, '\0');
  while (true) {
    std::size_t count = 0;
    check(native::read(file.get(), piece, count), "read", name);
    if (count == 0) {
      return;
    }
    take(ByteView(piece).substr(0, count));
  }
}

ScratchFolder::ScratchFolder(const Path& parent)
    : path_(parent / fmt::format("{}{}-{}", scratch_prefix, native::own_process(),
                                 to_hex(random_bytes(8)))) {
  remove_abandoned_scratch(parent);
  check(native::make_folder(path_, Access::owner_only), "write in", parent);
}

ScratchFolder::~ScratchFolder() { remove_tree(path_); }

Bytes read_start(const Path& path, std::size_t count) {
  Bytes start(count, '\0');
  check(native::read(Descriptor(path, O_RDONLY).get(), start, count), "read", path);
  return start.substr(0, count);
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

void add_to_file(const Path& path, ByteView content, Start start) {
  const Descriptor file(path, O_WRONLY | O_CREAT | (start == Start::afresh ? O_TRUNC : O_APPEND));
  check(native::write(file.get(), content), "write", path);
}

bool move_to_new(const Path& from, const Path& to) {
  const std::error_code cause = native::rename_to_new(from, to);
  if (cause == std::errc::file_exists) {
    remove_file(from);
  } else {
    check(cause, "write", to);
  }
  sync_folder_of(to);
  return !cause;
}

void move_file(const Path& from, const Path& to) {
  check(native::replace(from, to), "write", to);
  sync_folder_of(to);
}

void make_folder(const Path& path, Access access) {
  if (is_folder(path)) {
    return;
  }
  // A drive that is not there is its own parent.
  if (path.has_relative_path() && !path.has_filename()) {
    make_folder(path.parent_path(), access);
    return;
  }
  if (path.has_relative_path()) {
    make_folder(folder_of(path));
  }
  if (const std::error_code cause = native::make_folder(path, access);
      cause != std::errc::file_exists || !is_folder(path)) {
    check(cause, "make the folder", path);
  }
  sync_folder_of(path);
}

bool path_exists(const Path& path) { return native::facts_of(path).kind != native::Kind::missing; }

bool is_folder(const Path& path) { return native::facts_of(path).kind == native::Kind::folder; }

bool is_plain_file(const Path& path) { return native::facts_of(path).kind == native::Kind::file; }

std::size_t size_of_file(const Path& path) {
  const native::Facts facts = native::facts_of(path);
  return facts.kind == native::Kind::file ? facts.size : 0;
}

std::chrono::system_clock::time_point time_of_change(const Path& path) {
  return native::facts_of(path).changed;
}

std::vector<Path> list_folder(const Path& path) {
  std::vector<Path> paths;
  if (const std::error_code cause = native::list(path, paths); cause && path_exists(path)) {
    check(cause, "read", path);
  }
  std::ranges::sort(paths);
  return paths;
}

FileLock::FileLock(const Path& path, int wait_seconds, const std::string& holder)
    : file_(path, O_RDWR | O_CREAT, Access::owner_only) {
  constexpr int tries_a_second = 50;
  for (int tries = 0;; ++tries) {
    if (const std::error_code refusal = native::try_lock(file_.get()); !refusal) {
      if (native::is_named(file_.get(),
                           is_link(path) ? std::filesystem::weakly_canonical(path) : path)) {
        return;
      }
      // The last holder has removed the file, so a lock on it would keep nobody out.
      native::redirect(file_.get(), Descriptor(path, O_RDWR | O_CREAT, Access::owner_only).get());
    } else if (refusal != std::errc::operation_would_block) {
      check(refusal, "lock", path);
    }
    if (tries >= wait_seconds * tries_a_second) {
      try_later("busy", holder + " is using " + folder_of(path).string(),
                "Let it finish, and try again.");
    }
    stop_if_cancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(1000 / tries_a_second));
  }
}

}  // namespace mwif
