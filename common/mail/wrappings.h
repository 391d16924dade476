#pragma once

// What mail programs, gateways, downloads and people wrap around an email or its attachment: a zip,
// gzip, Outlook's winmail.dat, and S/MIME. Each is known by its content, and never by its name.

#include <optional>

#include "common/base/bytes.h"
#include "common/base/error.h"
#include "common/base/text.h"

namespace mwif::mail {

/// The code of an error about a wrapping that was not opened.
inline constexpr const char* unopened_code = "unopened";

/// Also true of one that is only named, such as Outlook's .msg, and of an attachment that a
/// download has unpacked.
[[nodiscard]] bool is_wrapping(ByteView bytes);

/// The few words that stand for a file which is neither a text nor an email.
[[nodiscard]] std::string other_part(const std::string& name);

/// For an email that is encrypted with `scheme`, to a key that only the mail program has.
[[nodiscard]] Error encrypted_by(const std::string& scheme);

/// What is in a wrapping, and in those inside it.
struct Unwrapped {
  std::vector<Bytes> files;       ///< Each is a payload, or an email's source.
  Strings other_parts;            ///< The rest, each in a few words.
  bool promises_payload = false;  ///< Something in it is named as the tools name an attachment.
  std::optional<Error> unopened;  ///< The first trouble. What could be read is there all the same.
};

/// Opens all the wrappings of one message or file, which share its limits.
class Unwrapper {
 public:
  explicit Unwrapper(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  [[nodiscard]] Unwrapped open(const std::string& name, ByteView wrapping);

 private:
  void open_at(int depth, const std::string& name, ByteView wrapping);
  void open_zip(int depth, ByteView zip);
  void open_gzip(int depth, const std::string& name, ByteView packed);
  void open_tnef(int depth, ByteView file);
  void open_smime(ByteView file);
  /// Counts a file, and lists it among the other parts unless its `head` is of use.
  [[nodiscard]] bool wants(const std::string& name, ByteView head);
  void take(int depth, const std::string& name, Bytes file);
  void spend(std::size_t bytes);
  void note(const Error& trouble);

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::size_t files_ = 0;
  Unwrapped found_;
};

}  // namespace mwif::mail
