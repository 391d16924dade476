#include "mwif_pbem/folder/secret_keys.h"

#include "mwif_pbem/folder/journal.h"

namespace mwif::keys {

age::Identity own(const Folder& folder) {
  return age::Identity(hmac_sha256(folder.identity().secret().bytes(),
                                   "mwif-pbem/1 secrets " + folder.terms().id().text()));
}

std::vector<age::Recipient> readers(const Folder& folder, Audience audience) {
  std::vector<age::Recipient> all = {own(folder).recipient()};
  for (const Seat seat : folder.now().audience(folder.seat(), audience)) {
    if (seat != folder.seat()) {
      all.push_back(folder.state().member(seat).keys.value().encryption);
    }
  }
  return all;
}

std::vector<age::Identity> held_for(const Folder& folder, Serial done) {
  std::vector<age::Identity> held = {own(folder), folder.identity().decryption()};
  if (const auto cover = done == 0 ? std::nullopt : journal::event(folder, done).body().key) {
    try {
      held.push_back(journal::openings_for(folder, done).open<age::Identity>(*cover));
    } catch (const Error&) {
      return held;  // It is not yet released, or is no key. The audit tells which.
    }
  }
  return held;
}

}  // namespace mwif::keys
