#pragma once

// Playing a phase. Steps, places, units and players are named as a player would type them.

#include "common/journal/event.h"
#include "mwif_pbem/play/turn/combat_prompt.h"
#include "mwif_pbem/play/turn/referee_commands.h"

namespace mwif::api {

/// What an asker must give.
struct AskForm {
  Question question;
  Strings attributes;  ///< Of each option.
  std::vector<Fact> facts;
};

struct PhaseStep {
  std::string id;    ///< "11.7.7/X.2".
  std::string word;  ///< The name that stands for the id.
  std::string title;
  /// As the rules have it. A step that others include has an `id` for each of them, and one of
  /// these.
  std::string own_id;
  std::string own_name;
  std::string includes;
  std::string rule;
  std::optional<Dice> dice;
  bool draws = false;
  std::optional<std::string> question;
  std::string standing_order;  ///< Its default.
  bool once = false;           ///< It has no subject or round.
  bool fixed = false;          ///< Its dice cannot be changed.
  bool passed = false;         ///< A later step has had a throw.
  bool holds_combat = false;
  std::string combat{};       ///< The id of the step whose combat it belongs to, if any.
  bool guided = false;        ///< That is the phase's own kind of combat.
  std::vector<Fact> facts{};  ///< To state with its roll, or with its combat's.
  std::optional<AskForm> ask{};
  bool unlisted = false;  ///< It can be rolled in any phase, and is none of this one's own.
  bool apart = false;     ///< Its roll can have dice for each of several targets.
  bool rounds = false;
};

struct StepList {
  std::string phase;
  std::string phase_title;
  std::vector<PhaseStep> steps;
  bool server_asks = false;  ///< The dice server puts this phase's questions by itself.
  bool has_combat = false;
  bool free_rolls = false;
  Choosing choosing{};
  std::vector<Choice> choices{};
  bool each_owes = false;  ///< Otherwise one player speaks for the side.
  Strings sequence{};      ///< The names of the game's phases.
  Strings combats{};       ///< The subjects of those that the player has begun.
  Notices doubts{};        ///< What `done` would ask about.
  Strings can_sit_out{};   ///< The names of such phases.
  Strings sits_out{};
};

struct Baton {
  bool taken = false;  ///< False where the player already held it.
};

/// Record-log entries: either typed, or a file of them.
struct Entries {
  Strings entries{};
  Path file{};
  bool together = false;
};

struct AddRequest {
  Entries entries{};
  bool all = false;  ///< Also what a file's start has in common with the log.
  std::optional<Audience> secret{};
};

struct AttachRequest {
  std::vector<Path> files{};
  bool as_is = false;
  std::optional<Audience> secret{};
};

struct UnitsRequest {
  Path file{};
};

struct DraftedFile {
  std::string name;
  Strings summary;  ///< What the log will say of it.
};

struct Drafted {
  Strings entries;                     ///< What was added, or taken back.
  std::optional<std::size_t> skipped;  ///< Of a file's entries, those that the log already holds.
  std::string skipped_to;
  std::vector<DraftedFile> vassal_files;
  bool supplied = false;  ///< A file has made good a final attachment that the folder had lost.
};

struct ThrowRequest {
  std::string step{};
  std::string subject{};
  int round = 1;
  Stated stated{};
  std::vector<Path> attach{};
  bool as_is = false;
  std::optional<Audience> secret{};  ///< For a roll or a draw.
  std::string dice{};                ///< For a roll.
  Strings from{};                    ///< A draw takes this, `from_file` or `pool`.
  Path from_file{};
  std::string pool{};
  std::optional<int> count{};
  std::string power{};  ///< For an ask, like `options`.
  Strings options{};
  bool live = false;
  std::string confirm{};
  Strings each{};         ///< For a roll: the targets that each get its dice.
  std::string held_by{};  ///< For a draw from a pool: it is among the chits that this player holds.
  std::string held_in{};  ///< And among those of this pile of theirs.
  std::string to{};       ///< The drawer's pile that the chits go into.
};

struct Thrown {
  Kind kind{};
  Serial serial = 0;
  bool repeat = false;  ///< It had been made before, and this is that first result.
  bool binds = false;   ///< It has made the draft before it final.
  bool sealed = false;  ///< The others will see it once all have finished the phase.
  std::optional<Audience> secret;
  std::string label;       ///< "Land combat, Lodz".
  std::string result;      ///< "7 + 9 = 16".
  std::string provenance;  ///< "verified", or "by Boris's orders".
  std::vector<int> dice;
  int total = 0;
  Strings drawn;
  Strings answer;
  std::string player;    ///< Whose orders answered.
  bool live = false;     ///< A player answers it in person.
  bool awaited = false;  ///< They have yet to.
  Strings targets{};     ///< Those that share the dice evenly.
};

struct VoidRequest {
  Serial roll = 0;
  std::string message{};
};

struct SitOutRequest {
  Strings phases{};  ///< By label or name. With none, the player plays all again.
  bool always = false;
};

struct AnswerRequest {
  Strings answer{};
  Serial ask = 0;  ///< It can be left out where only one question is open.
  std::string confirm{};
};

struct CombatRequest {
  std::string subject{};
  /// These three are remembered. Another value for one is like `restart`.
  std::string kind{};
  std::string power{};
  Stated stated{};
  /// With none of the next three, the call only shows where the combat stands.
  std::optional<std::string> answer{};
  bool back = false;
  bool restart = false;  ///< Forgets the answers since the last ask or roll.
  std::string at{};      ///< The step's that the player saw. Then no answer counts twice.
  std::optional<CombatSheet> sheet{};
};

/// Commands in a refereed game: typed, as a batch, or as a file of one.
struct PlayRequest {
  std::string typed{};
  std::optional<Json> batch{};
  Path file{};
  bool done = false;
};

struct PlayResult {
  GameId game;
  std::string player;
  std::vector<Json> units;  ///< Those that were affected, as the referee describes them.
  std::vector<RefusedCommand> errors;
  Strings notifications;
  bool own_move = false;  ///< After the commands, and before any `done`.
  bool done = false;
  Strings help;  ///< How commands are typed.
};

struct DoneRequest {
  Strings choose{};
  Stated stated{};
  std::string message{};
  bool for_side = false;
  std::string pass_to{};
  Strings eliminate{};
  std::string confirm{};
};

/// The code of the doubt that only offers a look at the standing orders.
inline constexpr const char* orders_will_answer = "orders-will-answer";

struct Finished {
  Serial serial = 0;
  std::string phase_title;
  bool sealed = false;
  bool for_side = false;
  bool plays_on = false;  ///< The next phase is this player's too, so one email will carry both.
  Strings eliminated;
};

}  // namespace mwif::api
