#pragma once

#include "common/platform/files.h"
#include "mwif_pbem/record_log/processor.h"

namespace mwif {

/// The first two are the shared log. The others are this player's own, with provisional numbers.
enum class Source : std::uint8_t { charter, log, sealed, draft };
constexpr std::array<std::string_view, 4> names(Source /*tag*/) {
  return {"charter", "log", "sealed", "draft"};
}

/// One stretch of the record log, processed: the opening, a chapter, or a packet on its way.
struct Section {
  Source source{};
  std::string title{};  ///< "Sep/Oct 1939 impulse 1, L1 Land action, by Anna".
  std::optional<Seat> author{};
  int turn = 0;  ///< 0 for the charter.
  int impulse = 0;
  std::string phase{};  ///< Its id.
  Serial serial = 0;    ///< The event that put it into the log.
  Transactions transactions{};
  std::vector<Path> saved{};  ///< Where its attachments are written, in order.

  [[nodiscard]] bool is_shared() const {
    return source == Source::charter || source == Source::log;
  }
};

}  // namespace mwif
