#include "mwif_pbem/play/turn/turn_requests.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/ask_options.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/play/turn/referee_checks.h"
#include "mwif_pbem/play/turn/secrets.h"
#include "mwif_pbem/post/out/message_mail.h"
#include "mwif_pbem/record_log/force_pools.h"

namespace mwif {
namespace {

/// How the game looked to the player when they typed the command.
class View {
 public:
  explicit View(const Folder& folder)
      : phase_(folder.state().phase.id),
        first_own_(folder.me().unbound.empty() ? folder.me().latest + 1
                                               : folder.me().unbound.front()),
        was_due_(folder.state().status == Status::playing &&
                 contains(folder.now().due(), folder.seat())) {}

  /// This player's events from here on are all that the command could be repeating.
  [[nodiscard]] Serial first_own() const { return first_own_; }
  [[nodiscard]] const Digest& phase() const { return phase_; }

  [[nodiscard]] bool is_outdated(const Folder& folder) const {
    return was_due_ &&
           (folder.state().phase.id != phase_ || !contains(folder.now().due(), folder.seat()));
  }

  void check_still_true(Session& session) const {
    const Folder& folder = session.folder();
    if (is_outdated(folder)) {
      try_later("overtaken",
                "the game has moved on since this folder last saw it: " + folder.now().who_is_due(),
                prose("Nothing was sent, and nothing is lost. {} shows where the game stands.",
                      Act::status));
    }
    if (session.news().draft_set_aside) {
      try_later("overtaken", "your draft was set aside, so nothing was sent",
                prose("Look at {}, and try again.", Act::log));
    }
    session.check_can_act();
  }

 private:
  Digest phase_;
  Serial first_own_;
  bool was_due_;
};

bool asks_for(const Throw& thrown, Purpose wanted) {
  const std::string typed = replace_all(lower(squeeze(wanted.step)), " ", "-");
  const OpenStep step{thrown.purpose.value().step,
                      thrown.result ? thrown.result->title : thrown.purpose->title, 0, nullptr};
  wanted.step = step.id;
  return (typed == lower(step.id) || typed == step.word()) && same_throw(*thrown.purpose, wanted);
}

/// The first result of a throw that was made in the phase which the player had in mind.
std::optional<Serial> result_in_view(const Folder& folder, const View& view,
                                     const Purpose& wanted) {
  for (const Event& own : journal::own_events_after(folder, view.first_own() - 1)) {
    if (is_throw(own.kind()) && own.request.document.phase == view.phase() &&
        asks_for(journal::throw_at(folder, own.serial()), wanted)) {
      return own.serial();
    }
  }
  return std::nullopt;
}

/// A roll that closes its phase can be typed again only after that phase.
std::optional<Serial> closing_result(const Folder& folder, const Purpose& wanted) {
  const Serial latest = folder.me().latest;
  if (latest != 0 && is_throw(journal::event(folder, latest).kind()) &&
      asks_for(journal::throw_at(folder, latest), wanted)) {
    return latest;
  }
  return std::nullopt;
}

ThrowOutcome outcome_of(const Folder& folder, Serial serial, bool repeat) {
  const Event event = journal::event(folder, serial);
  return {journal::throw_at(folder, serial), repeat, event.body().lodged.has_value(),
          event.body().cover.has_value()};
}

/// Whether anything was added since the last throw for some other subject.
bool binds_something_new(const Folder& folder, const Items& fresh, const std::string& subject) {
  if (!fresh.empty()) {
    return true;
  }
  for (const Serial serial : std::views::reverse(FinalMoves::throws(folder))) {
    if (fold(journal::throw_at(folder, serial).purpose.value().subject) != fold(subject)) {
      return false;
    }
    if (!draft::lodged_with(folder, serial).empty()) {
      return true;
    }
  }
  return false;
}

/// The request that must have its receipt before the server is shown this throw. Otherwise a
/// teammate could overtake it, and a host who plays could change the orders or the pool to suit.
std::optional<wire::Submission> way_clearer(const Folder& folder, Kind kind,
                                            const Purpose& purpose) {
  const Situation now = folder.now();
  if (now.is_aside(folder.seat(), kind, purpose)) {
    return std::nullopt;
  }
  const Step* step = now.table().ruleset->thrown_step(purpose.step);
  const bool consults =
      (kind == Kind::ask && !purpose.live) ||
      (kind == Kind::roll && step != nullptr && !(step->reroll + step->deferral).empty());
  const bool exposed = now.is_fluid_for(folder.seat()) &&
                       (now.is_sealed() ? kind == Kind::draw && !purpose.pool.empty() : consults);
  if (exposed && now.has_semantics(2)) {
    return requests::freeze(folder);
  }
  if (now.is_contested(folder.seat()) ||
      (exposed && consults && !contains(now.state().phase.begun, folder.seat()))) {
    return requests::take(folder);
  }
  return std::nullopt;
}

Serial make_throw(Session& session, const ThrowWish& wish, const Purpose& purpose, bool combat) {
  Folder& folder = session.folder();
  check_throw_is_legal(folder, wish.kind, purpose);
  if (!wish.attach.empty() && folder.now().phase().bare) {
    refuse("no-entries", "phase " + folder.now().phase().label() + " takes no attachments",
           prose("Leave out {}.", Act::with_attach));
  }
  const ReadyFiles ready = prepare_files(session, {wish.attach, wish.purpose.secret, wish.packing});
  const draft::Loose loose = extended_draft(folder, ready.items());
  if (!wish.warn) {
    session.news().tell(ready.warnings);
  } else if (!ready.warnings.empty()) {
    wish.warn(ready.warnings);
  }
  wire::Submission submission = requests::thrown(folder, wish.kind, purpose, loose.items);
  if (wish.kind == Kind::ask && !purpose.live) {
    const Step* step = folder.terms().charter().ruleset->thrown_step(purpose.step);
    check_options_whole(step->question.value(), purpose.from);
  }
  if (const auto first = way_clearer(folder, wish.kind, purpose)) {
    session.send(*first);
    submission = requests::thrown(folder, wish.kind, purpose, loose.items);
  }
  const bool warn = combat && !binds_something_new(folder, loose.items, purpose.subject);
  const Event event = session.send(submission, [&] {
    ready.store(folder);
    draft::set_loose(folder, loose);
  });
  if (warn) {
    session.news().tell(
        "nothing-made-final",
        prose("Warning: this combat roll makes no new move final, so nothing shows what the attack "
              "was. Add your moves, or attach a VASSAL log with {}, before you roll.",
              Action{Act::with_attach, {"FILE"}}));
  }
  return event.serial();
}

Picks read_picks(const Folder& folder, const Strings& typed) {
  Picks picks;
  for (const std::string& word : split_list(join(typed, ","), ",")) {
    const std::size_t equals = word.find('=');
    const bool named = equals != std::string::npos;
    const Pick pick{
        named ? std::optional(seat_named(folder, word.substr(0, equals))) : std::nullopt,
        replace_all(lower(squeeze(word.substr(named ? equals + 1 : 0))), " ", "-")};
    if (!contains(picks, pick)) {
      picks.push_back(pick);
    }
  }
  return picks;
}

}  // namespace

bool take_baton(Session& session) {
  const Folder& folder = session.folder();
  const View view(folder);
  session.fetch();
  view.check_still_true(session);
  if (contains(folder.state().phase.begun, folder.seat())) {
    return false;
  }
  session.send(requests::take(folder));
  return true;
}

ThrowOutcome throw_dice(Session& session, const ThrowWish& wish) {
  const Folder& folder = session.folder();
  const View view(folder);
  Purpose purpose = spelt_out(folder, wish.kind, wish.purpose);
  session.let_emails_wait();
  const std::optional<Event> resumed = session.fetch();
  const auto repeat_of = [&](Serial first) {
    return outcome_of(folder, first, !resumed || resumed->serial() != first);
  };
  if (view.is_outdated(folder)) {
    if (const auto first = result_in_view(folder, view, purpose)) {
      return repeat_of(*first);
    }
  }
  bool combat = false;
  try {
    check_due(folder.now(), folder.seat());
    combat = complete(folder, wish.kind, purpose);
  } catch (const Error&) {
    if (const auto first = closing_result(folder, purpose)) {
      return repeat_of(*first);
    }
    view.check_still_true(session);
    throw;
  }
  const Situation now = folder.now();
  const Ledger ledger = ledger_of(now, folder.seat(), journal::own_openings(folder));
  if (const auto first = earlier_result(now.table(), ledger, folder.seat(), purpose)) {
    return repeat_of(*first);
  }
  view.check_still_true(session);
  if (const auto name = purpose.stated.find(force_pools::stated_name);
      wish.kind == Kind::draw && name != purpose.stated.end() &&
      purpose.count > std::ssize(purpose.from)) {
    refuse("bad-pool", fmt::format("cannot draw {} from the force pool {}, which has {}",
                                   purpose.count, name->second, purpose.from.size()));
  }
  if (!wish.held_by.empty()) {
    purpose.from =
        secrets::hand_named(folder, pool_spelt_out(wish.purpose.pool), wish.held_by, wish.held_in);
  }
  const Serial serial = make_throw(session, wish, purpose, combat);
  session.news().tell(notices_on(folder, journal::throw_at(folder, serial)));
  return outcome_of(folder, serial, false);
}

Throw change_pool(Session& session, const Purpose& change) {
  const Folder& folder = session.folder();
  const View view(folder);
  if (const auto resumed = session.fetch(); resumed && resumed->kind() == Kind::pool) {
    return journal::throw_at(folder, resumed->serial());
  }
  view.check_still_true(session);
  return journal::throw_at(folder, make_throw(session, {Kind::pool, {}, {}}, change, false));
}

void give_up_lost_chits(Session& session, const Throw& draw) {
  const Folder& folder = session.folder();
  if (draw.purpose.value().step != forfeit_step || !draw.result) {
    return;
  }
  for (const auto& [name, pool] : Pools(folder.state().pools)) {
    Strings lost;
    for (const auto& [number, holder] : pool.held) {
      if (holder == folder.seat() && contains(draw.result->drawn, "#" + number)) {
        lost.push_back(number);
      }
    }
    if (!lost.empty()) {
      const Throw returned = change_pool(
          session, {.step = std::string(return_to_pool), .round = 1, .from = lost, .pool = name});
      session.news().tell("chits-returned", line_of(returned));
    }
  }
}

bool reopen_phase(Session& session) {
  const Folder& folder = session.folder();
  session.fetch();
  const Serial latest = folder.me().latest;
  if (latest != 0 && journal::event(folder, latest).kind() == Kind::reopen) {
    return false;
  }
  const auto& last = folder.state().reopening;
  session.send(requests::change(folder, Kind::reopen, {.about = last ? last->serial : latest}));
  return true;
}

Event finish_phase(Session& session, const FinishWish& wish) {
  const Folder& folder = session.folder();
  const View view(folder);
  if (const auto resumed = session.fetch(); resumed && resumed->kind() == Kind::done) {
    return *resumed;
  }
  view.check_still_true(session);
  if (const std::vector<Attachment> lost = lost_attachments(folder); !lost.empty()) {
    refuse("attachment-lost",
           fmt::format("this folder lacks \"{}\", which a roll has made final (SHA-256 {})",
                       lost.front().name, lost.front().hash.text()),
           how_to_supply_again());
  }
  requests::Finish finish{
      {read_picks(folder, wish.choose), bids_spelt_out(folder, wish.stated)}, wish.for_side, {}};
  finish.decision.eliminates = eliminations(folder, wish.eliminate);
  if (!wish.pass_to.empty()) {
    finish.pass_to = seat_named(folder, wish.pass_to);
  }
  const std::string message = replace_all(replace_all(wish.message, "\r", ""), "\t", " ");
  // Such a phase has no packet, so a note in the request would be the server's to read.
  std::optional<PlayerMessage> aside;
  if (folder.now().phase().bare && folder.terms().charter().server_delivery &&
      !trim(message).empty()) {
    aside = {.nonce = sha256(folder.state().phase.id.text() + message),
             .to = outbox::table_of(folder),
             .time = now(),
             .text = valid_utf8(trim(message))};
  } else if (folder.now().phase().bare) {
    finish.decision.note = trim(message);
  }
  const draft::Loose loose = extended_draft(folder, note_items(message));
  return session.send(requests::done(folder, finish, loose.items), [&] {
    if (aside) {
      outbox::write_message(session.folder(), *aside, {}, session.news());
    }
  });
}

}  // namespace mwif
