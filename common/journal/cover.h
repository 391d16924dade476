#pragma once

#include "common/journal/document.h"

namespace mwif {

/// A value that is not yet public, with its salt. Signed documents hold only its cover.
struct Opening {
  Digest salt;
  Json value;

  /// `value` under a fresh salt.
  [[nodiscard]] static Opening of(Json value);
  [[nodiscard]] Digest cover() const;

  MWIF_FIELDS(salt, value)
};

/// The openings that someone holds, by their covers.
class Openings {
 public:
  void add(const Opening& opening);
  void add(const std::vector<Opening>& openings);

  [[nodiscard]] bool has(const Digest& cover) const { return by_cover_.contains(cover); }
  /// Refuses a cover whose opening is not held.
  [[nodiscard]] const Opening& at(const Digest& cover) const;

  template <class Value>
  [[nodiscard]] Value open(const Digest& cover) const {
    return decode<Value>(at(cover).value.text());
  }

 private:
  std::map<Digest, Opening> by_cover_;
};

}  // namespace mwif
