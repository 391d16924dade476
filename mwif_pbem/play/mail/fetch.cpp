#include "mwif_pbem/play/mail/fetch.h"

#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/session/open_proposals.h"

namespace mwif {

Fetched fetch_everything(Session& session, const Home& home, bool rescan) {
  Folder& folder = session.folder();
  const Serial before = folder.state().serial();
  Fetched fetched;
  std::optional<Error> failure;
  const auto ask_server = [&](bool may_move) {
    try {
      failure.reset();
      if (may_move) {
        motion::carry_out(session.folder(), session.news());
      }

      session.fetch();
    } catch (const Error& error) {
      failure = error;
    }
  };
  ask_server(false);
  const Serial moved = folder.state().moved;
  if (const std::optional<Profile> profile = home.profile_if_any();
      profile && profile->can_fetch()) {
    fetched.haul = session.collect(profile->mailbox.value(), rescan);
  } else if (rescan) {
    refuse_without_account(home, mail::Protocol::imap);
  }
  // A server that has failed may be one that the mail has just voted to leave. The mail can
  // also hold a no, so it comes first.
  if (moved != folder.state().moved || motion::is_ready(folder)) {
    ask_server(true);
  }
  fetched.in_step = !failure;
  if (failure) {
    session.news().problems.push_back(*failure);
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
  return owes_answer(folder) || folder.is_retired() ||
         ((due || over) && (status.missing.empty() || !profile || !profile->can_fetch()));
}

bool can_wait_out(const Error& problem) {
  return problem.fault() == Fault::temporary ||
         contains(Strings{"damaged", "forged", "text-differs", "not-yours", "too-large",
                          newer_format, "mail-folder", "mail-recipient", "mail-refused"},
                  problem.code());
}

}  // namespace mwif
