#pragma once

// The system's store of passwords: Windows' Credential Manager, or the desktop's Secret Service.

#include <optional>
#include <string>

namespace mwif::keychain {

/// What its user knows it as, as in "the Credential Manager".
[[nodiscard]] std::string title();

/// Whether it is short enough for the store.
[[nodiscard]] bool can_hold(const std::string& password);
/// Returns false where there is no store. Fails if there is one, and it does not take the password.
[[nodiscard]] bool store(const std::string& name, const std::string& password);
/// Nothing where there is no store, or it has no such password, or stays locked.
[[nodiscard]] std::optional<std::string> look_up(const std::string& name);
void forget(const std::string& name);

}  // namespace mwif::keychain
