#include "common/journal/cover.h"

namespace mwif {

Opening Opening::of(Json value) { return {random_secret(), std::move(value)}; }

Digest Opening::cover() const { return hash_of(*this); }

void Openings::add(const Opening& opening) { by_cover_.emplace(opening.cover(), opening); }

void Openings::add(const std::vector<Opening>& openings) {
  for (const Opening& opening : openings) {
    add(opening);
  }
}

const Opening& Openings::at(const Digest& cover) const {
  const auto found = by_cover_.find(cover);
  if (found == by_cover_.end()) {
    refuse("no-opening", "the opening of cover " + cover.brief() + " is missing");
  }
  return found->second;
}

}  // namespace mwif
