#pragma once

// Throws as people read them.

#include "common/journal/event.h"

namespace mwif {

/// What a covered result must fit.
struct Wager {
  Digest cover;
  Digest player_value;
  Digest server_hash;
};

/// While a throw is sealed from the reader it has no purpose. Only dice have a result, and a
/// secret one only for those who can open it.
struct Throw {
  Serial serial = 0;
  Seat seat;
  std::string player;
  Kind kind{};
  std::optional<Purpose> purpose;
  std::optional<Result> result;
  std::vector<Answer> answers{};
  std::optional<Wager> wager{};
  Serial seen = 0;  ///< The newest event that its player held on sending it.
  Serial reply =
      0;            ///< For a live ask: the event that has answered it, if the reader knows of one.
  Strings taken{};  ///< The numbers that the chits of a draw from a hand had before.

  [[nodiscard]] int total() const;
  [[nodiscard]] bool is_secret() const { return purpose && purpose->secret; }
  [[nodiscard]] bool is_live() const { return !answers.empty() && answers.front().live; }
  [[nodiscard]] bool lacks_answer() const { return is_live() && reply == 0; }
  /// An open roll with targets, as one roll for each of them. Any other is by itself.
  [[nodiscard]] std::vector<Throw> apart() const;
  /// Gives a live ask the items and the player of its `answer` event.
  void take_answer(const Event& answer);
  /// As all players see it before the game's end.
  [[nodiscard]] Throw shared() const;
  /// With the result that `opening` holds, which is rejected unless it is this throw's, and true.
  [[nodiscard]] Throw opened(const Opening& opening) const;
};

/// The throw in `event`, opened where `openings` allow. An open result is recomputed, and rejected
/// if false.
[[nodiscard]] Throw throw_of(const Event& event, const Openings& openings);

/// The same with a covered result left closed, so that a false secret is not rejected.
[[nodiscard]] Throw unopened_throw_of(const Event& event, const Openings& openings);

/// "Land combat, H2012, round 2".
[[nodiscard]] std::string label_of(const Throw& open);
/// For a draw from a pool or a hand: "2 from the pool entry into the pile tension".
[[nodiscard]] std::string pool_source_of(const Throw& draw);
/// The chits of a change to a pool, each as "3", "14.2" or "14.2: Ambush".
[[nodiscard]] Strings chits_of(const Purpose& change);
/// "7 + 9 = 16", the items drawn, the answer, or "secret".
[[nodiscard]] std::string result_of(const Throw& open);
/// The sentence that stands for it in every email: "Roll #14: Anna, step ...".
[[nodiscard]] std::string line_of(const Throw& thrown);

/// Whether `text` holds something that starts like such a sentence.
[[nodiscard]] bool mentions_throw(std::string_view text);

// The tools do not reject so much: see text_check.h. These two are for other programs.

/// Rejects `text` unless it holds each of `lines`. Wrapping and quoting marks make no difference.
void check_lines_held(std::string_view text, const Strings& lines);

/// Rejects `text` if anything in it but `lines` looks like a throw numbered `first` or above.
void check_no_other_lines(std::string_view text, const Strings& lines, Serial first);

}  // namespace mwif
