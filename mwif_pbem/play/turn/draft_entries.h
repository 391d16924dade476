#pragma once

// Building the phase's draft. None of it needs the network.

#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/play/session/draft_rules.h"
#include "mwif_pbem/play/turn/draft_files.h"
#include "mwif_pbem/record_log/log_file.h"
#include "mwif_pbem/record_log/processor.h"

namespace mwif {

/// Refuses unless this player can add to the draft now.
void check_can_draft(const Session& session);

/// Checks further entries against the draft so far: its board and its rolls.
class DraftCheck {
 public:
  /// It refers to the folder, which must outlive it.
  explicit DraftCheck(const Folder& folder);

  /// Refuses an entry that does not fit. The check is then of no further use.
  Flags take(const Entry& entry);

 private:
  DraftCheck(const Folder& folder, const Processor& present);

  Vocabulary words_;
  std::string side_;
  Board board_;
  RollTies ties_;
  Remarks remarks_;
};

/// Adds all of `entries` or none. Each is a transaction of its own, unless it has the same
/// transaction number as the one before or `together` is set.
Items add_entries(Session& session, const WrittenEntries& entries, bool together);

/// The same for secret entries, which are checked for their form only. Returns them in clear.
Items add_secret_entries(Session& session, const WrittenEntries& entries, bool together,
                         Audience audience);

/// Takes back the last transaction or attachment. At the barrier, it says which throw stops it.
Items undo(Session& session);

/// All the entries of a log file. The rows that it skips become notices.
[[nodiscard]] WrittenEntries read_entries_file(Session& session, const Path& file);

}  // namespace mwif
