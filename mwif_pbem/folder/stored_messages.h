// What the players say to each other, beside the game. None of it is in the journal.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/section.h"
#include "mwif_pbem/folder/shown_message.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif {

enum class Readers : std::uint8_t { all, side, named };
constexpr std::array<std::string_view, 3> names(Readers /*tag*/) {
  return {"all", "side", "named"};
}

/// The part `message` of a bundle, whose letter says who wrote it.
struct PlayerMessage {
  Format format{};
  Digest nonce{};
  Readers readers{};
  Seats to{};
  Time time{};
  std::string text{};
  std::vector<Attachment> files{};

  /// Refuses one that is empty, past a limit, or no plain text.
  void check(const FileCheck& has_file) const;

  MWIF_FIELDS(format, nonce, readers, to, time, text, files)
};

namespace messages {

/// Who has signed a message.
struct Author {
  Seat seat;
  std::string name;
  PublicKey key;
};

[[nodiscard]] bool has(const Folder& folder, const PublicKey& author, const Digest& nonce);
/// Stores a checked message and its files. Returns whether it was new.
bool keep(Folder& folder, const Author& author, const PlayerMessage& message,
          const std::map<Digest, Bytes>& files);
/// Does the same with the note that ends a section of the log, if it has one.
void keep_note(Folder& folder, const Section& section);

/// How many the folder holds.
[[nodiscard]] std::int64_t count(const Folder& folder);
/// The nonce of the last one that this player has written here, in hex, or "".
[[nodiscard]] std::string last_written(const Folder& folder);
/// The other players' since the last call. It writes out their files.
[[nodiscard]] std::vector<ShownMessage> unseen(Folder& folder);
/// Oldest first.
[[nodiscard]] std::vector<ShownMessage> all(const Folder& folder);
/// The one that was stored last.
[[nodiscard]] ShownMessage newest(const Folder& folder);

}  // namespace messages
}  // namespace mwif
