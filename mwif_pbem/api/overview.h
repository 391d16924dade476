#pragma once

// Where a game stands for one player.

#include "mwif_pbem/api/line.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/start/invitation_code.h"

namespace mwif::api {

struct Player {
  Seat seat;
  std::string name;
  std::string email;
  std::string side;  ///< "" until the bids are in.
  Strings powers;
  bool joined = false;
  Role role{};
};

struct OpenDispute {
  Serial number = 0;
  std::string from;
  bool own = false;
  std::string reason;
  bool has_evidence = false;
  std::optional<Path> evidence;  ///< Once its email has come.
};

/// What this player can do about a proposal.
enum class Stance : std::uint8_t { no_say, unanswered, may_enact, proposer, consented };
constexpr std::array<std::string_view, 5> names(Stance /*tag*/) {
  return {"no-say", "unanswered", "may-enact", "proposer", "consented"};
}

struct OpenProposal {
  Serial number = 0;  ///< 0 for a move, which no journal holds yet.
  std::string from;
  Cure cure{};
  std::string text;  ///< "end the game".
  std::string reason;
  std::vector<Line> amendment;  ///< What an amendment would add, once its email has come.
  std::vector<Path> files;
  std::vector<Prose> consequences;
  Strings consented;
  Strings awaited;
  Time notice_ends;
  Stance stance{};
};

struct Pause {
  bool paused = false;
  std::vector<OpenDispute> disputes;
  std::vector<OpenProposal> proposals;
};

/// An ask that a player is to answer in person.
struct LiveQuestion {
  Serial number = 0;
  std::string from;
  Strings to;  ///< Its owner, and then their teammates.
  bool for_me = false;
  std::string label;  ///< "Choosing tables, H2012".
  std::string asks;
  AnswerKind kind{};
  Strings options;  ///< Or its choices.
  Stated stated;
  std::string takes;       ///< What an answer must be, in words.
  bool has_moves = false;  ///< Its email has come.
};

struct Questions {
  std::vector<LiveQuestion> open;
  std::vector<Line> moves;        ///< The asker's in this phase, for a player who is to answer.
  std::size_t earlier_moves = 0;  ///< How many of them are left out.
  std::vector<Path> files;
};

/// How the present phase is played, for the player whose move it is.
struct Guidance {
  std::optional<Notice> contested;  ///< Another player could start on it too.
  bool takes_moves = false;         ///< Entries or commands can be added now.
  bool refereed = false;
  bool bids = false;
  std::string usual_step;  ///< The one that its dice are mostly for, or "".
  bool usual_step_draws = false;
  std::vector<Number> numbers;  ///< What the next roll or `done` must state.
  bool may_eliminate = false;
  std::string reminder;
};

struct Overview {
  GameId game;
  std::string name;
  std::string rules;
  Status status{};
  int turn = 0;
  std::string date;
  int impulse = 0;
  std::string phase;  ///< Its label.
  std::string phase_title;
  PhaseKind kind{};
  std::string phasing;
  Serial serial = 0;
  Prose summary;  ///< "L1 Land action: your move".

  Seat seat;
  std::string player;  ///< This player's name, or "" while they do not hold the seat.
  Role role{};
  std::vector<Player> players;
  Strings spectators;
  Seats open_seats;
  Notices seating;  ///< What can be done about open seats, or by one who only watches.
  std::optional<Strings> winners;
  std::string conceded;

  GameStatus own;  ///< The player's moves, draft, mail and saves.
  std::optional<Guidance> guidance;
  Pause pause;
  Prose if_mail_is_missing;
  std::string warning;  ///< Of an event that was rejected, with no full stop.
  std::string page;
  std::string server;
  std::string roster;
  bool server_delivery = false;
  std::vector<OpenInvitation> invitations;
  Questions questions;
  std::string point{};  ///< See `Settings::seen`.
  Time since{};         ///< Of the last event.
  std::string phase_name{};
  Strings sides{};  ///< In the ruleset's order.
  bool refereed = false;
  Notices hazards{};  ///< To the game's folder, where it lies.
};

}  // namespace mwif::api
