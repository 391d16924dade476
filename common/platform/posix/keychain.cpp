#include "common/platform/keychain.h"

#include <libsecret/secret.h>

#include <memory>

#include "common/base/error.h"

namespace mwif::keychain {
namespace {

const SecretSchema* schema() {
  static const SecretSchema* const made =
      secret_schema_new("mwif-pbem", SECRET_SCHEMA_NONE, "name", SECRET_SCHEMA_ATTRIBUTE_STRING,
                        static_cast<char*>(nullptr));
  return made;
}

bool has_service() {
  const std::unique_ptr<SecretService, void (*)(void*)> service(
      secret_service_get_sync(SECRET_SERVICE_OPEN_SESSION, nullptr, nullptr), g_object_unref);
  return service != nullptr;
}

}  // namespace

std::string title() { return "your desktop's keyring"; }

bool can_hold(const std::string& /*password*/) { return true; }

bool store(const std::string& name, const std::string& password) {
  if (!has_service()) {
    return false;
  }
  GError* failure = nullptr;
  if (secret_password_store_sync(schema(), SECRET_COLLECTION_DEFAULT, "mwif-pbem: mail password",
                                 password.c_str(), nullptr, &failure, "name", name.c_str(),
                                 nullptr) == 0) {
    const std::unique_ptr<GError, void (*)(GError*)> kept(failure, g_error_free);
    refuse("keychain",
           title() + " did not take the password: " + (kept ? kept->message : "it stayed locked"),
           "Unlock it and try again, or write the password into player.ini.");
  }
  return true;
}

std::optional<std::string> look_up(const std::string& name) {
  const std::unique_ptr<char, void (*)(char*)> found(
      secret_password_lookup_sync(schema(), nullptr, nullptr, "name", name.c_str(), nullptr),
      secret_password_free);
  return found ? std::optional<std::string>(found.get()) : std::nullopt;
}

void forget(const std::string& name) {
  secret_password_clear_sync(schema(), nullptr, nullptr, "name", name.c_str(), nullptr);
}

}  // namespace mwif::keychain
