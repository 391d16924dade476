#pragma once

// A .vsav or .vlog in either of its forms: the ZIP that VASSAL writes, or packed for an email.
// Start here to read one, and from reading.h to learn what is in it.

#include "common/base/codec.h"
#include "common/base/limits.h"
#include "common/platform/zip.h"
#include "mwif_pbem/vassal/wrapping.h"
#include "mwif_pbem/vassal/zstandard.h"

namespace mwif::vassal {

enum class Form : std::uint8_t { zip, packed };

/// All of a file but its text.
struct Envelope {
  Format format;
  Wrapping wrapping{};
  std::map<std::string, Blob> members;  ///< Those besides `savedGame`, by name.

  MWIF_FIELDS(format, wrapping, members)
};

/// Whether a file is meant as VASSAL's, by its name or its content. It may yet prove unreadable.
[[nodiscard]] bool seems_vassal(std::string_view name, ByteView content);

[[nodiscard]] bool is_named_as_log(std::string_view name);

/// A file whose text can be read once. Any fault in it is an Error with the code `unreadable`.
class SaveFile {
 public:
  /// It refers to `content`, which must outlive it.
  SaveFile(ByteView content, Form form, std::size_t most_text_bytes = limits::vassal_text_bytes);
  SaveFile(const SaveFile&) = delete;
  SaveFile(SaveFile&&) = delete;
  SaveFile& operator=(const SaveFile&) = delete;
  SaveFile& operator=(SaveFile&&) = delete;
  ~SaveFile() = default;

  [[nodiscard]] const Envelope& envelope() const { return envelope_; }

  void read_text(const Sink& sink, const Meter& meter);

  /// Writes a ZIP with the same text in the same wrapping, so the VASSAL that saved it opens it.
  void write_zip(const WriteAt& write, const Meter& meter);

  /// A compressor that holds the start of the packed form. The text is to follow.
  [[nodiscard]] Compressor start_packing() const;

 private:
  void open_zip();
  void open_packed();
  void check_text_size(std::size_t size) const;

  ByteView content_;
  std::size_t most_text_bytes_;
  std::optional<ZipReader> zip_;
  Envelope envelope_;
  Source text_;
  std::size_t zip_bytes_read_ = 0;
  std::size_t all_bytes_ = 0;  ///< Of the ZIP's member, or of the packed file.
};

}  // namespace mwif::vassal
