#include "mwif_pbem/play/session/draft_rules.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/own_requests.h"
#include "mwif_pbem/folder/secret_keys.h"
#include "mwif_pbem/post/out/due_emails.h"
#include "mwif_pbem/record_log/roll_ties.h"

namespace mwif {
namespace {

/// Those of finished phases whose email has yet to go.
Items unsent_files(const Folder& folder) {
  Items files;
  for (const auto& [serial, packet] : outbox::unsent_packets(folder)) {
    std::ranges::copy_if(packet.items, std::back_inserter(files),
                         [](const Item& item) { return item.file.has_value(); });
  }
  return files;
}

}  // namespace

void check_settled(const Folder& folder) {
  if (const auto pending = pending_request(folder)) {
    try_later("fetch-first",
              fmt::format("your `{}` has no answer from the dice server yet",
                          name_of(pending->request.document.kind)),
              prose("Run {} to finish it.", Act::fetch));
  }
  if (!has_own_records(folder)) {
    try_later("fetch-first", "this folder lacks moves that you have made final",
              prose("Run {}.", Act::fetch));
  }
}

Items final_files(const Folder& folder) {
  Items files = FinalMoves::of(folder)->files;
  std::ranges::move(unsent_files(folder), std::back_inserter(files));
  return files;
}

std::vector<age::Recipient> secret_readers(const Folder& folder, Audience audience) {
  if (folder.now().phase().auction) {
    refuse("no-entries", "nothing is kept secret before the bids are in");
  }
  return keys::readers(folder, audience);
}

draft::Loose extended_draft(const Folder& folder, const Items& more) {
  draft::Loose loose = draft::loose(folder);
  const Situation now = folder.now();
  if (now.phase().bare) {
    return loose;
  }
  if (loose.items.empty()) {
    loose.begun_in = now.phase().label();
    loose.phase = folder.state().phase.id;
  }
  loose.items.insert(loose.items.end(), more.begin(), more.end());
  const std::shared_ptr<const FinalMoves> final = FinalMoves::of(folder);
  final->ties(folder).check(folder.words(), folder.seat(), loose.items,
                            [&](Serial serial) { return journal::throw_at(folder, serial); });
  PacketSize size = final->size;
  size.add(unsent_files(folder));
  size.add(loose.items);
  size.check();
  return loose;
}

}  // namespace mwif
