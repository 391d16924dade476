#pragma once

// All that can be checked in an email without its game's folder.

#include "common/journal/inspect.h"
#include "common/mail/mime.h"
#include "common/platform/files.h"
#include "mwif_pbem/folder/stored_messages.h"
#include "mwif_pbem/record_log/packet.h"
#include "mwif_pbem/settings/identity.h"

namespace mwif {

/// The code of an error about an email that is intact, and that its sender made false.
inline constexpr const char* false_email = "false-email";

/// The error for an email that changed on its way.
[[nodiscard]] Error damaged(const std::string& cause);

/// Whether this machine is at fault, and not the email.
[[nodiscard]] bool is_local(const Error& error);

/// Decrypts a payload where it is encrypted, and parses it. `identity` is asked for only then.
[[nodiscard]] ReadBundle open_payload(ByteView payload, const std::function<Identity()>& identity);

/// An email in which everything hangs from good signatures.
class ExaminedEmail {
 public:
  /// Rejects it as damaged, as forged, or as signed and false, and names the cause.
  ExaminedEmail(ReadBundle read, const Strings& texts, const PublicKey& server_key);

  [[nodiscard]] const Bundle& bundle() const { return read_.bundle; }
  [[nodiscard]] const Blob& signature() const { return read_.signature; }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const std::string& sender() const { return sender_; }
  /// Its packets, with those sealed ones whose keys it carries itself.
  [[nodiscard]] const std::map<Serial, Packet>& packets() const { return packets_; }
  /// Those of a question, and of a message.
  [[nodiscard]] const std::optional<Packet>& draft() const { return draft_; }
  [[nodiscard]] const std::optional<PlayerMessage>& message() const { return message_; }
  /// True if the email's body repeats the signed rolls.
  [[nodiscard]] bool text_compared() const { return text_compared_; }

  /// Rejects texts that give other dice for one of its throws, as the constructor does.
  void compare_with(const Strings& texts);

  /// Throws `cause` as something for which the sender has signed.
  [[noreturn]] void blame_sender(const Error& cause) const;

 private:
  void check_contents(const PublicKey& server_key);
  void check_packets();
  [[nodiscard]] const Event& done_event(Serial serial, bool sealed) const;

  ReadBundle read_;
  Findings findings_;
  std::string sender_;
  std::map<Serial, Packet> packets_;
  std::optional<Packet> draft_;
  std::optional<PlayerMessage> message_;
  bool text_compared_ = false;
};

/// The last seat that a proposal in the bundle would give to these keys.
[[nodiscard]] std::optional<Substitute> substitute_in(const Bundle& bundle, const PlayerKeys& keys);

/// The seat in which the bundle shows them to play.
[[nodiscard]] std::optional<Seat> seat_in(const Bundle& bundle, const PlayerKeys& keys);

/// Whether a player who has `typed` a name or id can mean that game. "" means any.
[[nodiscard]] bool is_game_named(const GameId& id, const std::string& name,
                                 const std::string& typed);

/// Opens sealed cargo with the key that its `done` lodged. It holds just that event's packet.
[[nodiscard]] Cargo unseal(ByteView sealed, Serial done, const age::Identity& key);

}  // namespace mwif
