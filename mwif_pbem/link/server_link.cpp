#include "mwif_pbem/link/server_link.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/kept_secrets.h"
#include "mwif_pbem/folder/overtaken_throws.h"
#include "mwif_pbem/link/server_healing.h"
#include "mwif_pbem/link/server_records.h"

namespace mwif {
namespace {

constexpr int most_sends = 4;

/// What a server says that has never heard of the game, or of this player's key.
bool is_stranger_there(const wire::Reply& reply) {
  return contains(Strings{"no-game", "bad-signature"}, problem_code(reply));
}

}  // namespace

Link::Link(Folder& folder, News& news, std::optional<ServerPin> another)
    : folder_(&folder), news_(&news), another_(std::move(another)) {}

const ServerPin& Link::server() const { return another_ ? *another_ : folder_->server(); }

HttpClient& Link::http() {
  if (!http_ || http_since_ != folder_->state().moved) {
    http_.emplace(server());
    http_since_ = folder_->state().moved;
  }
  return *http_;
}

wire::Reply Link::ask_for_journal(Serial from) {
  const std::string query = encode(query_from(*folder_, std::max<Serial>(from, 1)));
  // A long game has more pages than a server gives in a minute.
  return paging_ ? post_patiently(http(), wire::journal_route, query)
                 : http().post(wire::journal_route, query);
}

wire::Page Link::read_page(const wire::Reply& reply) {
  auto page = body_of<wire::Page>(http(), reply);
  folder_->atomically([&] {
    for (const wire::Record& record : page.records) {
      absorb(*folder_, record, *news_);
    }
  });
  const bool more = synced(*folder_) < page.newest;
  if (std::exchange(paging_, more) || more) {
    note_progress(news_->progress, "Fetching the game", synced(*folder_), page.newest);
  }
  return page;
}

bool Link::is_behind(const wire::Page& page) const {
  return page.newest <
         (folder_->is_retired() ? folder_->retired_with() : folder_->state().serial());
}

void Link::heal(Serial newest, bool again) {
  const Serial held = folder_->state().serial();
  const Json proof = Json::object({{"held", to_json(journal::event(*folder_, held))}});
  const std::string gap = fmt::format(
      "the dice server's journal {}, but you hold its receipt #{}",
      newest == 0 ? "lacks this game or your seat" : fmt::format("ends at #{}", newest), held);
  if (again) {
    journal::accuse_server(
        *folder_, Error(Fault::verification, "server-behind", gap + ": it is hiding events"),
        proof);
  }
  if (newest == 0) {
    check_server_key(server().url, server().allow_http, server().key);
  } else {
    read_page(ask_for_journal(newest));  // Where its history is another, this keeps the proof.
  }
  static_cast<void>(folder_->keep_evidence("server-behind.json", proof.text()));
  handback::events(*folder_, http(), held, news_->progress);
  news_->tell("server-healed",
              "Warning: " + gap +
                  ". It had been put back to an old copy, and is now healed from your folder.");
}

void Link::fill_gaps(int debtors) {
  for (Serial from = first_gap(*folder_, debtors); from != 0;) {
    const auto page = body_of<wire::Page>(http(), ask_for_journal(from));
    const Serial last = page.records.empty() ? 0 : page.records.back().event.serial();
    const bool whole = last < from || last >= synced(*folder_);
    folder_->atomically([&] {
      for (const wire::Record& record : page.records) {
        absorb_again(*folder_, record);
      }
      if (whole) {
        note_gaps_read(*folder_, debtors);
      }
    });
    from = whole ? 0 : last + 1;
  }
}

void Link::catch_up() {
  for (bool healed = false;;) {
    const Serial before = synced(*folder_);
    const Serial moved = folder_->state().moved;
    const bool was_seated = folder_->is_seated();
    // It starts from an event that is already held, so that a rewritten one shows.
    const wire::Reply reply = ask_for_journal(before);
    // An operator may well delete a game that is over.
    if (is_stranger_there(reply) && was_seated && !journal::is_released(*folder_)) {
      heal(0, std::exchange(healed, true));
      continue;
    }
    const wire::Page page = read_page(reply);
    const bool same_server = moved == folder_->state().moved;
    if (same_server && is_behind(page)) {
      heal(page.newest, std::exchange(healed, true));
    } else if (same_server && synced(*folder_) >= page.newest &&
               was_seated == folder_->is_seated()) {
      unheard_ = page.unheard;
      if (was_seated && unheard_.empty()) {
        dates::note_in_step(*folder_);
      }
      if (page.owed > 0 && !changes::is_unaccepted(*folder_)) {
        handback::deposits(*folder_, http(), page.owed, news_->progress);
      }
      fill_gaps(page.debtors);
      return;
    } else if (synced(*folder_) == before) {
      reject("hidden-event", fmt::format("the server holds back event #{}", before + 1));
    }
  }
}

void Link::look_ahead() {
  while (true) {
    const Serial before = synced(*folder_);
    const wire::Reply reply = ask_for_journal(before);
    if (is_stranger_there(reply)) {
      return;
    }
    const Serial newest = read_page(reply).newest;
    if (synced(*folder_) >= newest || synced(*folder_) == before) {
      return;
    }
  }
}

void Link::refresh() {
  if (another_) {
    look_ahead();
  } else if (folder_->state().head) {
    catch_up();
  }
}

void Link::collect_release() {
  if (!journal::may_uncover(*folder_)) {
    return;
  }
  while (folder_->state().status == Status::finished && !journal::is_released(*folder_)) {
    const Serial before = folder_->number(journal::released_through);
    const wire::Reply reply =
        http().post(wire::secrets_route, encode(query_from(*folder_, before + 1, true)));
    const auto release = body_of<wire::Release>(http(), reply);
    if (release.through <= before) {
      reject("withheld", "the game is over, and the server holds back its secrets");
    }
    folder_->atomically([&] {
      for (const Opening& opening : release.openings) {
        kept::add_released(*folder_, opening);
      }
      folder_->set_number(journal::released_through, release.through);
      if (release.handed != 0) {
        folder_->set_number(journal::handed_through, release.handed);
      }
    });
  }
}

void Link::stage(const wire::Submission& submission) {
  if (!unheard_.empty()) {
    try_later(wire::healing, "the game is waiting", "Nothing was sent, and nothing is lost.");
  }
  folder_->set_secret(pending_secret, encode(submission));
}

std::optional<Error> Link::own_objection(const wire::Submission& submission) const {
  Openings openings = journal::own_openings(*folder_);
  if (submission.opening) {
    openings.add(*submission.opening);
  }
  try {
    admit(folder_->now(), submission.request.document, openings);
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

Signed<wire::Refusal> Link::refusal_in(const wire::Reply& reply, const Request& request) {
  try {
    auto refusal = decode<Signed<wire::Refusal>>(reply.body);
    if (refusal.is_by(server().key) && refusal.document.request == hash_of(request)) {
      return refusal;
    }
  } catch (const Error&) {
    http().fail(reply);
  }
  http().fail(reply);
}

void Link::take_reply(const wire::Reply& reply, const wire::Submission& submission) {
  const auto page = body_of<wire::Page>(http(), reply);
  if (page.records.size() != 1) {
    http().fail(reply);
  }
  const wire::Record& record = page.records.front();
  if (record.event.serial() != synced(*folder_) + 1 ||
      record.event.receipt.document.request != hash_of(submission.request.document)) {
    refresh();
  }
  absorb(*folder_, record, *news_);
}

std::variant<Event, Error> Link::deliver(const wire::Submission& submission) {
  const Request& request = submission.request.document;
  std::optional<Signed<wire::Refusal>> refusal;
  for (int sends = 0; sends < most_sends; ++sends) {
    const wire::Reply reply = http().post(wire::events_route, encode(submission));
    // Each of these can be cured by this player's own report, or mean that the game has moved on.
    const bool curable =
        sends == 0 && (is_stranger_there(reply) ||
                       contains(Strings{wire::healing, "elsewhere"}, problem_code(reply)));
    if (reply.status == wire::refused) {
      refusal = refusal_in(reply, request);
      refresh();
    } else if (curable) {
      refresh();
    } else {
      take_reply(reply, submission);
    }
    if (const auto serial = journal::answer_to(*folder_, request);
        serial && has_own_records(*folder_)) {
      return journal::event(*folder_, *serial);
    }
    if (const auto objection = own_objection(submission)) {
      return Error(takes_seat(request.kind) ? Fault::refused : Fault::temporary, objection->code(),
                   objection->message(), objection->advice());
    }
    // A refusal at an older head may have been right when it was made.
    if (refusal && refusal->document.at == folder_->state().head) {
      break;
    }
  }
  if (!refusal) {
    try_later("server-error", "the dice server keeps answering some other request",
              "Nothing is lost. Try again later.");
  }
  // Only closing a phase shows that the ruleset loops. A roll stays stored, since it has revealed a
  // value.
  if (refusal->document.code == "bad-ruleset") {
    const Error stuck(Fault::refused, "bad-ruleset",
                      "the dice server cannot go on by this game's rules, and says " +
                          in_quotes(refusal->document.message),
                      prose("{} may show why. Choose otherwise, or propose to end the game, or to "
                            "play again with {}.",
                            Act::check_rules, Act::propose_rewind));
    return uses_dice(request.kind) ? throw Error(stuck) : stuck;
  }
  // Only the new server's clock says whether a motion's notice has passed.
  if (request.kind == Kind::move && refusal->document.code == "no-consent") {
    try_later("no-consent", "the new dice server says: " + in_quotes(refusal->document.message));
  }
  journal::accuse_server(
      *folder_,
      Error(Fault::verification, "false-refusal",
            fmt::format(
                "the dice server refuses a {} request that the rules allow, saying {}{}",
                name_of(request.kind), in_quotes(refusal->document.message),
                is_change(request.kind)
                    ? ""
                    : ". The request is kept, and no other is made until it has its receipt")),
      Json::object({{"request", to_json(submission.request)}, {"refusal", to_json(*refusal)}}));
}

std::optional<Event> Link::settle() {
  const auto submission = pending_request(*folder_);
  if (!submission) {
    return std::nullopt;
  }
  std::variant<Event, Error> outcome = deliver(*submission);
  const auto* objection = std::get_if<Error>(&outcome);
  if (objection != nullptr && submission->request.document.body.reveal) {
    folder_->set_secret(refused_dice, encode(*submission));
  }
  if (objection != nullptr) {
    overtaking::note_given_up(*folder_, submission->request.document);
  }
  folder_->set_secret(pending_secret, "");
  if (objection != nullptr) {
    throw Error(*objection);
  }
  return std::get<Event>(std::move(outcome));
}

Event Link::submit(const wire::Submission& submission) {
  std::variant<Event, Error> outcome = deliver(submission);
  if (const auto* objection = std::get_if<Error>(&outcome)) {
    try_later("overtaken", "someone got in first: " + objection->message(),
              prose("{} shows where the game stands.", Act::status));
  }
  return std::get<Event>(std::move(outcome));
}

}  // namespace mwif
