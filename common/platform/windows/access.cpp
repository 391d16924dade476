// Who may read a file.

#include "common/platform/windows/win32.h"
// These need windows.h before them.
#include <aclapi.h>
#include <sddl.h>

#include "common/base/error.h"

namespace mwif {
namespace {

std::wstring text_of(PSID sid) {
  wchar_t* text = nullptr;
  if (ConvertSidToStringSidW(sid, &text) == 0) {
    return {};
  }
  const win32::LocalMemory kept(text, LocalFree);
  return text;
}

std::wstring own_sid() {
  struct {
    TOKEN_USER user;
    std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
  } found{};
  HANDLE token = nullptr;
  DWORD size = 0;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
  if (GetTokenInformation(win32::own(token).get(), TokenUser, &found, sizeof found, &size) == 0) {
    refuse("file", "Windows does not say who its user is: " + win32::last_error().message());
  }
  return text_of(found.user.User.Sid);
}

/// Those who can take any file, as root can.
bool is_almighty(PSID sid) {
  return IsWellKnownSid(sid, WinLocalSystemSid) != 0 ||
         IsWellKnownSid(sid, WinBuiltinAdministratorsSid) != 0;
}

}  // namespace

SECURITY_ATTRIBUTES* win32::security_for(Access access) {
  if (access == Access::anyone) {
    return nullptr;
  }
  static SECURITY_ATTRIBUTES owner_only = [] {
    // All rights for the user and the system, also to what is made inside, and none inherited.
    const std::wstring rights = L"D:P(A;OICI;FA;;;" + own_sid() + L")(A;OICI;FA;;;SY)";
    SECURITY_ATTRIBUTES made{sizeof made, nullptr, FALSE};
    if (ConvertStringSecurityDescriptorToSecurityDescriptorW(
            rights.c_str(), SDDL_REVISION_1, &made.lpSecurityDescriptor, nullptr) == 0) {
      refuse("file", "Windows cannot keep a file private: " + last_error().message());
    }
    return made;
  }();
  return &owner_only;
}

bool others_can_read(const Path& path) {
  PACL rights = nullptr;
  PSECURITY_DESCRIPTOR all = nullptr;
  if (GetNamedSecurityInfoW(win32::whole_path(path).c_str(), SE_FILE_OBJECT,
                            DACL_SECURITY_INFORMATION, nullptr, nullptr, &rights, nullptr,
                            &all) != ERROR_SUCCESS) {
    return false;
  }
  const win32::LocalMemory kept(all, LocalFree);
  for (DWORD index = 0; rights != nullptr && index < rights->AceCount; ++index) {
    void* entry = nullptr;
    GetAce(rights, index, &entry);
    auto& right = *static_cast<ACCESS_ALLOWED_ACE*>(entry);
    if (right.Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
        (right.Header.AceFlags & INHERIT_ONLY_ACE) == 0 &&
        (right.Mask & (FILE_READ_DATA | GENERIC_READ | GENERIC_ALL)) != 0 &&
        !is_almighty(&right.SidStart) && text_of(&right.SidStart) != own_sid()) {
      return true;
    }
  }
  // A memory stick's file system keeps no rights, and lets anyone in.
  return rights == nullptr;
}

std::string command_to_make_private(const Path& path) {
  return "icacls \"" + path.string() + "\" /inheritance:r /grant:r *" + win32::narrow(own_sid()) +
         ":F";
}

}  // namespace mwif
