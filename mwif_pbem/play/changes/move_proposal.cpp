#include "mwif_pbem/play/changes/move_proposal.h"

#include <fmt/core.h>

#include "common/platform/system.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/link/server_move.h"

namespace mwif {
namespace {

/// The game may be leaving its server because that is dead, or lies.
void refresh_if_possible(Session& session) {
  try {
    session.refresh();
  } catch (const Error& error) {
    if (error.is_of_storage()) {
      throw;
    }
    session.news().tell("server-passed-over",
                        prose("Going on without the present dice server: {cause}.", error.what()));
  }
}

void cast_vote(Session& session, const Ballot& ballot, bool declines) {
  changes::check_may_request(session.folder());
  if (session.folder().role() != Role::active) {
    refuse("no-seat", "only an active player votes on a move");
  }
  if (session.folder().me().arriving) {
    refuse(
        "no-seat", "you have no vote until a dice server has receipted your joining",
        "The others can move the game without you, by a teammate's consent or after the notice.");
  }
  motion::vote(session.folder(), ballot, declines);
  session.tidy();
  motion::carry_out(session.folder(), session.news());
  if (!declines && !motion::open(session.folder())) {
    session.refresh();
  }
  session.tidy();
}

}  // namespace

void propose_move(Session& session, const ServerSetting& server, const Plea& plea) {
  const Folder& folder = session.folder();
  if (folder.state().status != Status::playing) {
    refuse("not-playing", "only a running game can move: " + folder.now().who_is_due());
  }
  Proposal proposal = proposal_of(Cure::move, plea);
  const wire::ServerInfo offered = offer_of_server(server);
  if (offered.semantics < folder.terms().charter().semantics) {
    refuse("old-server", "the dice server at " + server.url + " is too old for this game's rules",
           "Ask its operator to upgrade emwif, or choose another.");
  }
  proposal.server = {server.name, server.url, offered.key, server.allow_http};
  refresh_if_possible(session);
  const std::optional<Ballot> open = motion::open(folder);
  if (open && encode(open->motion.proposal) != encode(proposal)) {
    refuse("proposal-open",
           folder.name_of(open->motion.seat) +
               "'s proposal to move is open, and there is one at a time",
           open->motion.seat == folder.seat()
               ? prose("{} takes it back.", Act::withdraw_proposal)
               : prose("Answer it with {}, or add {}.", Act::consent, Act::with_decline));
  }

  cast_vote(session,
            open.value_or(Ballot{
                {}, {folder.terms().id(), folder.seat(), random_secret(), now(), proposal}, {}}),
            false);
}

Answered answer_motion(Session& session, bool declines) {
  const Folder& folder = session.folder();
  const bool before = !declines && motion::has_consented(folder);
  const Digest shown = hash_of(motion::open(folder).value().motion);
  refresh_if_possible(session);
  if (const std::optional<Ballot> ballot = motion::open(folder)) {
    if (hash_of(ballot->motion) != shown) {
      try_later("overtaken", "another proposal to move has come, so nothing was sent",
                prose("Read it with {}, and try again.", Act::status));
    }
    cast_vote(session, *ballot, declines);
  } else if (!before) {
    refuse("no-proposal", "the proposal to move is no longer open");
  }
  return before ? Answered::before : Answered::now;
}

}  // namespace mwif
