#pragma once

#include "common/journal/event.h"

namespace mwif {

/// One party's secret value for a seat's throw of that `number`. It is derived and never stored,
/// so it survives a lost disk.
[[nodiscard]] Digest dice_value(const Digest& secret, const GameId& game, Seat seat,
                                std::int64_t number);

/// The hash that is published before a value is.
[[nodiscard]] Digest commitment(const Digest& value);

/// The uniform numbers that two values yield. Nothing else enters.
class DiceStream {
 public:
  DiceStream(const Digest& player_value, const Digest& server_value);

  /// The next number from 0 to `bound` - 1.
  [[nodiscard]] std::uint32_t below(std::uint32_t bound);

 private:
  [[nodiscard]] std::uint32_t next_word();

  Bytes seed_;
  Bytes unread_;
  std::uint32_t block_ = 0;
};

/// Refuses a purpose that is malformed for `kind`, whatever the game.
void check_purpose(Kind kind, const Purpose& purpose);

/// The dice or the draw for a checked purpose. What a pool gives is for its vault to say.
[[nodiscard]] Result resolve(const Purpose& purpose, std::string title, const Digest& player_value,
                             const Digest& server_value);

/// Rejects a result whose value is not the committed one, or whose dice do not follow from the
/// two values. Of a draw from a pool, only an audit can check the chits.
void check_result(const Purpose& purpose, const Result& result, const Digest& player_value,
                  const Digest& server_hash);

}  // namespace mwif
