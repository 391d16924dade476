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

  bool operator==(const Attachment&) const = default;
  MWIF_FIELDS(name, size, hash)
};

/// An entry, an attachment, or a throw with its entry.
struct Item {
  std::string entry{};
  bool joins = false;  ///< The entry is in the same transaction as the player's one before.
  std::optional<Attachment> file{};
  Serial event = 0;

  /// Whether it is an entry that a player wrote.
  [[nodiscard]] bool is_entry() const { return event == 0 && !file; }

  bool operator==(const Item&) const = default;
  MWIF_FIELDS(entry, joins, file, event)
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

/// The item that stands for an open throw.
[[nodiscard]] Item item_of(const Throw& open);

/// `name` without anything that could lead out of a folder or upset a file system.
[[nodiscard]] std::string safe_file_name(std::string_view name);

/// Refuses more items, text or attachments than one email can carry.
void check_size(const Items& items);

/// The open throw with that serial. It throws where there is none.
using ThrowFinder = std::function<Throw(Serial)>;

/// Rejects `bytes` unless they are the packet that `done` names, holding each of its author's
/// throws, truly reported, after just the items that the throw made final.
[[nodiscard]] Packet check_packet(std::string_view bytes, const Event& done,
                                  const ThrowFinder& find, const std::map<Digest, Bytes>& files);

MWIF_CODEC(extern template, Packet);

}  // namespace mwif
