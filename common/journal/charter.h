#pragma once

#include "common/base/shared.h"
#include "common/base/time.h"
#include "common/journal/document.h"
#include "common/rules/ruleset.h"

namespace mwif {

/// The version of what `admit` and `apply` do. A running game keeps the one that it began with.
inline constexpr int current_semantics = 2;

struct ServerPin {
  std::string name;
  std::string url;
  PublicKey key;
  bool allow_http = false;  ///< The players accept plain HTTP to another machine.

  MWIF_FIELDS(name, url, key, allow_http)
};

struct SeatTerms {
  std::string name;
  std::string email;
  Strings powers;
  std::optional<PublicKey>
      seat_key;                  ///< Its private half is in the invitation. The founder has none.
  std::optional<PublicKey> key;  ///< Only this key can take the seat.

  bool open = false;  ///< Anyone can take it, under a name and address of their own.
  MWIF_FIELDS(name, email, powers, seat_key, key, open)
};

/// The code by which each player's tool checks the moves, and what that is given.
struct RefereeTerms {
  std::string name;
  int version = 0;
  std::string data;
  MWIF_FIELDS(name, version, data)
};

/// All that is agreed before a game starts. The founder signs it.
struct Charter {
  static constexpr std::string_view name_space = "charter@mwif-pbem";

  Format format;
  int semantics = 0;
  std::string name;
  Digest nonce;
  Time created;
  ServerPin server;
  Seat founder;
  std::vector<SeatTerms> seats;
  Setup setup;
  Shared<Ruleset> ruleset;
  JsonText catalog;     ///< The record log's entry codes. Only players read it.
  std::string units;    ///< The board at the start. The same holds.
  bool listed = false;  ///< The server shows it among its public games.
  int remind_days = 0;  ///< After so many quiet days the server reminds whoever is due.
  int notice_days = 0;  ///< After so many, silence counts as consent to a proposal.

  int spectators = 0;                     ///< How many can watch at once.
  std::optional<RefereeTerms> referee{};  ///< Only players read it.
  bool server_delivery = false;           ///< The dice server carries the players' emails.
  MWIF_FIELDS(format, semantics, name, nonce, created, server, founder, seats, setup, ruleset,
              catalog, units, listed, remind_days, notice_days, spectators, referee,
              server_delivery)
};

/// A charter that has been checked, with the game id that it yields.
class Terms {
 public:
  /// Refuses a charter that is not its founder's, or that could not be played.
  explicit Terms(Signed<Charter> charter);

  [[nodiscard]] const GameId& id() const { return id_; }
  [[nodiscard]] const Charter& charter() const { return signed_.document; }
  [[nodiscard]] const Signed<Charter>& signed_charter() const { return signed_; }

  /// Whether a stranger may read the charter, to take an open seat or to watch.
  [[nodiscard]] bool admits_strangers() const;
  /// The name of the game's web page. Only those who hold the charter can work it out.
  [[nodiscard]] std::string page() const;

 private:
  Signed<Charter> signed_;
  GameId id_;
};

/// "World in Flames, Global War". A scenario that is only named for its rules is left out.
[[nodiscard]] std::string game_title(const Charter& charter);

void check_game_name(std::string_view name);
void check_player_name(std::string_view name);
void check_email_address(std::string_view address);
void check_server_url(std::string_view url);
void check_server_pin(const ServerPin& server);
/// The same for one as people type it, which it returns in its proper form.
[[nodiscard]] std::string parse_server_url(std::string url);

MWIF_CODEC(extern template, Charter);

}  // namespace mwif
