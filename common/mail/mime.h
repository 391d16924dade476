#pragma once

// Reading and writing email, through GMime.

#include "common/base/bytes.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/base/time.h"
#include "common/journal/bundle.h"

namespace mwif::mail {

/// The header that holds an email's kind and its game's id. Unlike References, no reply copies it.
inline constexpr const char* stamp_header = "X-Mwif-Pbem";

/// The header that holds the dice server's signature over its own wording. See caption.h.
inline constexpr const char* caption_header = "X-Mwif-Pbem-Caption";

struct Address {
  std::string name;
  std::string email;
};

/// A readable text, with one attachment if it has a `file_name`.
struct Message {
  Address from;
  std::vector<Address> to;
  std::string subject;
  Time date;
  std::optional<GameId> game;  ///< A game's messages form one thread.
  LetterKind kind{};           ///< Of its attachment.
  std::string text;
  std::string file_name;
  std::string unsubscribe{};  ///< The server's emails have a URL at which a POST stops them.
  std::string caption{};
  std::string id{};  ///< The start of its Message-ID. Without one, that is random.
};

/// The whole message, with CRLF line endings.
[[nodiscard]] Bytes write(const Message& message, ByteView attachment);

/// What `write` wrote, as it should leave now. Filters and mailboxes hide mail with an old date.
[[nodiscard]] Bytes refreshed(ByteView written, const Address& from, Time date);

/// Whether `bytes` is what the tools attach: an age file, or a plain bundle.
[[nodiscard]] bool is_payload(ByteView bytes);

/// A payload, and the readable texts of the message that carried it. HTML is reduced to its text.
struct Delivery {
  Bytes payload;
  Strings texts;
  Strings subjects{};     ///< Its own, and those of the messages around it.
  Strings other_parts{};  ///< Those that are no text, such as pictures, each in a few words.
  std::string caption{};

  /// The texts and the subjects.
  [[nodiscard]] Strings wording() const;
};

/// A mail server's report that it could not deliver.
struct Bounce {
  std::string address;
  std::string reason;
};

/// What a message's headers say, decoded.
struct Headers {
  std::string from;  ///< The address alone.
  std::string subject;
  std::string stamp;
  std::string content_type;  ///< "multipart/mixed"
};

/// What a message holds, with those that it forwards.
struct Reading {
  std::vector<Delivery> deliveries;
  std::vector<Bounce> bounces;
  bool promises_payload = false;  ///< It has the tools' stamp, or a part named as they name theirs.
  std::string clues;              ///< The headers and texts in which the tools name a game.
  Headers headers{};              ///< Of the outermost message.
  std::optional<Error> unopened{};  ///< Why the first zip or the like in it stayed shut.
};

/// Finds payloads by content, anywhere in the message and in forwarded ones, since providers
/// rename, retype and rewrap parts. `bytes` may also be a bare payload, a source that was pasted,
/// or any of these in one of the wrappings of wrappings.h.
[[nodiscard]] Reading read(Bytes bytes);
/// The same, with a limit of the caller's on all that is unpacked from wrappings.
[[nodiscard]] Reading read(Bytes bytes, std::size_t most_unpacked_bytes);

[[nodiscard]] Headers read_headers(ByteView bytes);

}  // namespace mwif::mail
