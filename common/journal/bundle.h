#pragma once

// What one email carries.

#include "common/journal/charter.h"
#include "common/journal/container.h"
#include "common/journal/event.h"

namespace mwif {

enum class LetterKind : std::uint8_t {
  invitation,
  turn,
  announcement,
  dice,
  change,
  briefing,
  question,
  message
};
constexpr std::array<std::string_view, 8> names(LetterKind /*tag*/) {
  return {"invitation", "turn",     "announcement", "dice",
          "change",     "briefing", "question",     "message"};
}

/// The sender's signature over the whole bundle. It tells an email that was damaged on its way
/// from one that its sender made false.
struct Letter {
  static constexpr std::string_view name_space = "letter@mwif-pbem";

  FormatUpTo<packed_format> format{};
  LetterKind kind{};
  GameId game{};
  std::string game_name{};
  std::optional<Seat> from{};  ///< Absent for the server.
  PublicKey key{};
  Strings announcements{};
  Digest contents{};
  std::string server{};  ///< In a player's letter, the address of the dice server.

  MWIF_FIELDS(format, kind, game, game_name, from, key, announcements, contents, server)
};

/// The private half of a seat key.
struct Ticket {
  Seat seat;
  Digest secret;

  MWIF_FIELDS(seat, secret)
};

/// Packets and the attachments that they name.
struct Cargo {
  std::map<Serial, Bytes> packets;  ///< By the serial of their `done` or proposal.
  std::map<Digest, Bytes> files;    ///< By their hash.

  [[nodiscard]] Parts parts() &&;
  /// Takes a packet or a file. Returns false for any other part.
  bool take(Part& part);
};

struct Bundle {
  Letter letter{};
  std::optional<Signed<Charter>> charter{};
  std::optional<Ticket> ticket{};
  std::vector<Event> events{};
  Cargo cargo{};
  std::map<Serial, Bytes> sealed{};  ///< Packed cargo under the key that this `done` lodged.
  std::optional<Ballot> ballot{};
  std::optional<Bytes> draft{};  ///< With a question: the asker's packet as far as the ask.
  std::optional<Bytes> message{};
};

/// Fills in the letter's key and contents, signs it, and packs the bundle.
[[nodiscard]] Bytes write_bundle(Bundle bundle, const SigningKey& key);

struct ReadBundle {
  Bundle bundle;
  Blob signature;       ///< The letter's.
  bool intact = false;  ///< All of it is just what the letter's key signed.
};

/// Refuses what cannot be parsed. Checks the letter, and nothing else.
[[nodiscard]] ReadBundle read_bundle(ByteView compressed);

}  // namespace mwif
