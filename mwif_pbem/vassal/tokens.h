#pragma once

// How VASSAL nests lists in one text. A delimiter ends a token, unless a backslash is just before
// it. So each level of nesting adds a backslash to the delimiters inside. A token that ends in a
// backslash, or stands in single quotes, is put in single quotes.

#include "common/base/text.h"
#include "mwif_pbem/vassal/stream.h"

namespace mwif::vassal {

/// One level of a list. Tokens after the first `most` are left out.
[[nodiscard]] Strings tokens_of(std::string_view list, char delimiter, std::size_t most);

/// A piece's type or state, cut into one part for each trait. The last is the basic piece's.
/// Up to 3.7 each trait nests the rest, and from 3.8 they stand side by side.
[[nodiscard]] std::vector<std::string_view> traits_of(std::string_view chain);

/// Cuts a stream of text into its commands, however deep each is nested.
class CommandSplitter {
 public:
  /// Is given each command that is not empty, and whether it is the first of a top-level token.
  using Visitor = std::function<void(std::string_view command, bool first)>;

  explicit CommandSplitter(Visitor visit) : visit_(std::move(visit)) {}

  void add(ByteView piece);
  void finish() { end_command(); }

 private:
  void end_command();

  Visitor visit_;
  std::string command_;
  std::size_t count_ = 0;
  std::size_t open_quotes_ = 0;
  bool first_ = true;
};

}  // namespace mwif::vassal
