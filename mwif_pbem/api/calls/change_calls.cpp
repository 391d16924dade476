#include "common/base/address.h"
#include "common/base/unicode.h"
#include "common/journal/enact.h"
#include "mwif_pbem/api/calls/overview_of.h"
#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/play/changes/move_proposal.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/start/new_game.h"

namespace mwif {
namespace {

api::Manner changing(Prose misuse = {}) {
  return {Use::write, api::Effect::moves_on, std::move(misuse)};
}

api::Changed changed_in(const Folder& folder) {
  return {folder.state().serial(), api::pause_of(folder)};
}

Prose misuse_of_proposal(const api::ProposeRequest& request) {
  const api::Entries& entries = request.entries;
  switch (request.cure) {
    case Cure::amend:
      return api::misuse_if(
          entries.entries.empty() ? entries.file.empty() && request.attach.empty()
                                  : !entries.file.empty(),
          prose("an amendment needs an entry, {} or {}", Action{Act::with_file, {"FILE"}},
                Action{Act::with_attach, {"FILE"}}));
    case Cure::skip:
      return api::misuse_if(request.turn.empty() && request.impulse == 0,
                            "a skip needs a turn or an impulse");
    case Cure::rewind:
      if (request.keep_dice) {
        return api::misuse_if(request.event != 0, "the phase to reopen goes by its label");
      }
      return api::misuse_if(request.phase.empty() == (request.event == 0),
                            "a rewind needs a phase, by its label or by its event");
    case Cure::reseat:
      return api::misuse_if(
          !request.name.empty() && request.email.empty(),
          prose("a substitute needs {} as well as {}", Act::with_email, Act::with_name));
    default:
      return {};
  }
}

/// What is left out stays as it is, but a turn starts with its first impulse.
Skip skip_meant(const Folder& folder, const api::ProposeRequest& request) {
  const Position& at = folder.state().position;
  const Ruleset& ruleset = folder.terms().charter().ruleset;
  const auto side = [&](const std::string& typed, const std::string& usual) {
    const auto named = std::ranges::find(ruleset.sides, fold(typed),
                                         [](const Side& each) { return fold(each.name); });
    if (named != ruleset.sides.end()) {
      return named->name;
    }
    return typed.empty() ? usual : typed;
  };
  const int turn = request.turn.empty() ? at.turn : turn_named(folder, request.turn);
  const std::string first = side(request.first, at.first);
  return {turn, request.impulse == 0 && has_impulses(ruleset) ? 1 : request.impulse, first,
          side(request.initiative, turn == at.turn ? at.initiative : first)};
}

void make_proposal(api::Call& call, const api::ProposeRequest& request) {
  Session& session = call.session();
  const Folder& folder = session.folder();
  Plea plea{request.message, {}};
  for (const std::string& name : request.missing) {
    plea.missing.push_back(seat_named(folder, name));
  }
  switch (request.cure) {
    case Cure::amend:
      propose_amendment(session, api::entries_meant(session, request.entries), request.attach, plea,
                        api::packing_meant(request.as_is));
      break;
    case Cure::skip:
      session.refresh();
      propose_amendment(session, api::entries_meant(session, request.entries), request.attach, plea,
                        api::packing_meant(request.as_is), skip_meant(folder, request));
      break;
    case Cure::rewind:
      request.keep_dice ? propose_reopening(session, request.phase, plea)
                        : propose_rewind(session, request.phase, request.event, plea);
      break;
    case Cure::reseat:
      propose_reseat(session,
                     {seat_named(folder, request.player), request.name, request.email,
                      read_player_keys(api::text_or_file(request.keys))},
                     plea);
      break;
    case Cure::remove:
      propose_removal(session, seat_named(folder, request.player), plea);
      break;
    case Cure::move:
      propose_move(
          session,
          api::server_meant(call.home(), request.server, request.server_key, request.allow_http),
          plea);
      break;
    default:
      propose(session, request.cure, plea);
  }
}

}  // namespace

api::Reply<api::Changed> Client::dispute(const api::DisputeRequest& request) {
  const Prose misuse =
      api::misuse_if(trim(request.message).empty(),
                     prose("say what is wrong, with {}", Action{Act::with_message, {"TEXT"}}));
  return runner_->in_game(changing(misuse), [&](api::Call& call) {
    const Serial number =
        mwif::dispute(call.session(), request.message,
                      request.evidence.empty() ? std::nullopt : std::optional(request.evidence));
    api::Changed changed = changed_in(call.folder());
    changed.dispute = number;
    return changed;
  });
}

api::Reply<api::Changed> Client::withdraw_dispute() {
  return runner_->in_game(changing(), [](api::Call& call) {
    mwif::withdraw_dispute(call.session());
    return changed_in(call.folder());
  });
}

api::Reply<api::Changed> Client::propose(const api::ProposeRequest& request) {
  return runner_->in_game(changing(misuse_of_proposal(request)), [&](api::Call& call) {
    make_proposal(call, request);
    return changed_in(call.folder());
  });
}

api::Reply<api::Changed> Client::withdraw_proposal() {
  return runner_->in_game(changing(), [](api::Call& call) {
    mwif::withdraw_proposal(call.session());
    return changed_in(call.folder());
  });
}

api::Reply<api::Changed> Client::phases() {
  return runner_->in_game({Use::read, api::Effect::moves_on}, [](api::Call& call) {
    const Folder& folder = call.folder();
    api::Changed changed = changed_in(folder);
    changed.phases.emplace();
    for (const Checkpoint& checkpoint : changes::checkpoints(folder)) {
      changed.phases->push_back(
          {checkpoint.serial, position_text(folder.now().table(), checkpoint.position)});
    }
    return changed;
  });
}

api::Reply<api::Changed> Client::consent(const api::ConsentRequest& request) {
  return runner_->in_game(changing(), [&](api::Call& call) {
    const Answered answered = answer_proposal(call.session(), request.number, request.decline);
    api::Changed changed = changed_in(call.folder());
    changed.answered_before = answered == Answered::before;
    changed.accepted_server =
        answered == Answered::server_accepted ? call.folder().server().url : "";
    return changed;
  });
}

api::Reply<api::Enacted> Client::address(const api::AddressRequest& request) {
  return runner_->in_game(changing(), [&](api::Call& call) {
    const std::string email(trim(request.email));
    const bool is_new = change_address(call.session(), email);
    if (const auto profile = call.home().profile_if_any();
        profile && !is_same_mailbox(profile->email, email)) {
      call.news().tell(
          "other-address",
          prose("Your settings are still for {old}. To send and fetch as {new}, edit {file}.",
                profile->email, email, call.home().profile_path().string()));
    }
    return api::Enacted{call.folder().state().serial(), is_new, email};
  });
}

api::Reply<api::Enacted> Client::start() {
  return runner_->in_game(changing(), [](api::Call& call) {
    const bool is_new = start_game(call.session());
    return api::Enacted{
        call.folder().state().serial(), is_new, {}, call.folder().now().table().names};
  });
}

api::Reply<api::Enacted> Client::leave() {
  return runner_->in_game(changing(), [](api::Call& call) {
    const bool is_new = leave_game(call.session());
    return api::Enacted{call.folder().state().serial(), is_new};
  });
}

}  // namespace mwif
