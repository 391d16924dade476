#pragma once

// A client that holds a player's keys and obeys no rule.

#include "common/journal/bundle.h"
#include "common/journal/wire.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/record_log/packet.h"
#include "tests/support/world.h"

namespace mwif::test {

[[nodiscard]] Identity identity_of(const Player& player);

/// The attachment of a saved email.
[[nodiscard]] Bytes payload_of(const Path& email);

class DishonestClient {
 public:
  /// It sees the player's folder as it is now, and never writes to it.
  explicit DishonestClient(const Player& player);

  [[nodiscard]] const Folder& folder() const { return folder_; }

  /// A well-formed roll request that no rule has looked at.
  [[nodiscard]] wire::Submission roll(Purpose purpose) const;
  /// Signs the request again after a change.
  [[nodiscard]] wire::Submission signed_again(wire::Submission submission) const;
  [[nodiscard]] wire::Reply post(const wire::Submission& submission) const;
  /// The journal as the server gives it to this player.
  [[nodiscard]] wire::Page journal() const;

  /// Lodges `packet` with a `done`, and returns a bundle that carries it and the whole journal.
  [[nodiscard]] Bundle finish(const Packet& packet) const;

  /// Decrypts an email.
  [[nodiscard]] Bundle open(const Path& email) const;
  /// Signs and encrypts a bundle, and saves it as an attachment.
  [[nodiscard]] Path send(Bundle bundle) const;
  /// Encrypts and saves parts as they are, signing nothing.
  [[nodiscard]] Path send(const Parts& parts) const;

 private:
  [[nodiscard]] wire::Submission request(Kind kind, Body body) const;
  [[nodiscard]] Path save(ByteView compressed) const;

  TempFolder files_;
  Folder folder_;
};

/// The message of a signed refusal. The test fails on any other reply.
[[nodiscard]] std::string refusal_in(const wire::Reply& reply);
/// The event in a reply. The test fails on any other reply.
[[nodiscard]] Event event_in(const wire::Reply& reply);

}  // namespace mwif::test
