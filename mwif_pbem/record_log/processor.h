#pragma once

// The record log entry processor (RLEP). It numbers entries, applies them to the board in whole
// transactions, and says what each did. All players who feed it the same packets get the same.

#include <memory>

#include "mwif_pbem/record_log/board.h"
#include "mwif_pbem/record_log/file_note.h"
#include "mwif_pbem/record_log/log_lines.h"
#include "mwif_pbem/record_log/remarks.h"
#include "mwif_pbem/record_log/secrecy.h"

namespace mwif {

struct ProcessedLine {
  LogLine numbered;
  std::string words{};
  Flags flags{};
  std::optional<Throw> thrown{};  ///< The throw that it is.
  std::vector<Serial> reports{};  ///< The rolls that it reports.
  std::optional<Digest> hides{};  ///< The cover of the secret that it stands for.
  std::optional<Digest> shows{};  ///< That of the secret which it discloses.

  Strings told{};  ///< What the referee has made of it.
  // All above is the same for every player. The processor leaves the rest, which is one reader's.
  std::optional<Secret> secret{};  ///< The entry or attachment that it hides.
  std::optional<Digest> stored{};  ///< The hash of such an attachment as it is encrypted.
  std::string secret_words{};      ///< What it hides, or a secret throw's result.
  Strings asides{};                ///< What it has to do with the reader's standing orders.
  /// What it attaches, if that is a VASSAL file. The note's flags are among `flags`.
  std::shared_ptr<const FileNote> vassal{};
  bool unseen = false;  ///< All that it does is out of the reader's sight.

  Strings sides{};  ///< For a referee's roll: whose each die is. It is the same for every player.
};

/// Entries that are applied and taken back together. A roll in the middle of a numbered
/// transaction ends one of these, since all before it is final.
struct Transaction {
  std::vector<ProcessedLine> lines;
  Changes changes;

  std::string objection{};           ///< Why it has no effect, and which line is at fault.
  std::optional<Changes> sighted{};  ///< As much of `changes` as a reader in a fog of war sees.

  [[nodiscard]] bool has_effect() const { return objection.empty(); }
  [[nodiscard]] std::int64_t first() const { return lines.front().numbered.number; }
  [[nodiscard]] std::int64_t last() const { return lines.back().numbered.number; }
};

using Transactions = std::vector<Transaction>;

/// In a refereed game, rejects the first that has no effect.
void check_legal(const Transactions& transactions);

/// Who wrote a packet, and when.
struct Occasion {
  Seat author;
  std::string phase;  ///< Its id.
  std::string phasing;
  bool finished = true;  ///< A draft is not, and can still report its rolls.
  bool amends = false;   ///< It can act for either side, at any step.
};

/// It refers to what `words` refers to.
class Processor {
 public:
  Processor(Vocabulary words, Board board, LogLength length = {});

  [[nodiscard]] const Vocabulary& words() const { return words_; }
  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const LogLength& length() const { return numbering_.length(); }

  /// From now on it spends no time on the lines' `words`.
  void leave_unworded() { worded_ = false; }

  /// The entries that every log starts with.
  Transactions opening(const Charter& charter);
  /// Takes items that have passed `check_entries`. A transaction that does not fit the board is
  /// flagged, and has no effect.
  Transactions packet(const Occasion& occasion, const Items& items, const ThrowFinder& find);
  /// An entry that the tool writes.
  Transaction derived(Entry entry);
  /// The same for the entry that ends a phase of `author`'s, whose `done` has eliminated those
  /// seats.
  Transaction finish(Entry done, Seat author, const Seats& eliminated);

 private:
  void apply(Transaction& transaction, const std::string& side, const std::string& author);
  /// Returns the words to add to the line's, or refuses a disclosure of no known secret.
  std::string track_secret(const ProcessedLine& line, Changes& changes);
  [[nodiscard]] bool is_own_move(const Entry& entry, const std::string& side) const;

  Vocabulary words_;
  Board board_;
  Numbering numbering_;
  std::shared_ptr<StepsByPhase> steps_ = std::make_shared<StepsByPhase>();
  bool worded_ = true;
};

}  // namespace mwif
