// GCC 12 turns a text into a path byte by byte, though it gives a path back as UTF-8. The linker
// puts this function in the place of the one that does so: see common/CMakeLists.txt.

#include <cwchar>
#include <locale>

#include "common/platform/windows/win32.h"

namespace mwif::win32 {

/// `std::codecvt<wchar_t, char>::do_in`. A path's constructor gives it the whole text at once.
// NOLINTNEXTLINE(misc-use-internal-linkage): the linker calls it
std::codecvt_base::result read_path_text(
    const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, const wchar_t* to_end,
    wchar_t*& to_next) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

std::codecvt_base::result read_path_text(const void* /*facet*/, std::mbstate_t& /*state*/,
                                         const char* from, const char* from_end,
                                         const char*& from_next, wchar_t* to, const wchar_t* to_end,
                                         wchar_t*& to_next) {
  const std::wstring wide = widen({from, from_end});
  const bool fits = std::ssize(wide) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? to + wide.copy(to, wide.size()) : to;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}

}  // namespace mwif::win32
