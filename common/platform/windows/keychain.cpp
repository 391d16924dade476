#include "common/platform/keychain.h"

#include "common/base/error.h"
#include "common/platform/windows/win32.h"
// This needs windows.h before it.
#include <wincred.h>

namespace mwif::keychain {
namespace {

std::wstring target_for(const std::string& name) { return win32::widen("mwif-pbem/" + name); }

}  // namespace

std::string title() { return "Windows' Credential Manager"; }

bool can_hold(const std::string& password) {
  // CRED_MAX_CREDENTIAL_BLOB_SIZE since Windows Vista. MinGW's headers can have the older 512.
  constexpr std::size_t most_bytes = 2560;
  return password.size() * sizeof(wchar_t) <= most_bytes;
}

bool store(const std::string& name, const std::string& password) {
  std::wstring target = target_for(name);
  std::wstring user = L"mail";
  // The Credential Manager's own window reads and writes a password as UTF-16.
  std::wstring secret = win32::widen(password);
  CREDENTIALW credential{};
  credential.Type = CRED_TYPE_GENERIC;
  credential.TargetName = target.data();
  credential.UserName = user.data();
  credential.CredentialBlob = reinterpret_cast<BYTE*>(secret.data());
  credential.CredentialBlobSize = static_cast<DWORD>(secret.size() * sizeof(wchar_t));
  credential.Persist = CRED_PERSIST_LOCAL_MACHINE;
  if (CredWriteW(&credential, 0) == 0) {
    const std::error_code cause = win32::last_error();
    refuse("keychain", title() + " did not take the password: " + cause.message());
  }
  return true;
}

std::optional<std::string> look_up(const std::string& name) {
  CREDENTIALW* found = nullptr;
  if (CredReadW(target_for(name).c_str(), CRED_TYPE_GENERIC, 0, &found) == 0) {
    return std::nullopt;
  }
  const std::unique_ptr<void, decltype(&CredFree)> kept(found, CredFree);
  return win32::narrow({reinterpret_cast<const wchar_t*>(found->CredentialBlob),
                        found->CredentialBlobSize / sizeof(wchar_t)});
}

void forget(const std::string& name) {
  CredDeleteW(target_for(name).c_str(), CRED_TYPE_GENERIC, 0);
}

}  // namespace mwif::keychain
