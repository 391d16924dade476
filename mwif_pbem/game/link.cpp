#include "mwif_pbem/game/link.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "mwif_pbem/game/draft.h"
#include "mwif_pbem/game/journal.h"

namespace mwif {
namespace {

constexpr std::string_view pending_name = "pending";
/// The server has sent every event up to this one. Email can carry the journal further.
constexpr std::string_view synced = "synced";
constexpr int most_sends = 4;

bool is_seated(const Folder& folder) { return folder.me().keys == folder.identity().keys(); }

SigningKey query_key(const Folder& folder) {
  return is_seated(folder) || folder.text(ticket_secret).empty()
             ? folder.identity().signing()
             : SigningKey(Digest::parse(folder.secret(ticket_secret)));
}

[[noreturn]] void server_behind(const Folder& folder, Serial newest) {
  journal::accuse_server(
      folder,
      Error(Fault::verification, "server-behind",
            fmt::format("the dice server's journal ends at #{}, but you hold its receipt #{}: it "
                        "has been put back to an old copy, or is hiding events",
                        newest, folder.state().serial())),
      Json::object({{"held", to_json(journal::event(folder, folder.state().serial()))}}));
}

template <class Document>
Document body_of(const HttpClient& http, const wire::Reply& reply) {
  if (reply.status != wire::ok) {
    http.fail(reply);
  }
  try {
    return decode<Document>(reply.body);
  } catch (const Error& error) {
    if (error.code() == newer_format) {
      throw;
    }
    http.fail(reply);
  }
}

}  // namespace

std::optional<wire::Submission> pending_request(const Folder& folder) {
  const std::string bytes = folder.secret(pending_name);
  return bytes.empty() ? std::nullopt : std::optional(decode<wire::Submission>(bytes));
}

bool has_own_records(const Folder& folder) { return folder.number(synced) >= folder.me().latest; }

Link::Link(Folder& folder, News& news)
    : folder_(&folder), news_(&news), http_(folder.terms().charter().server) {}

CheckedEvent Link::checked(const Event& event) const {
  try {
    return CheckedEvent::check(event, folder_->server_key());
  } catch (const Error& error) {
    if (!event.receipt.is_by(folder_->server_key())) {
      throw error.at("the server's reply");
    }
    journal::accuse_server(*folder_, error, Json::object({{"event", to_json(event)}}));
  }
}

void Link::absorb(const wire::Record& record) {
  const Event& event = record.event;
  const CheckedEvent sound = checked(event);
  folder_->atomically([&] {
    journal::take(*folder_, sound);
    if (event.serial() == folder_->number(synced) + 1) {
      if (is_seated(*folder_)) {
        keep_secrets(record);
      }
      if (event.seat() == folder_->seat() && is_seated(*folder_)) {
        keep_own(record);
      }
      folder_->set_number(synced, event.serial());
    }
  });
}

void Link::keep_secrets(const wire::Record& record) {
  const Event& event = record.event;
  const bool own = event.seat() == folder_->seat();
  if (record.secrets) {
    folder_->database().run("INSERT INTO secrets VALUES (?, ?)",
                            {event.serial(), sql::Binary{record.secrets->bytes}});
  } else if (!own) {
    return;
  }
  Openings openings;
  try {
    openings = journal::openings_for(*folder_, event.serial());
    const bool resolved = !uses_dice(event.kind()) || throw_of(event, openings).result;
    if (own && (!resolved || (event.body().cover && !openings.has(*event.body().cover)))) {
      reject("withheld", "the server has not returned its openings");
    }
  } catch (const Error& error) {
    Json proof = Json::object({{"event", to_json(event)}});
    if (error.code() == "biased-dice") {
      proof.set("opening", to_json(openings.at(event.outcome().cover.value())));
    }
    journal::accuse_server(*folder_, error.at(fmt::format("event #{}", event.serial())), proof);
  }
}

void Link::keep_own(const wire::Record& record) {
  const Event& event = record.event;
  const auto pending = pending_request(*folder_);
  const bool awaited =
      pending && hash_of(pending->request.document) == event.receipt.document.request;
  const Bytes lodged = (awaited ? pending->lodged : record.lodged).value_or(Blob()).bytes;
  if (event.body().lodged && event.body().lodged != sha256(lodged)) {
    journal::accuse_server(
        *folder_,
        Error(Fault::verification, "withheld",
              fmt::format("event #{}: the server has not returned the moves that you lodged",
                          event.serial())),
        Json::object({{"event", to_json(event)}}));
  }
  folder_->database().run("INSERT INTO own VALUES (?, ?)", {event.serial(), sql::Binary{lodged}});
  draft::reconcile(*folder_, event, *news_);
  if (awaited) {
    folder_->set_secret(pending_name, "");
  }
}

void Link::catch_up() {
  while (true) {
    const Serial before = folder_->number(synced);
    const bool was_seated = is_seated(*folder_);
    // It starts from an event that is already held, so that a rewritten one shows.
    const wire::Query query{
        {}, folder_->terms().id(), folder_->seat(), std::max<Serial>(before, 1)};
    const auto page = body_of<wire::Page>(
        http_, http_.post(wire::journal_route, encode(sign(query, query_key(*folder_)))));
    folder_->atomically([&] {
      for (const wire::Record& record : page.records) {
        absorb(record);
      }
    });
    const Serial reached = folder_->number(synced);
    if (page.newest < folder_->state().serial()) {
      server_behind(*folder_, page.newest);
    }
    if (reached >= page.newest && was_seated == is_seated(*folder_)) {
      return;
    }
    if (reached == before) {
      reject("hidden-event", fmt::format("the server holds back event #{}", reached + 1));
    }
  }
}

void Link::collect_release() {
  while (folder_->state().status == Status::finished && !journal::is_released(*folder_)) {
    const Serial before = folder_->number(journal::released_through);
    const wire::Query query{{}, folder_->terms().id(), folder_->seat(), before + 1};
    const wire::Reply reply =
        http_.post(wire::secrets_route, encode(sign(query, query_key(*folder_))));
    const auto release = body_of<wire::Release>(http_, reply);
    if (release.through <= before) {
      reject("withheld", "the game is over, and the server holds back its secrets");
    }
    folder_->atomically([&] {
      for (const Opening& opening : release.openings) {
        folder_->database().run("INSERT OR IGNORE INTO released VALUES (?, ?)",
                                {opening.cover().text(), encode(opening)});
      }
      folder_->set_number(journal::released_through, release.through);
    });
  }
}

void Link::stage(const wire::Submission& submission) {
  folder_->set_secret(pending_name, encode(submission));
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

Signed<wire::Refusal> Link::refusal_in(const wire::Reply& reply, const Request& request) const {
  try {
    auto refusal = decode<Signed<wire::Refusal>>(reply.body);
    if (refusal.is_by(folder_->server_key()) && refusal.document.request == hash_of(request)) {
      return refusal;
    }
  } catch (const Error&) {
    http_.fail(reply);
  }
  http_.fail(reply);
}

void Link::take_reply(const wire::Reply& reply, const wire::Submission& submission) {
  const auto page = body_of<wire::Page>(http_, reply);
  if (page.records.size() != 1) {
    http_.fail(reply);
  }
  const wire::Record& record = page.records.front();
  if (record.event.serial() != folder_->number(synced) + 1 ||
      record.event.receipt.document.request != hash_of(submission.request.document)) {
    catch_up();
  }
  absorb(record);
}

std::optional<Event> Link::settle() {
  const auto submission = pending_request(*folder_);
  if (!submission) {
    return std::nullopt;
  }
  const Request& request = submission->request.document;
  std::optional<Signed<wire::Refusal>> refusal;
  for (int sends = 0; sends < most_sends; ++sends) {
    const wire::Reply reply = http_.post(wire::events_route, encode(*submission));
    if (reply.status != wire::refused) {
      take_reply(reply, *submission);
    } else if (refusal = refusal_in(reply, request); folder_->state().head) {
      catch_up();
    }
    if (const auto serial = journal::answer_to(*folder_, request);
        serial && has_own_records(*folder_)) {
      folder_->set_secret(pending_name, "");
      return journal::event(*folder_, *serial);
    }
    if (const auto objection = own_objection(*submission)) {
      folder_->set_secret(pending_name, "");
      throw Error(takes_seat(request.kind) ? Fault::refused : Fault::temporary, objection->code(),
                  objection->what(), objection->hint());
    }
    // A refusal at an older head may have been right when it was made.
    if (refusal && refusal->document.at == folder_->state().head) {
      break;
    }
  }
  if (!refusal) {
    try_later("server-error", "the dice server keeps answering some other request",
              "Nothing is lost. Run the command again later.");
  }
  journal::accuse_server(
      *folder_,
      Error(Fault::verification, "false-refusal",
            fmt::format("the dice server refuses a {} request that the rules allow, saying {}. The "
                        "request is kept, and no other is made until it has its receipt",
                        name_of(request.kind), in_quotes(refusal->document.message))),
      Json::object({{"request", to_json(submission->request)}, {"refusal", to_json(*refusal)}}));
}

}  // namespace mwif
