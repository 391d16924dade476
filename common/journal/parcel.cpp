#include "common/journal/parcel.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "common/base/error.h"
#include "common/base/limits.h"

namespace mwif::wire {
namespace {

std::size_t pieces_in(std::size_t bytes) {
  return (bytes + limits::piece_bytes - 1) / limits::piece_bytes;
}

}  // namespace

ByteView piece_of(ByteView payload, std::size_t place) {
  return payload.substr(place * limits::piece_bytes, limits::piece_bytes);
}

void Waybill::describe(ByteView payload) {
  size = std::ssize(payload);
  pieces.clear();
  for (std::size_t place = 0; place < pieces_in(payload.size()); ++place) {
    pieces.push_back(sha256(piece_of(payload, place)));
  }
  hash = pieces.size() == 1 ? pieces.front() : sha256(payload);
}

void Waybill::check_shape() const {
  if (std::cmp_greater(size, limits::parcel_bytes)) {
    refuse("too-large", fmt::format("the dice server carries emails of at most {} MiB",
                                    limits::parcel_bytes / limits::mib));
  }
  if (size < 1 || pieces.size() != pieces_in(static_cast<std::size_t>(size)) || event < 1 ||
      written < event || to.empty() || std::set(to.begin(), to.end()).size() != to.size() ||
      kind == LetterKind::invitation || kind == LetterKind::dice) {
    refuse("malformed", "the waybill describes no email that a player can hand in");
  }
}

bool Waybill::has_piece(std::size_t place, ByteView bytes) const {
  return place < pieces.size() &&
         bytes.size() == std::min(limits::piece_bytes,
                                  static_cast<std::size_t>(size) - (place * limits::piece_bytes)) &&
         sha256(bytes) == pieces[place];
}

}  // namespace mwif::wire
