#pragma once

#include "mwif_pbem/record_log/values.h"

namespace mwif {

/// An entry without its numbers, which it gets only in the log.
struct Entry {
  std::string code;
  Strings fields;

  /// "ULMv, P1, U199, H2010, H2011": the form that a packet holds.
  [[nodiscard]] std::string text() const;
  /// The reverse of `text`. It checks nothing against a catalog.
  [[nodiscard]] static Entry split(std::string_view text);

  bool operator==(const Entry&) const = default;
};

/// A line as a player or a game wrote it.
struct TypedEntry {
  Entry entry;
  std::string number;       ///< Its entry number, if it gave one.
  std::string transaction;  ///< The same.
  /// It is a numbered line of a kind that the tool writes, as a whole log has. Its fields are not
  /// checked, and it cannot be added.
  bool derived = false;
};

/// The code that `typed` means: one of the catalog's but for case and brackets, or an unknown one.
[[nodiscard]] std::string code_named(const Catalog& catalog, std::string_view typed);

/// The text of a line that starts with "Note," or "Note:", as it was typed.
[[nodiscard]] std::optional<std::string> note_text(std::string_view line);

/// Reads the published form and its looser spellings, with or without entry and transaction
/// numbers, and gives the one spelling that a packet holds.
[[nodiscard]] TypedEntry read_typed(const Vocabulary& words, std::string_view line);

/// Refuses a packet's entry unless a player could have added it.
[[nodiscard]] Entry read_stored(const Vocabulary& words, std::string_view text);

/// Refuses an entry of a kind that only the tool writes.
void check_not_derived(const Catalog& catalog, const Entry& entry);

}  // namespace mwif
