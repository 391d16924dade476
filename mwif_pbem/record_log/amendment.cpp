#include "mwif_pbem/record_log/amendment.h"

#include <fmt/core.h>

#include "mwif_pbem/record_log/roll_ties.h"

namespace mwif {

void check_amending(const Vocabulary& words, Seat author, const Items& items,
                    const FileCheck& has_file) {
  check_size(items);
  for (const Item& item : items) {
    if (item.file && item == Item{.file = item.file}) {
      check_attachment(*item.file, has_file);
    } else if (item.entry.empty() || item != Item{.entry = item.entry, .joins = item.joins}) {
      reject("malformed", "an amendment holds only entries and attachments");
    }
  }
  check_entries(words, author, items, "", {});
}

Packet check_amendment(const Vocabulary& words, std::string_view bytes, const Event& proposed,
                       const FileCheck& has_file) {
  if (sha256(bytes) != proposed.body().proposal.value_or(Proposal()).packet) {
    reject("changed-move",
           fmt::format("the amendment is not the one that event #{} proposes", proposed.serial()));
  }
  Packet packet = within("the amendment", [&] { return decode<Packet>(bytes); });
  if (packet.items.empty()) {
    reject("malformed", "the amendment is empty");
  }
  check_amending(words, proposed.seat(), packet.items, has_file);
  return packet;
}

}  // namespace mwif
