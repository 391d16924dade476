#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <thread>

#include "common/platform/native.h"
#include "common/platform/ownership.h"
#include "common/platform/windows/win32.h"

namespace mwif {
namespace {

using std::chrono::milliseconds;
using win32::handle_of;
using win32::whole_path;

/// As on POSIX, an open file keeps nobody from reading, renaming or removing it.
constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largest_transfer = std::size_t{1} << 24U;

std::error_code cause_unless(BOOL done) {
  return done != 0 ? std::error_code() : win32::last_error();
}

/// A virus scanner or the search index holds each new file for a moment. Windows then calls it
/// busy, or denies access as if for good.
std::error_code patiently(const std::function<BOOL()>& attempt) {
  constexpr milliseconds longest_pause(1024);
  for (milliseconds pause(1);; pause *= 2) {
    const std::error_code cause = cause_unless(attempt());
    if ((cause != std::errc::device_or_resource_busy && cause != std::errc::permission_denied) ||
        pause > longest_pause) {
      return cause;
    }
    std::this_thread::sleep_for(pause);
  }
}

win32::Handle open_to_look(const Path& path, DWORD access = 0, DWORD sharing = shared_with_all) {
  return win32::own(CreateFileW(whole_path(path).c_str(), access, sharing, nullptr, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

bool has_attribute(const Path& path, DWORD attribute) {
  const DWORD all = GetFileAttributesW(whole_path(path).c_str());
  return all != INVALID_FILE_ATTRIBUTES && (all & attribute) != 0;
}

DWORD disposition_for(int flags) {
  if ((flags & O_CREAT) == 0) {
    return OPEN_EXISTING;
  }
  if ((flags & O_EXCL) != 0) {
    return CREATE_NEW;
  }
  return (flags & O_TRUNC) != 0 ? CREATE_ALWAYS : OPEN_ALWAYS;
}

DWORD rights_for(int flags) {
  if ((flags & O_APPEND) != 0) {
    return FILE_APPEND_DATA | SYNCHRONIZE;
  }
  return ((flags & O_WRONLY) != 0 ? 0 : GENERIC_READ) |
         ((flags & (O_WRONLY | O_RDWR)) != 0 ? GENERIC_WRITE : 0);
}

/// The call returns once the new name is on the disk.
std::error_code move(const Path& from, const Path& to, DWORD flags) {
  return patiently([&] {
    return MoveFileExW(whole_path(from).c_str(), whole_path(to).c_str(),
                       flags | MOVEFILE_WRITE_THROUGH);
  });
}

/// A console gives other bytes than ASCII only as UTF-16. Ctrl-Z ends its input.
std::error_code read_console(HANDLE console, std::span<char> room, std::size_t& count) {
  std::wstring typed(std::min<std::size_t>(room.size() / 3, 4096), L'\0');
  DWORD got = 0;
  const std::error_code cause = cause_unless(
      ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size()), &got, nullptr));
  typed.resize(typed.starts_with(L'\x1a') ? 0 : got);
  count = win32::narrow(typed).copy(room.data(), room.size());
  return cause;
}

}  // namespace

namespace native {

Path nowhere() { return "NUL"; }

std::string whole_name(const Path& path) { return win32::narrow(whole_path(path)); }

std::error_code open(const Path& path, int flags, Access access, int& descriptor) {
  if (has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) && path != nowhere()) {
    return std::make_error_code((flags & O_EXCL) != 0 ? std::errc::file_exists
                                                      : std::errc::is_a_directory);
  }
  SECURITY_ATTRIBUTES* security = win32::security_for(access);
  HANDLE file = INVALID_HANDLE_VALUE;
  const std::error_code cause = patiently([&] {
    file = CreateFileW(whole_path(path).c_str(), rights_for(flags), shared_with_all, security,
                       disposition_for(flags), FILE_ATTRIBUTE_NORMAL, nullptr);
    return file != INVALID_HANDLE_VALUE ? TRUE : FALSE;
  });
  descriptor = cause ? -1 : win32::descriptor_for(file);
  return cause;
}

int open_leftover(const Path& path) {
  win32::Handle file = open_to_look(path, GENERIC_READ | GENERIC_WRITE);
  return file && !is_link(path) ? win32::descriptor_for(file.release()) : -1;
}

int duplicate(int descriptor) { return _dup(descriptor); }

void redirect(int target, int source) { _dup2(source, target); }

std::error_code read(int descriptor, std::span<char> room, std::size_t& count) {
  HANDLE file = handle_of(descriptor);
  if (GetFileType(file) == FILE_TYPE_CHAR && win32::is_console(file)) {
    return read_console(file, room, count);
  }
  DWORD got = 0;
  const BOOL done =
      ReadFile(file, room.data(), static_cast<DWORD>(std::min(room.size(), largest_transfer)), &got,
               nullptr);
  count = got;
  return done == 0 && (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF)
             ? std::error_code()
             : cause_unless(done);
}

std::error_code write(int descriptor, ByteView bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(handle_of(descriptor), bytes.data(),
                  static_cast<DWORD>(std::min(bytes.size(), largest_transfer)), &written,
                  nullptr) == 0) {
      return win32::last_error();
    }
  }
  return {};
}

std::error_code seek(int descriptor, std::uint64_t offset) {
  LARGE_INTEGER place{};
  place.QuadPart = static_cast<LONGLONG>(offset);
  return cause_unless(SetFilePointerEx(handle_of(descriptor), place, nullptr, FILE_BEGIN));
}

std::error_code sync(int descriptor) {
  return cause_unless(FlushFileBuffers(handle_of(descriptor)));
}

std::error_code sync_folder(const Path& folder) {
  // NTFS then writes its log. Other file systems refuse, and have only MOVEFILE_WRITE_THROUGH.
  FlushFileBuffers(open_to_look(folder, GENERIC_WRITE).get());
  return {};
}

bool has_input(int pipe, milliseconds limit) {
  const auto is_ready = [&] {
    DWORD waiting = 0;
    return PeekNamedPipe(handle_of(pipe), nullptr, 0, nullptr, &waiting, nullptr) == 0 ||
           waiting > 0;
  };
  if (!is_ready()) {
    std::this_thread::sleep_for(limit);
  }
  return is_ready();
}

std::error_code try_lock(int descriptor) {
  // Nobody can read a locked byte, so it is one far past any content.
  OVERLAPPED place{};
  place.OffsetHigh = MAXLONG;
  const std::error_code cause = cause_unless(LockFileEx(
      handle_of(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
  return cause == std::errc::device_or_resource_busy
             ? std::make_error_code(std::errc::operation_would_block)
             : cause;
}

bool is_named(int descriptor, const Path& path) {
  BY_HANDLE_FILE_INFORMATION opened{};
  BY_HANDLE_FILE_INFORMATION named{};
  return GetFileInformationByHandle(handle_of(descriptor), &opened) != 0 &&
         GetFileInformationByHandle(open_to_look(path).get(), &named) != 0 &&
         opened.dwVolumeSerialNumber == named.dwVolumeSerialNumber &&
         opened.nFileIndexHigh == named.nFileIndexHigh &&
         opened.nFileIndexLow == named.nFileIndexLow;
}

std::error_code replace(const Path& from, const Path& to) {
  const std::error_code cause = move(from, to, MOVEFILE_REPLACE_EXISTING);
  // Access is also denied to a file that is only open.
  if (cause == std::errc::permission_denied && is_folder(to)) {
    return std::make_error_code(std::errc::is_a_directory);
  }
  return cause == std::errc::permission_denied && !open_to_look(to, DELETE, 0) &&
                 GetLastError() == ERROR_SHARING_VIOLATION
             ? std::make_error_code(std::errc::device_or_resource_busy)
             : cause;
}

std::error_code rename_to_new(const Path& from, const Path& to) { return move(from, to, 0); }

std::error_code make_folder(const Path& path, Access access) {
  return cause_unless(CreateDirectoryW(whole_path(path).c_str(), win32::security_for(access)));
}

std::error_code list(const Path& folder, std::vector<Path>& paths) {
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(whole_path(folder / "*").c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) {
    // An empty drive has not even the two dots.
    return GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code() : win32::last_error();
  }
  const std::unique_ptr<void, decltype(&FindClose)> kept(search, FindClose);
  do {
    // A name with half of a character could not be shown.
    if (const std::wstring name = entry.cFileName;
        name != L"." && name != L".." && win32::widen(win32::narrow(name)) == name) {
      paths.push_back(folder / name);
    }
  } while (FindNextFileW(search, &entry) != 0);
  return GetLastError() == ERROR_NO_MORE_FILES ? std::error_code() : win32::last_error();
}

Facts facts_of(const Path& path) {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr std::chrono::seconds from_1601_to_1970(11'644'473'600);
  const auto joined = [](DWORD high, DWORD low) { return (std::uint64_t{high} << 32U) | low; };
  const win32::Handle file = open_to_look(path);
  if (!file) {
    return {};
  }
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file.get()) != FILE_TYPE_DISK ||
      GetFileInformationByHandle(file.get(), &facts) == 0) {
    return {Kind::other};
  }
  const Ticks written(
      joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
  return {(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Kind::folder : Kind::file,
          joined(facts.nFileSizeHigh, facts.nFileSizeLow),
          std::chrono::system_clock::time_point(std::max(written - from_1601_to_1970, Ticks(0)))};
}

bool is_disk_full(std::error_code cause) {
  constexpr int over_quota = 1295;
  return cause.category() == std::system_category() &&
         (cause.value() == ERROR_DISK_FULL || cause.value() == ERROR_HANDLE_DISK_FULL ||
          cause.value() == over_quota);
}

int own_process() { return static_cast<int>(GetCurrentProcessId()); }

// Another user's scratch folder lets this one remove nothing.
bool is_abandoned(const Path& /*path*/, int process) {
  const win32::Handle maker =
      win32::own(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process)));
  return maker ? WaitForSingleObject(maker.get(), 0) == WAIT_OBJECT_0
               : GetLastError() == ERROR_INVALID_PARAMETER;
}

}  // namespace native

Descriptor::~Descriptor() { _close(descriptor_); }

bool remove_file(const Path& path) {
  const std::wstring whole = whole_path(path);
  return has_attribute(path, FILE_ATTRIBUTE_DIRECTORY)
             ? RemoveDirectoryW(whole.c_str()) != 0
             : !patiently([&] { return DeleteFileW(whole.c_str()); });
}

void remove_tree(const Path& path) {
  std::vector<Path> inside;
  if (!is_link(path) && is_folder(path) && !native::list(path, inside)) {
    std::ranges::for_each(inside, remove_tree);
  }
  remove_file(path);
}

void mark_as_received(const Path& path) {
  // A memory stick's file system has no place for the mark.
  int mark = -1;
  const Path stream = path.native() + L":Zone.Identifier";
  if (!native::open(stream, O_WRONLY | O_CREAT | O_TRUNC, Access::anyone, mark)) {
    [[maybe_unused]] const auto failure =
        native::write(Descriptor(mark).get(), "[ZoneTransfer]\r\nZoneId=3\r\n");
  }
}

bool is_link(const Path& path) {
  // OneDrive's files are reparse points too, but they stand for no other name.
  WIN32_FIND_DATAW entry{};
  return has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT) &&
         FindClose(FindFirstFileW(whole_path(path).c_str(), &entry)) != 0 &&
         IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

void leave_new_files_to_owner_of(const Path& /*folder*/) {}

}  // namespace mwif
