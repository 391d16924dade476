#include "mwif_pbem/settings/identity_backup.h"

#include <fmt/core.h>

#include "common/base/limits.h"

namespace mwif {
namespace {

std::string remark_in(const std::string& text, const std::string& start) {
  for (const std::string& line : split_list(text, "\n")) {
    if (line.starts_with(start)) {
      return line.substr(start.size());
    }
  }
  return "";
}

bool is_backup_of(const Identity& identity, const Path& file, const std::string& passphrase) {
  try {
    return IdentityBackup::open(file, passphrase).identity.keys() == identity.keys();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void back_up_identity(const Home& home, const Path& file, const std::string& passphrase) {
  if (passphrase.size() < shortest_passphrase) {
    refuse("weak-passphrase",
           fmt::format("a passphrase has at least {} characters", shortest_passphrase),
           "Four or five words that you will remember in ten years are good.");
  }
  const Identity identity = home.identity();
  if (path_exists(file) && !is_backup_of(identity, file, passphrase)) {
    refuse("exists", file.string() + " exists, and is left as it is", "Name another file.");
  }
  std::string text = identity.file_text();
  if (const std::optional<Profile> profile = home.profile_if_any()) {
    text += fmt::format("# name: {}\n# email: {}\n", profile->name, profile->email);
  }
  write_file(file, age::encrypt_with_passphrase(text, passphrase), Access::owner_only);
}

IdentityBackup IdentityBackup::open(const Path& file, const std::string& passphrase) {
  const Bytes bytes = read_file(file, limits::mib);
  if (!age::looks_encrypted(bytes)) {
    refuse("not-backup", file.string() + prose(" was not made by {}", Act::back_up),
           "A plain identity.txt needs only to be copied back into its folder.");
  }
  return within(file.string(), [&] {
    std::string text;
    try {
      text = age::decrypt(bytes, {}, {passphrase});
    } catch (const Error& error) {
      if (error.code() != "age-no-match") {
        throw;
      }
      refuse("wrong-passphrase", "this passphrase does not open it");
    }
    return IdentityBackup{Identity::from_file_text(text), remark_in(text, "# name: "),
                          remark_in(text, "# email: ")};
  });
}

}  // namespace mwif
