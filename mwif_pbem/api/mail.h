#pragma once

// Getting and sending a game's emails.

#include "mwif_pbem/play/mail/outgoing_mail.h"

namespace mwif::api {

struct FetchRequest {
  bool rescan = false;
  std::string server{};  ///< One to ask first, since the game has moved there.
};

struct WatchRequest {
  int every = 60;  ///< Seconds.
  bool rescan = false;
};

struct FetchResult {
  std::size_t events = 0;  ///< How many are new.
  Serial serial = 0;
  bool in_step = false;  ///< The dice server has answered.
  std::optional<mailbox::Tally> mailbox;
  std::vector<inbox::Arrival> received;
};

/// The code of the notice that a watch has begun to wait.
inline constexpr const char* watch_waits = "waiting";

struct ReceiveRequest {
  std::vector<Path> files{};
};

struct Received {
  std::vector<inbox::Arrival> received;
  std::size_t passed_over = 0;
};

struct Sent {
  std::vector<WrittenEmail> sent;
  std::optional<std::vector<WrittenEmail>> marked;
  std::vector<WrittenEmail> unsent;
  bool by_hand = false;  ///< Sending is not set up.
};

struct ResendRequest {
  std::vector<Serial> numbers{};
  std::string from{};
  Strings to{};
  bool all = false;
  bool briefing = false;
};

struct PastEmails {
  std::vector<PastEmail> emails;
};

struct SayRequest {
  std::string text{};
  Strings to{};  ///< "side", or players. By default, all players.
  std::vector<Path> attach{};
};

struct MessageList {
  std::vector<ShownMessage> messages;
};

}  // namespace mwif::api
