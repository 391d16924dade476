#pragma once

// Checking emails and whole games. A `server_key` is the key itself, or a file that holds it.

#include "mwif_pbem/audit/audit.h"
#include "mwif_pbem/post/in/inbox.h"

namespace mwif::api {

struct VerifyRequest {
  std::vector<Path> files{};
  std::string server_key{};
  Path unpack{};  ///< A folder for one email's signed documents.
};

struct Signer {
  std::string player;
  PublicKey key;
  std::size_t requests = 0;
};

struct ServerChange {
  Serial serial = 0;
  PublicKey former_key;
};

struct CarriedPacket {
  enum class State : std::uint8_t { open, opened, sealed };

  Serial serial = 0;
  State state{};
  std::size_t entries = 0;  ///< Of an open one.
};

struct VerifiedEmail {
  std::string file;
  Letter letter;
  std::string sender;
  PublicKey server_key;
  Serial first = 0;  ///< The events that it carries.
  Serial last = 0;
  std::size_t receipts = 0;
  std::vector<ServerChange> server_changes;
  std::vector<Signer> signers;
  std::vector<Throw> throws;
  std::vector<CarriedPacket> packets;
  std::optional<inbox::Fate> fate;  ///< What `receive` would do, where the game's folder is known.
  TextVerdict text;
  bool text_needs_folder = false;  ///< With the game's folder, fewer lines might count as unsigned.
  bool text_is_false = false;      ///< It gives other dice. A problem says so.
  bool unpacked = false;
};

struct Verification {
  std::vector<VerifiedEmail> emails;
  std::size_t passed_over = 0;
};

struct AuditRequest {
  Path file{};  ///< Of evidence, in place of the game's folder.
  std::string server_key{};
};

}  // namespace mwif::api
