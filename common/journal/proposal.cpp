#include "common/journal/proposal.h"

namespace mwif {

MWIF_CODEC(template, Checkpoint);
MWIF_CODEC(template, Proposal);
MWIF_CODEC(template, Ballot);

const Vote* Ballot::vote_of(Seat seat) const {
  const auto found =
      std::ranges::find(votes, seat, [](const Signed<Vote>& vote) { return vote.document.seat; });
  return found == votes.end() ? nullptr : &found->document;
}

Digest extend_trail(const Digest& trail, const Digest& checkpoint) {
  return sha256(Bytes("mwif-pbem/1 trail").append(trail.bytes()).append(checkpoint.bytes()));
}

}  // namespace mwif
