#pragma once

// What the files of the Windows half share.

#include <windows.h>

#include <memory>
#include <system_error>

#include "common/platform/files.h"

namespace mwif::win32 {

[[nodiscard]] std::wstring widen(std::string_view text);
[[nodiscard]] std::string narrow(std::wstring_view text);

/// The path from its drive on, in the form that has no limit of 260 characters where it needs that.
[[nodiscard]] std::wstring whole_path(const Path& path);

/// The cause of this thread's last failure.
[[nodiscard]] std::error_code last_error();

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
/// It is null for either of the values with which Windows reports a failure.
[[nodiscard]] Handle own(HANDLE handle);
[[nodiscard]] HANDLE handle_of(int descriptor);
/// The descriptor takes the handle over.
[[nodiscard]] int descriptor_for(HANDLE handle, int flags = 0);
[[nodiscard]] bool is_console(HANDLE handle);

/// Memory that Windows has allocated.
using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

/// What a new file or folder must be given. It stays valid, and is null for `Access::anyone`.
[[nodiscard]] SECURITY_ATTRIBUTES* security_for(Access access);

}  // namespace mwif::win32
