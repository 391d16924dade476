#pragma once

// Finding, starting and joining games. A new folder's path `into` starts from `Settings::folder`.

#include "common/journal/wire.h"
#include "mwif_pbem/api/overview.h"
#include "mwif_pbem/rulebook/review.h"

namespace mwif::api {

struct NewGameRequest {
  Path file{};  ///< game.ini.
  Path into{};
};

struct JoinRequest {
  /// An invitation's code or file, or a server's URL or name in player.ini. By default, the
  /// mailbox.
  std::string from{};
  Path into{};
  std::string game{};
  std::string seat{};  ///< This and the next three are for a server's public games.
  bool watch = false;
  std::string name{};
  bool allow_http = false;
  std::string confirm{};
};

struct OfferedSeat {
  std::string name;  ///< "" for one that is open.
  Strings powers;
  bool yours = false;
};

/// What a player agrees to by joining. The call's notices belong to it.
struct Offer {
  GameId game;
  std::string name;
  std::string founder;
  std::string rules;
  Setup setup;
  std::string start;  ///< The first turn's name.
  std::vector<OfferedSeat> seats;
  std::string server;
  bool server_delivery = false;
  int notice_days = 0;
};

struct Seated {
  GameId game;
  Seat seat;
  Path folder;
  std::string name;
  std::string scenario;
  int turns = 0;
  std::string player;
  bool watches = false;
  bool bids = false;  ///< The powers are still to be bid for.
  Strings powers;
  std::vector<OpenInvitation> invitations;
};

struct RebuildRequest {
  Path into{};
  std::vector<Path> files{};  ///< By default, the mailbox is read.
  std::string game{};
  std::string server{};  ///< Its URL, or its name in player.ini.
  bool allow_http = false;
};

struct Rebuilt {
  Path folder;
  Overview status;
  Strings absent_attachments;
};

struct GamesRequest {
  std::string server{};
  bool mine = false;
  int page = 1;
  bool allow_http = false;
};

struct GameList {
  std::string server;
  /// Those that call for action come first. Each one's `page` is a whole URL.
  std::vector<wire::Listing> games;
  bool more = false;
};

struct RulesRequest {
  Path file{};  ///< Or "wif" or "skirmish". By default, this game's rules.
};

struct RulesCheck {
  std::string name;
  std::string summary;
  std::vector<RulesFinding> findings;
};

struct RulesOutline {
  std::string summary;
  Ruleset ruleset;
  Strings outline;
  Strings graph;  ///< The lines of a Graphviz digraph.
  std::vector<Scenario> scenarios{};
  bool side_each = false;  ///< Each player is a side.
  bool refereed = false;
  int highest_option = 0;
};

}  // namespace mwif::api
