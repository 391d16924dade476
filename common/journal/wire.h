#pragma once

// What a player's tool and the server say to each other over HTTP.

#include "common/journal/charter.h"
#include "common/journal/event.h"
#include "common/journal/state.h"

namespace mwif::wire {

inline constexpr std::string_view server_route = "/v1/server";
inline constexpr std::string_view events_route = "/v1/events";
inline constexpr std::string_view journal_route = "/v1/journal";
inline constexpr std::string_view secrets_route = "/v1/secrets";
inline constexpr std::string_view charter_route = "/v1/charter";
inline constexpr std::string_view handback_route = "/v1/handback";

inline constexpr std::string_view games_route = "/v1/games";
inline constexpr std::string_view own_games_route = "/v1/own-games";
/// A game's web page is at this, followed by `Terms::page`.
inline constexpr std::string_view pages_route = "/games/";

struct Reply {
  int status = 0;
  std::string body;
};

inline constexpr int ok = 200;
/// The body is a signed Refusal. Any other failure has a Problem.
inline constexpr int refused = 409;

/// The code of an unsigned "not yet" from a server that is being given a game back.
inline constexpr const char* healing = "healing";

struct ServerInfo {
  Format format;
  PublicKey key;
  std::string version;
  int semantics = 0;      ///< The newest that it can host. Release 0.1.0 does not say, and has 1.
  bool delivers = false;  ///< It carries the emails of a game that asks for that.

  MWIF_FIELDS(format, key, version, semantics, delivers)
};

/// A request, with what travels detached from it.
struct Submission {
  Signed<Request> request{};
  std::optional<Signed<Charter>> charter{};  ///< With `register`.
  std::optional<Opening> opening{};          ///< Of the request's cover.
  std::optional<Blob> lodged{};              ///< The new entries, encrypted to their author.
  std::optional<Opening> key{};              ///< Of the request's key.

  MWIF_FIELDS(request, charter, opening, lodged, key)
};

/// An event, with what only one player can read.
struct Record {
  Event event{};
  std::optional<Blob> lodged{};   ///< For its author.
  std::optional<Blob> secrets{};  ///< Its openings, encrypted to all who may hold them.
  bool handed = false;  ///< A player gave it to this server, so the two above can be lacking.

  MWIF_FIELDS(event, lodged, secrets, handed)
};

struct Query {
  static constexpr std::string_view name_space = "query@mwif-pbem";

  Format format;
  GameId game;
  Seat seat;
  Serial from = 0;
  std::optional<Mark> seen{};  ///< The newest receipt that the player holds.

  bool stranger = false;  ///< The asker may hold no seat, and then wants what anyone can read.
  bool uncovers =
      false;  ///< It asks for the secrets. Any other query can have gone to anybody's server.
  MWIF_FIELDS(format, game, seat, from, seen, stranger, uncovers)
};

/// Asks a server for the games in which a key plays or watches.
struct OwnGames {
  static constexpr std::string_view name_space = "games@mwif-pbem";
  Format format;
  PublicKey server;
  PublicKey player;
  Time time;
  int page = 0;
  MWIF_FIELDS(format, server, player, time, page)
};

struct ListedPlayer {
  std::string name;
  Role role{};
  MWIF_FIELDS(name, role)
};

struct ListedSeat {
  Seat seat;
  Strings powers;
  MWIF_FIELDS(seat, powers)
};

/// A game in a list. It holds no email address.
struct Listing {
  GameId game{};
  std::string name{};
  std::string rules{};
  Status status{};
  std::string moment{};
  std::string standing{};  ///< "Boris is due for M1 March".
  std::vector<ListedPlayer> players{};
  std::vector<ListedSeat> open{};
  int spectators = 0;
  int room_to_watch = 0;
  int roster = 0;  ///< How many seats it has had. The next is a new spectator's.
  Time active{};
  std::string page{};
  std::optional<Role> role{};  ///< The asker's, in a list of their own games.
  bool due = false;            ///< Whether that game waits for them.
  MWIF_FIELDS(game, name, rules, status, moment, standing, players, open, spectators, room_to_watch,
              roster, active, page, role, due)
};

struct GameList {
  Format format{};
  std::vector<Listing> games{};
  bool more = false;
  MWIF_FIELDS(format, games, more)
};

struct Page {
  Format format{};
  Serial newest = 0;
  std::vector<Record> records{};
  Serial owed = 0;    ///< From this event on, the server lacks what it keeps for the asker.
  Strings unheard{};  ///< The sides that have yet to report to a restored server.
  int debtors = 0;    ///< How many seats have yet to hand back what they hold.

  MWIF_FIELDS(format, newest, records, owed, unheard, debtors)
};

/// What a server keeps beside one event.
struct Deposit {
  Serial serial = 0;
  std::optional<Blob> lodged{};
  std::vector<Opening> openings{};

  MWIF_FIELDS(serial, lodged, openings)
};

inline constexpr std::size_t most_handed_back = 200;

/// A part of a game, for a server that has lost it or is new to it. The answer is a Page with only
/// `newest`.
struct Handback {
  Format format{};
  GameId game{};
  std::optional<Signed<Charter>> charter{};
  std::vector<Event> events{};
  std::vector<Deposit> deposits{};
  std::optional<Signed<Query>> settled{};  ///< Its seat has now handed back all that it has.

  MWIF_FIELDS(format, game, charter, events, deposits, settled)
};

/// What the server has kept back in a game that is over, as far as one event.
struct Release {
  Format format{};
  Serial through = 0;
  std::vector<Opening> openings{};
  Serial handed = 0;  ///< The last of these events that a player gave to this server.

  MWIF_FIELDS(format, through, openings, handed)
};

/// The server signs its refusals, so that a false one is proof against it.
struct Refusal {
  static constexpr std::string_view name_space = "refusal@mwif-pbem";

  Format format;
  GameId game;
  Digest request;
  std::optional<Mark> at;  ///< The journal's head when it refused.
  std::string code;
  std::string message;

  MWIF_FIELDS(format, game, request, at, code, message)
};

/// Why a restored server receipts nothing yet.
[[nodiscard]] Prose wait_in_words(const Strings& sides);
/// The same, as a server sends it.
[[nodiscard]] std::string waiting_for(const Strings& sides);

/// `{"error": {"code", "message", "hint"}}`, as the server and `--json` report a failure.
[[nodiscard]] Json problem(const Error& error);

}  // namespace mwif::wire
