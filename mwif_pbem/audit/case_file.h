#pragma once

// What the audit's two passes share: the evidence as far as it has been checked, and the findings.

#include "mwif_pbem/audit/audit.h"

namespace mwif {

/// Its const members are safe to use from several threads, while no opening is added.
class CaseFile {
 public:
  /// Evidence that cannot be read is nobody's fault in the game, so this passes every `catch` of an
  /// Error.
  struct Unreadable : std::exception {
    std::exception_ptr cause = std::current_exception();
  };

  /// The evidence must outlive it.
  explicit CaseFile(const EvidenceSource& evidence);

  [[nodiscard]] const EvidenceSource& evidence() const { return *evidence_; }
  [[nodiscard]] const Openings& openings() const { return openings_; }
  [[nodiscard]] Openings& openings() { return openings_; }
  [[nodiscard]] Audit& found() { return found_; }

  /// These two take the event's place in the evidence, from 0, whatever its serial.
  [[nodiscard]] Bytes encoded_event(std::size_t place) const;
  [[nodiscard]] static Event decoded(ByteView event, std::size_t place);

  /// Rejects a serial beyond the events that have been checked.
  [[nodiscard]] Event event(Serial serial) const;
  /// A secret one is left closed.
  [[nodiscard]] Throw throw_at(Serial serial) const;
  [[nodiscard]] ThrowFinder finder() const;
  [[nodiscard]] Bytes packet(Serial serial) const;
  [[nodiscard]] bool has_file(const Attachment& file) const;

  /// Lists any Error that `work` throws as a fault in `what`. Returns whether there was none.
  bool attempt(const std::string& what, const std::function<void()>& work);

 private:
  const EvidenceSource* evidence_;
  Openings openings_;
  Audit found_;
};

}  // namespace mwif
