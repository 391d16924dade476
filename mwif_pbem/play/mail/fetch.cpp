#include "mwif_pbem/play/mail/fetch.h"

#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/session/open_proposals.h"
#include "mwif_pbem/play/turn/live_answers.h"
#include "mwif_pbem/post/out/server_delivery.h"

namespace mwif {
namespace {

void add_haul(Haul& haul, Haul more) {
  std::ranges::move(more.arrivals, std::back_inserter(haul.arrivals));
  haul.passed_over += more.passed_over;
  haul.tally = more.tally ? std::move(more.tally) : std::move(haul.tally);
}

/// What goes wrong here keeps nothing from this player.
void follow_own_emails(Session& session) {
  try {
    follow_handed(session.folder(), session.news());
  } catch (const Error& error) {
    session.news().unsent.push_back(error);
  }
}

}  // namespace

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
      add_haul(fetched.haul, session.collect_carried(rescan));
    } catch (const Error& error) {
      failure = error;
    }
  };
  ask_server(false);
  const Serial moved = folder.state().moved;
  if (const std::optional<Profile> profile = home.profile_if_any();
      profile && profile->can_fetch()) {
    add_haul(fetched.haul, session.collect(profile->mailbox.value(), rescan));
  } else if (rescan && !folder.terms().charter().server_delivery) {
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
  } else {
    follow_own_emails(session);
  }
  post_waiting(folder, home, Retry::hopeful, session.news());
  fetched.events = static_cast<std::size_t>(folder.state().serial() - before);
  return fetched;
}

bool is_wait_over(const Folder& folder, const Home& home) {
  const GameStatus status = status_of(folder);
  const std::optional<Profile> profile = home.profile_if_any();
  const bool due = folder.state().status == Status::playing &&
                   contains(folder.now().due(), folder.seat()) && !awaits_answer(folder);
  const bool over = folder.state().status == Status::finished;
  const bool by_hand =
      !folder.terms().charter().server_delivery && (!profile || !profile->can_fetch());
  const bool asked = std::ranges::any_of(questions_for(folder), [&](const OpenQuestion& open) {
    return by_hand || has_moves_of(folder, open);
  });
  return owes_answer(folder) || asked || folder.is_retired() ||
         ((due || over) && (status.missing.empty() || by_hand));
}

bool can_wait_out(const Error& problem) {
  return problem.fault() == Fault::temporary ||
         contains(Strings{"damaged", "forged", "text-differs", "not-yours", "too-large", "unopened",
                          newer_format, "mail-folder", "mail-recipient", "mail-refused"},
                  problem.code());
}

}  // namespace mwif
