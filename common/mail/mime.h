#pragma once

// Reading and writing email, through GMime.

#include "common/base/bytes.h"
#include "common/base/text.h"
#include "common/base/time.h"

namespace mwif::mail {

struct Address {
  std::string name;
  std::string email;
};

/// A readable text with one attachment.
struct Message {
  Address from;
  std::vector<Address> to;
  std::string subject;
  Time date;
  std::string thread;  ///< Messages that share it are shown together. Letters and digits only.
  std::string text;
  std::string file_name;
};

/// The whole message, with CRLF line endings.
[[nodiscard]] Bytes write(const Message& message, ByteView attachment);

/// Whether `bytes` is what the tools attach: an age file, or a plain bundle.
[[nodiscard]] bool is_payload(ByteView bytes);

/// A payload, and the readable texts of the message that carried it. HTML is reduced to its text.
struct Delivery {
  Bytes payload;
  Strings texts;
};

/// Finds payloads by content, anywhere in the message and in forwarded ones, since providers
/// rename, retype and rewrap parts. `bytes` may also be a bare payload.
[[nodiscard]] std::vector<Delivery> read(Bytes bytes);

}  // namespace mwif::mail
