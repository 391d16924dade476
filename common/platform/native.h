#pragma once

// The calls on files that posix/ and windows/ each carry out in their own way. Only this folder
// uses them. One that fails returns the cause.

#include <span>
#include <system_error>

#include "common/platform/files.h"

namespace mwif::native {

enum class Kind : std::uint8_t { missing, file, folder, other };

struct Facts {
  Kind kind = Kind::missing;
  std::size_t size = 0;
  std::chrono::system_clock::time_point changed{};
};

/// The file that reads as empty, and takes all that is written.
[[nodiscard]] Path nowhere();
/// The path as a library must be given it, however long it is.
[[nodiscard]] std::string whole_name(const Path& path);

/// `flags` are those of POSIX's `open`. No other program inherits the descriptor.
[[nodiscard]] std::error_code open(const Path& path, int flags, Access access, int& descriptor);
/// Opens a file that another writer may have left, if it is a plain one. Otherwise -1.
[[nodiscard]] int open_leftover(const Path& path);
[[nodiscard]] int duplicate(int descriptor);
/// Makes `target` stand for the file that `source` does.
void redirect(int target, int source);

/// `count` is 0 at the end of the file.
[[nodiscard]] std::error_code read(int descriptor, std::span<char> room, std::size_t& count);
[[nodiscard]] std::error_code write(int descriptor, ByteView bytes);
[[nodiscard]] std::error_code seek(int descriptor, std::uint64_t offset);
[[nodiscard]] std::error_code sync(int descriptor);
/// Makes the last change to the folder's names durable.
[[nodiscard]] std::error_code sync_folder(const Path& folder);
/// Whether a pipe can be read without waiting, now or within `limit`.
[[nodiscard]] bool has_input(int pipe, std::chrono::milliseconds limit);

/// It lasts until the file is closed. If another has it, the cause is `operation_would_block`.
[[nodiscard]] std::error_code try_lock(int descriptor);
/// Whether `path` still names the open file.
[[nodiscard]] bool is_named(int descriptor, const Path& path);

/// Where another program holds a file for more than a moment, the cause is
/// `device_or_resource_busy`.
[[nodiscard]] std::error_code replace(const Path& from, const Path& to);
/// If the new name is taken, the cause is `file_exists`.
[[nodiscard]] std::error_code rename_to_new(const Path& from, const Path& to);
[[nodiscard]] std::error_code make_folder(const Path& path, Access access);
[[nodiscard]] std::error_code list(const Path& folder, std::vector<Path>& paths);
/// Of what a link leads to.
[[nodiscard]] Facts facts_of(const Path& path);
[[nodiscard]] bool is_disk_full(std::error_code cause);

[[nodiscard]] int own_process();
/// Whether `path` is this user's, and the process that made it has ended.
[[nodiscard]] bool is_abandoned(const Path& path, int process);

}  // namespace mwif::native
