#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "common/base/bytes.h"

namespace mwif {

using Path = std::filesystem::path;

enum class Access : std::uint8_t { anyone, owner_only };

/// Refuses a file larger than `max_bytes`. Every error here names the path and the cause.
[[nodiscard]] Bytes read_file(const Path& path, std::size_t max_bytes);

/// No more than its first `count` bytes.
[[nodiscard]] Bytes read_start(const Path& path, std::size_t count);

/// Hands a file of any size to `take`, a piece at a time. Nothing in place of a path means the
/// standard input.
void read_pieces(const std::optional<Path>& path, const std::function<void(ByteView)>& take);

/// Writes a whole file durably: after a crash it holds either its old content or the new.
void write_file(const Path& path, ByteView content, Access access = Access::anyone);

/// Puts `bytes` into a file, starting at `offset`.
using WriteAt = std::function<void(std::uint64_t offset, ByteView bytes)>;

/// The same for a file that is too large to hold. If `fill` throws, nothing is written.
void write_file_in_pieces(const Path& path, const std::function<void(const WriteAt&)>& fill,
                          Access access = Access::anyone);

/// Like `write_file`, but leaves an existing file alone and then returns false.
[[nodiscard]] bool create_file(const Path& path, ByteView content, Access access);

/// Gives `from` the name `to`, durably. If that name is taken, drops `from` and returns false.
[[nodiscard]] bool move_to_new(const Path& from, const Path& to);

/// Renames a file durably, over any other of that name.
void move_file(const Path& from, const Path& to);

/// Adds to the end of a file, or with `Start::afresh` replaces it. A crash can leave part of it.
enum class Start : std::uint8_t { afresh, at_end };
void add_to_file(const Path& path, ByteView content, Start start);

/// Removes a file or an empty folder, and returns whether it did.
bool remove_file(const Path& path);
/// Removes as much as it can of a folder and all that is in it. It follows no link.
void remove_tree(const Path& path);

/// Has Windows treat the file as a download, and so warn before it runs anything in it.
void mark_as_received(const Path& path);

/// Makes a folder and its missing parents, durably.
void make_folder(const Path& path, Access access = Access::anyone);

[[nodiscard]] bool path_exists(const Path& path);
[[nodiscard]] bool is_folder(const Path& path);
[[nodiscard]] bool is_plain_file(const Path& path);
[[nodiscard]] bool is_link(const Path& path);
/// The start of 1970 for a file that is missing.
[[nodiscard]] std::chrono::system_clock::time_point time_of_change(const Path& path);
/// 0 for anything but a regular file.
[[nodiscard]] std::size_t size_of_file(const Path& path);
/// Whether other users of the machine could read the file.
[[nodiscard]] bool others_can_read(const Path& path);
/// The command that keeps them out.
[[nodiscard]] std::string command_to_make_private(const Path& path);
/// What is in a folder, sorted. A folder that is missing holds nothing.
[[nodiscard]] std::vector<Path> list_folder(const Path& path);

/// A new folder inside `parent`, for its owner only, that is removed with all that is in it.
class ScratchFolder {
 public:
  explicit ScratchFolder(const Path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder(ScratchFolder&&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

/// An open file descriptor.
class Descriptor {
 public:
  Descriptor(const Path& path, int flags, Access access = Access::anyone);
  /// Takes one over.
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor(Descriptor&&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return descriptor_; }

 private:
  int descriptor_;
};

/// Holds `path` against other processes until destroyed. Waits up to `wait_seconds` for it, and
/// then fails with "try again later", naming the `holder`.
class FileLock {
 public:
  FileLock(const Path& path, int wait_seconds, const std::string& holder);

 private:
  Descriptor file_;
};

}  // namespace mwif
