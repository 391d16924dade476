#include "mwif_pbem/folder/draft.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/own_requests.h"

namespace mwif::draft {
namespace {

constexpr std::string_view loose_name = "draft";

struct Lodged {
  Format format;
  Items items;

  MWIF_FIELDS(format, items)
};

Items unlocked(const Folder& folder, ByteView bytes) {
  return decode<Lodged>(folder.identity().unlock(bytes)).items;
}

bool holds_lodged(const Folder& folder, std::span<const Serial> serials) {
  return std::ranges::all_of(serials, [&](Serial serial) {
    return folder.query("SELECT 1 FROM own WHERE serial = ?", {serial}).next() &&
           journal::throw_at(folder, serial).purpose;
  });
}

void store_aside(Folder& folder, const Items& items) {
  folder.database().run("INSERT INTO set_aside (items) VALUES (?)",
                        {sql::Binary{lodge(folder.identity(), items).bytes}});
}

Packet with_throws(const Folder& folder, Packet packet, std::span<const Serial> throws) {
  for (const Serial serial : throws) {
    std::ranges::move(lodged_with(folder, serial), std::back_inserter(packet.items));
    packet.items.push_back(item_of(journal::throw_at(folder, serial)));
  }
  return packet;
}

void put_aside(Folder& folder, const Items& items, const Event& own, News& news) {
  store_aside(folder, items);
  news.draft_set_aside = true;
  news.tell("draft-set-aside",
            prose("The server holds other moves of yours than this folder's draft, made final by "
                  "{request} #{serial}. "
                  "Those stand. The draft's {entries} set aside: {} shows them.",
                  name_of(own.kind()), own.serial(),
                  counted(items.size(), "entry is", "entries are"), Act::set_aside));
}

}  // namespace

Loose loose(const Folder& folder) {
  const std::string bytes = folder.secret(loose_name);
  return bytes.empty() ? Loose() : from_json<Loose>(Json::parse(bytes));
}

void set_loose(Folder& folder, const Loose& loose) {
  folder.set_secret(loose_name,
                    loose.items.empty() && loose.transaction.empty() ? "" : encode(loose));
}

Packet blank(const Identity& author, const GameId& game, Seat seat, const Digest& phase,
             const Digest& log) {
  const Digest salt =
      hmac_sha256(author.secret().bytes(),
                  fmt::format("mwif-pbem/1 salt {} {} {}", game.text(), phase.text(), log.text()));
  return {{}, game, seat, phase, log, salt, {}};
}

Packet blank(const Folder& folder) {
  const State& state = folder.state();
  return blank(folder.identity(), folder.terms().id(), folder.seat(), state.phase.id,
               state.log_for(folder.seat()));
}

Packet committed(const Folder& folder) {
  check_not_lost(folder);
  return with_throws(folder, blank(folder), FinalMoves::throws(folder));
}

Packet whole(const Folder& folder) {
  Packet packet = committed(folder);
  std::ranges::move(loose(folder).items, std::back_inserter(packet.items));
  return packet;
}

Blob lodge(const Identity& author, const Items& items) {
  return {author.lock(encode(Lodged{{}, items}))};
}

Items lodged_with(const Folder& folder, Serial serial) {
  sql::Rows rows = folder.query("SELECT lodged FROM own WHERE serial = ?", {serial});
  if (!rows.next()) {
    try_later("fetch-first", "this folder lacks moves that you have made final",
              prose("Run {}.", Act::fetch));
  }
  return unlocked(folder, rows.bytes(0));
}

void reconcile(Folder& folder, const Event& own, News& news) {
  if (!own.body().lodged) {
    return;
  }
  const Items lodged = lodged_with(folder, own.serial());
  const bool done = own.kind() == Kind::done;
  Loose draft = loose(folder);
  const auto [mine, theirs] = std::ranges::mismatch(draft.items, lodged);
  draft.items.erase(draft.items.begin(), mine);
  if (!draft.items.empty() && (done || theirs != lodged.end())) {
    put_aside(folder, draft.items, own, news);
    draft = {};
  }
  set_loose(folder, done ? Loose() : draft);
  store_own_packet(folder, own);
}

void store_own_packet(Folder& folder, const Event& own) {
  if (!own.body().packet || !holds_lodged(folder, own.outcome().binds)) {
    return;
  }
  Packet packet = with_throws(folder,
                              blank(folder.identity(), folder.terms().id(), folder.seat(),
                                    own.request.document.phase.value(), own.body().log.value()),
                              own.outcome().binds);
  std::ranges::move(lodged_with(folder, own.serial()), std::back_inserter(packet.items));
  // Only a request that this tool did not make could name another packet.
  if (const Bytes bytes = encode(packet); sha256(bytes) == own.body().packet) {
    record::store_packet(folder, own.serial(), bytes);
  }
}

void take_back(Folder& folder, Serial done) {
  if (folder.query("SELECT 1 FROM own WHERE serial = ?", {done}).next()) {
    set_loose(
        folder,
        {{}, lodged_with(folder, done), "", folder.now().phase().label(), folder.state().phase.id});
  }
}

bool put_loose_aside(Folder& folder) {
  const Items items = loose(folder).items;
  if (!items.empty()) {
    store_aside(folder, items);
  }
  set_loose(folder, {});
  return !items.empty();
}

bool is_at_hand(const Folder& folder) {
  return has_own_records(folder) && holds_lodged(folder, FinalMoves::unstored_throws(folder));
}

void check_not_lost(const Folder& folder) {
  if (has_own_records(folder) && !is_at_hand(folder)) {
    refuse("moves-lost", "this phase cannot be finished", loss_in_words());
  }
}

std::vector<Items> set_aside(const Folder& folder) {
  sql::Rows rows = folder.query("SELECT items FROM set_aside ORDER BY id");
  std::vector<Items> drafts;
  while (rows.next()) {
    drafts.push_back(unlocked(folder, rows.bytes(0)));
  }
  return drafts;
}

Prose loss_in_words() {
  return prose(
      "Moves that you made final in this phase are lost, here and on the dice server. Use a newer "
      "copy of the folder, or {}.",
      Act::propose_rewind);
}

}  // namespace mwif::draft
