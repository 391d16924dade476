#pragma once

// Building the phase's draft. None of it needs the network.

#include "mwif_pbem/game/draft.h"
#include "mwif_pbem/play/session.h"
#include "mwif_pbem/record_log/log_file.h"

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

struct FileToAttach {
  Item item;
  Bytes content;

  [[nodiscard]] static FileToAttach read(const Path& path, const Identity& owner);
  [[nodiscard]] FileToAttach hidden(const Folder& folder, Audience audience) const;
};

/// Attaches all of `paths` or none, and returns those that it added. A file that only makes good
/// a lost attachment is not added again.
Items attach(Session& session, const std::vector<Path>& paths, std::optional<Audience> secret);

/// The loose part of the draft with `more` after it. Refuses items that could not be sent.
[[nodiscard]] draft::Loose extended_draft(const Folder& folder, const Items& more);

/// What to do about one of `lost_attachments`.
inline constexpr const char* supply_again =
    "Supply that very file again with `mwif-pbem attach FILE`, or `receive` an email of yours that "
    "carries it.";

/// Attachments that are final in this player's draft or unsent packets, and that the folder lacks.
[[nodiscard]] std::vector<Attachment> lost_attachments(const Folder& folder);

}  // namespace mwif
