#include "mwif_pbem/play/fetching.h"

#include "mwif_pbem/play/status.h"

namespace mwif {

Fetched fetch_everything(Session& session, const Home& home, bool rescan) {
  const Folder& folder = session.folder();
  const Serial before = folder.state().serial();
  Fetched fetched;
  try {
    session.fetch();
    fetched.in_step = true;
  } catch (const Error& error) {
    if (error.fault() != Fault::temporary) {
      throw;
    }
    session.news().problems.push_back(error);
  }
  if (const std::optional<Profile> profile = home.profile_if_any();
      profile && profile->can_fetch()) {
    fetched.haul = session.collect(profile->mailbox.value(), rescan);
  } else if (rescan) {
    refuse_without_account(home, mail::Protocol::imap);
  }
  post_waiting(folder, home, Retry::hopeful, session.news());
  fetched.events = static_cast<std::size_t>(folder.state().serial() - before);
  return fetched;
}

bool is_wait_over(const Folder& folder, const Home& home) {
  const GameStatus status = status_of(folder);
  const std::optional<Profile> profile = home.profile_if_any();
  const bool due =
      folder.state().status == Status::playing && contains(folder.now().due(), folder.seat());
  const bool over = folder.state().status == Status::finished;
  return (due || over) && (status.missing.empty() || !profile || !profile->can_fetch());
}

bool can_wait_out(const Error& problem) {
  return problem.fault() == Fault::temporary ||
         contains(Strings{"damaged", "forged", "text-differs", "not-yours", "too-large",
                          newer_format, "mail-folder", "mail-recipient", "mail-refused"},
                  problem.code());
}

}  // namespace mwif
