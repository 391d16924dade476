#include "mwif_pbem/link/server_records.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/kept_secrets.h"

namespace mwif {
namespace {

constexpr std::string_view gap_name = "gap";
/// One more than the server's debtors when the gaps were last read, or 0.
constexpr std::string_view gaps_read = "gaps read";

CheckedEvent checked_reply(Folder& folder, const Event& event) {
  const PublicKey key = journal::server_key_for(folder, event);
  try {
    return CheckedEvent::check(event, key);
  } catch (const Error& error) {
    if (!event.receipt.is_by(key)) {
      throw error.at("the server's reply");
    }
    journal::accuse_server(folder, error, Json::object({{"event", to_json(event)}}));
  }
}

void keep_secrets(Folder& folder, const wire::Record& record, bool own) {
  const Event& event = record.event;
  if (record.secrets) {
    kept::replace_openings(folder, event.serial(), record.secrets->bytes);
  } else if (!own) {
    return;
  }
  Openings openings;
  try {
    openings = journal::openings_for(folder, event.serial());
    const bool resolved = !uses_dice(event.kind()) || throw_of(event, openings).result;
    if (own && !record.handed &&
        (!resolved || (event.body().cover && !openings.has(*event.body().cover)))) {
      reject("withheld", "the server has not returned its openings");
    }
  } catch (const Error& error) {
    Json proof = Json::object({{"event", to_json(event)}});
    if (error.code() == "biased-dice") {
      proof.set("opening", to_json(openings.at(event.outcome().cover.value())));
    }
    journal::accuse_server(folder, error.at(fmt::format("event #{}", event.serial())), proof);
  }
}

/// A server that was healed by another player lacks what this one had sent with the request.
void keep_sent_openings(Folder& folder, Serial serial, const wire::Submission& sent) {
  std::vector<Opening> openings;
  for (const auto& opening : {sent.opening, sent.key}) {
    if (opening) {
      openings.push_back(*opening);
    }
  }
  if (!openings.empty()) {
    kept::add_openings(folder, serial,
                       age::encrypt(encode(openings), {folder.identity().keys().encryption}));
  }
}

void keep_own(Folder& folder, const wire::Record& record, News& news) {
  const Event& event = record.event;
  const auto pending = pending_request(folder);
  const bool awaited =
      pending && hash_of(pending->request.document) == event.receipt.document.request;
  if (record.handed && !awaited && !record.lodged) {
    return;
  }
  const Bytes lodged = (awaited ? pending->lodged : record.lodged).value_or(Blob()).bytes;
  if (event.body().lodged && event.body().lodged != sha256(lodged)) {
    journal::accuse_server(
        folder,
        Error(Fault::verification, "withheld",
              fmt::format("event #{}: the server has not returned the moves that you lodged",
                          event.serial())),
        Json::object({{"event", to_json(event)}}));
  }
  if (awaited && record.handed) {
    keep_sent_openings(folder, event.serial(), *pending);
  }
  kept::add_lodged(folder, event.serial(), lodged);
  draft::reconcile(folder, event, news);
  if (awaited) {
    folder.set_secret(pending_secret, "");
  }
}

}  // namespace

void absorb(Folder& folder, const wire::Record& record, News& news) {
  const Event& event = record.event;
  const bool held = journal::holds(folder, event.serial(), encode(event));
  const auto sound = held ? std::nullopt : std::optional(checked_reply(folder, event));
  folder.atomically([&] {
    if (sound) {
      journal::take(folder, *sound);
    }
    if (event.serial() == synced(folder) + 1) {
      const bool own = journal::is_own(folder, event);
      keep_secrets(folder, record, own);
      if (own) {
        keep_own(folder, record, news);
      }
      if (record.handed && (own || event.outcome().cover || event.body().cover)) {
        folder.set_number(gap_name,
                          folder.text(gap_name).empty() ? event.serial() : folder.number(gap_name));
        folder.set_text(gaps_read, "");
      }
      folder.set_number(synced_name, event.serial());
    }
  });
}

Serial first_gap(const Folder& folder, int debtors) {
  return folder.number(gaps_read) == debtors + 1 ? 0 : folder.number(gap_name);
}

void absorb_again(Folder& folder, const wire::Record& record) {
  const Serial serial = record.event.serial();
  if (serial < 1 || serial > synced(folder)) {
    return;
  }
  const Event held = journal::event(folder, serial);
  keep_secrets(folder, {held, {}, record.secrets, true}, false);
  if (record.lodged && journal::is_own(folder, held) &&
      sha256(record.lodged->bytes) == held.body().lodged) {
    kept::add_lodged(folder, serial, record.lodged->bytes);
    draft::store_own_packet(folder, held);
  }
}

void note_gaps_read(Folder& folder, int debtors) {
  folder.set_number(gaps_read, debtors + 1);
  if (debtors == 0) {
    folder.set_text(gap_name, "");
  }
}

}  // namespace mwif
