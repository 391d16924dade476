#pragma once

#include <functional>
#include <string>

#include "common/base/prose.h"
#include "common/platform/files.h"

namespace mwif {

/// Text as people save it (UTF-8 or UTF-16, with or without a byte order mark, or Windows-1252,
/// with any line ending) as UTF-8 with line feeds. No-break spaces become plain ones.
[[nodiscard]] std::string decode_text(ByteView bytes);
/// The same, with a name for its notice and its errors.
[[nodiscard]] std::string decode_named_text(ByteView bytes, const std::string& name);

[[nodiscard]] std::string read_text_file(const Path& path);
/// The same for one that can hold a password. No notice quotes it, and since every command reads
/// it, it does not take a `TextReading`'s encoding.
[[nodiscard]] std::string read_private_text_file(const Path& path);

/// A file's first line, with no character changed. Bytes that are not Unicode stay as they are,
/// unless a `TextReading` names their encoding.
[[nodiscard]] std::string read_line_as_typed(const Path& path);

/// While it lives, it says how this thread reads text that is not Unicode, and hears of each guess.
class TextReading {
 public:
  using Listener = std::function<void(const Prose& notice)>;

  /// With "" for `encoding` the guess is Windows-1252. Refuses one that this system does not know.
  TextReading(std::string encoding, Listener listener);
  TextReading(const TextReading&) = delete;
  TextReading(TextReading&&) = delete;
  TextReading& operator=(const TextReading&) = delete;
  TextReading& operator=(TextReading&&) = delete;
  ~TextReading();

  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  void tell(const Prose& notice) const { listener_(notice); }

 private:
  std::string encoding_;
  Listener listener_;
  const TextReading* outer_;
};

}  // namespace mwif
