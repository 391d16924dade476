#pragma once

// Checks a whole game again from its first event, with no network and no trust in anyone's folder.

#include "common/charts/tally.h"
#include "mwif_pbem/audit/evidence.h"

namespace mwif {

/// How many of one kind of thing the game has, and how many of those were checked.
struct Coverage {
  std::size_t all = 0;
  std::size_t checked = 0;

  void count(bool is_checked) {
    ++all;
    checked += is_checked ? 1 : 0;
  }
};

/// A dispute, a proposal, an answer to one, or a new address.
struct AuditedChange {
  Serial serial = 0;
  Time time;
  Strings lines;
  Strings undone{};  ///< For a rewind: each packet and throw that it took back.
};

struct Audit {
  std::string name;
  GameId game;
  PublicKey server_key;  ///< The present server's.
  std::string roster;    ///< Its fingerprint.
  std::string moment;
  bool finished = false;
  Digest log_head;

  Coverage events;
  Coverage rolls;
  Coverage draws;  ///< From lists and from pools.
  Coverage answers;
  Coverage packets;
  Coverage attachments;
  Coverage secrets;  ///< Secret entries and attachments.
  std::size_t flagged = 0;
  DiceTallies dice;
  std::vector<AuditedChange> changes;

  /// Each says who is at fault. One in the journal itself ends the audit.
  std::vector<Error> faults;
  /// What a host who plays could have caused, and so could chance, in sentences.
  Strings doubts;

  /// What it could not check, and why, in sentences.
  [[nodiscard]] Strings unchecked() const;
};

/// Refuses a charter that is not its founder's. It uses all cores.
[[nodiscard]] Audit audit(const EvidenceSource& evidence, const Progress& progress = unwatched);
[[nodiscard]] Audit audit(const Evidence& evidence, const Progress& progress = unwatched);

}  // namespace mwif
