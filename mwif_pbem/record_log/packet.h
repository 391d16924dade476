#pragma once

// What one player adds to the log in one phase, and the chain that makes it final roll by roll.

#include <functional>

#include "common/journal/throw_text.h"
#include "mwif_pbem/record_log/entry.h"

namespace mwif {

struct Attachment {
  std::string name;
  std::int64_t size = 0;
  Digest hash;
  bool packed = false;  ///< `size` and `hash` are of a VASSAL file's compressed text.

  bool operator==(const Attachment&) const = default;
  MWIF_FIELDS(name, size, hash, packed)
};

/// A secret entry or attachment.
struct Hidden {
  Audience audience{};
  Digest cover;  ///< Of the item that it stands for.
  Blob box;  ///< The cover's opening, encrypted to the audience and to the key that `done` lodges.

  bool operator==(const Hidden&) const = default;
  MWIF_FIELDS(audience, cover, box)
};

/// The opening of a secret throw's result.
struct Proof {
  Serial serial = 0;
  Digest salt;
  std::string result;  ///< As canonical JSON.

  [[nodiscard]] Opening opening() const { return {salt, Json::parse(result)}; }

  bool operator==(const Proof&) const = default;
  MWIF_FIELDS(serial, salt, result)
};

/// An entry, an attachment, a throw or a proof with its entry, or a secret.
struct Item {
  std::string entry{};
  bool joins = false;  ///< The entry is in the same transaction as the player's one before.
  std::optional<Attachment> file{};  ///< A secret's is the encrypted file.
  Serial event = 0;
  std::optional<Hidden> hidden{};
  std::optional<Digest> salt{};  ///< With it, this entry or attachment opens an earlier secret.
  std::optional<Proof> proof{};

  /// Whether it is an entry that a player wrote.
  [[nodiscard]] bool is_entry() const { return event == 0 && !file && !hidden && !proof; }
  [[nodiscard]] bool is_open_file() const { return file && !hidden; }
  /// The cover of the secret that it discloses, if it does.
  [[nodiscard]] std::optional<Digest> discloses() const;

  bool operator==(const Item&) const = default;
  MWIF_FIELDS(entry, joins, file, event, hidden, salt, proof)
};

using Items = std::vector<Item>;

struct Packet {
  Format format;
  GameId game;
  Seat seat;
  Digest phase;
  Digest log;  ///< The log's head before it.
  Digest salt;
  Items items;

  /// The chain's head after all the items so far.
  [[nodiscard]] Digest chain() const;

  MWIF_FIELDS(format, game, seat, phase, log, salt, items)
};

/// The chain's head after one more item.
[[nodiscard]] Digest chain_step(const Digest& head, const Item& item);

/// The item that stands for a throw whose purpose is known. It holds no secret result.
[[nodiscard]] Item item_of(const Throw& thrown);

/// The item by which `author` discloses a secret throw.
[[nodiscard]] Item proof_of(Seat author, const Throw& secret, const Opening& opening);

/// `name` without anything that could lead out of a folder or upset a file system.
[[nodiscard]] std::string safe_file_name(std::string_view name);

/// The oldest format of email that can carry the packet with these bytes.
[[nodiscard]] int format_to_carry(ByteView packet);

/// What counts towards the limits of one phase.
struct PacketSize {
  std::int64_t entries = 0;  ///< With attachments, and without throws.
  std::int64_t text = 0;     ///< In bytes, as is the next.
  std::int64_t attached = 0;

  void add(const Items& items);
  /// Refuses more than one email can carry.
  void check() const;

  MWIF_FIELDS(entries, text, attached)
};

/// The same check for just these items.
void check_size(const Items& items);

/// The open throw with that serial. It throws where there is none.
using ThrowFinder = std::function<Throw(Serial)>;
/// The same, but it asks `find` once for each throw. One thread at a time may use it and its
/// copies.
[[nodiscard]] ThrowFinder remembering(ThrowFinder find);

/// Whether an attachment's content is at hand.
using FileCheck = std::function<bool(const Attachment&)>;

/// It refers to `files`, by their hashes, which must outlive it.
[[nodiscard]] FileCheck among(const std::map<Digest, Bytes>& files);

/// Rejects an unsafe name, and content that is not at hand.
void check_attachment(const Attachment& file, const FileCheck& has_file);

/// Rejects `bytes` unless they are the packet that `done` names, holding each of its author's
/// throws, truly reported, after just the items that the throw made final.
[[nodiscard]] Packet check_packet(std::string_view bytes, const Event& done,
                                  const ThrowFinder& find, const FileCheck& has_file);

/// The same for the start of a packet, which must be just what the live `ask` made final.
[[nodiscard]] Packet check_draft(std::string_view bytes, const Event& ask, const ThrowFinder& find,
                                 const FileCheck& has_file);

MWIF_CODEC(extern template, Item);
MWIF_CODEC(extern template, Packet);

}  // namespace mwif
