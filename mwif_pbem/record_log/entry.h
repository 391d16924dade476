#pragma once

#include "common/rules/machine.h"
#include "mwif_pbem/record_log/catalog.h"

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
  std::string transaction;  ///< Its transaction number, if it gave one.
};

/// Reads entries by one game's catalog. It refers to both arguments, which must outlive it.
class EntryReader {
 public:
  EntryReader(const Catalog& catalog, const Table& table) : catalog_(&catalog), table_(&table) {}

  /// Reads the published form and its looser spellings, with or without entry and transaction
  /// numbers, and gives the one spelling that a packet holds.
  [[nodiscard]] TypedEntry read_typed(std::string_view line) const;

  /// Refuses a packet's entry unless `read_typed` could have given it.
  [[nodiscard]] Entry read_stored(std::string_view text) const;

  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }

 private:
  [[nodiscard]] std::string code_named(std::string_view typed) const;
  [[nodiscard]] Entry tidied(Entry entry) const;
  [[nodiscard]] std::string tidied(FieldType type, const std::string& value) const;
  [[nodiscard]] std::string actor_named(FieldType type, const std::string& value) const;

  const Catalog* catalog_;
  const Table* table_;
};

}  // namespace mwif
