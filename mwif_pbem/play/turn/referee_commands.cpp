#include "mwif_pbem/play/turn/referee_commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/base/unicode.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/link/server_link.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/referee_checks.h"
#include "mwif_pbem/play/turn/turn_requests.h"
#include "mwif_pbem/post/email_checks.h"

namespace mwif {
namespace {

constexpr std::string_view batch_name = "commands";
constexpr std::size_t most_commands = 500;

/// How far a list of commands has been carried out.
struct Batch {
  Format format;
  Digest given;
  Digest phase;
  int next = 0;
  int first_item = 0;  ///< The draft had so many before it.
  int entries = 0;  ///< And so many, less throws, after its last command. An `undo` changes that.
  std::vector<RefusedCommand> errors;
  std::string answer;  ///< As JSON, once all are carried out.
  MWIF_FIELDS(format, given, phase, next, first_item, entries, errors, answer)
};

int entries_drafted(const Folder& folder) {
  return static_cast<int>(std::ranges::count(draft::whole(folder).items, 0, &Item::event));
}

Batch batch_for(const Folder& folder, const Json& given) {
  Batch fresh{{},
              sha256(given.text()),
              folder.state().phase.id,
              0,
              static_cast<int>(draft::whole(folder).items.size()),
              entries_drafted(folder),
              {},
              {}};
  if (const std::string stored = folder.secret(batch_name); !stored.empty()) {
    if (auto old = decode<Batch>(stored);
        old.given == fresh.given && old.phase == fresh.phase && old.entries == fresh.entries) {
      return old;
    }
  }
  return fresh;
}

void gather(const Transaction& transaction, Played& played) {
  for (const ProcessedLine& line : transaction.lines) {
    played.notifications.insert(played.notifications.end(), line.told.begin(), line.told.end());
  }
  for (const Change<Piece>& change : transaction.changes.pieces) {
    const Piece& piece = change.after.value();
    const auto known = std::ranges::find(played.pieces, piece.id, &Piece::id);
    (known == played.pieces.end() ? played.pieces.emplace_back() : *known) = piece;
  }
}

bool is_own_move(const Folder& folder) {
  return folder.state().status == Status::playing && contains(folder.now().due(), folder.seat());
}

void make_required_rolls(Session& session) {
  const Folder& folder = session.folder();
  while (is_own_move(folder)) {
    const Situation now = folder.now();
    const std::vector<OpenStep> owed =
        rolls_owed(now.table(), now.position(), now.state().phase.ledger);
    if (owed.empty()) {
      break;
    }
    throw_dice(session, {Kind::roll, {.step = owed.front().id, .round = 1}, {}});
  }
}

/// What the dice decided, if the log ends with a phase that this player's rolls have closed. It is
/// read from the log, so that a `play` which was cut short tells it too.
std::optional<Played> told_by_closing_rolls(const Folder& folder) {
  const Serial latest = folder.me().latest;
  if (latest == 0) {
    return std::nullopt;
  }
  if (const Event last = journal::event(folder, latest);
      !is_throw(last.kind()) || last.request.document.phase == folder.state().phase.id) {
    return std::nullopt;
  }
  Played told;
  std::string phase;
  Serial newest = 0;
  history::walk(folder, [&](const Section& section, const Board& /*board*/) {
    if (std::exchange(phase, section.phase) != section.phase) {
      told = {};
    }
    for (const Transaction& transaction : section.transactions) {
      gather(transaction, told);
    }
    newest = section.serial;
    return true;
  });
  told.pieces.clear();
  return newest == latest && record::reach(folder).missing.empty() ? std::optional(told)
                                                                   : std::nullopt;
}

void keep_answer(Folder& folder, Batch batch, const Played& played) {
  batch.answer = answer_json(folder, played).text();
  folder.set_secret(batch_name, encode(batch));
}

void make_due_roll(Session& session) {
  if (const auto due = roll_due(session.folder())) {
    throw_dice(session, {Kind::roll, *due, {}});
  }
}

void carry_out(Session& session, const Command& command, Batch& batch) {
  Folder& folder = session.folder();
  ++batch.next;
  folder.atomically([&] {
    try {
      const Vocabulary words = folder.words();
      const Entry entry = words.referee->entry_for(words.table, words.table.side_of(folder.seat()),
                                                   command, history::present_board(folder));
      static_cast<void>(DraftCheck(folder).take(entry));
      draft::set_loose(folder, extended_draft(folder, {{.entry = entry.text()}}));
      ++batch.entries;
    } catch (const Error& error) {
      if (is_local(error)) {
        throw;
      }
      batch.errors.push_back({static_cast<std::int64_t>(command.index), valid_utf8(command.action),
                              error.what(), error.hint(), error.advice()});
    }
    folder.set_secret(batch_name, encode(batch));
  });
}

}  // namespace

const Referee& referee_in(const Folder& folder) {
  if (folder.referee() == nullptr) {
    refuse("no-referee",
           prose("{} is for a game with a referee, and ", in_short(Act::play)) +
               in_quotes(folder.terms().charter().ruleset->name) + " has none",
           prose("Record your moves with {}, or attach a VASSAL log.", Act::add));
  }
  return *folder.referee();
}

Json commands_in_batch(const Folder& folder, const Json& batch) {
  std::optional<Json> commands;
  for (const std::string& key : batch.type() == Json::Type::object ? batch.keys() : Strings()) {
    within(in_quotes(key), [&, &value = batch.at(key)] {
      if (fold(key) == "commands" && !commands) {
        commands = value;
      } else if (fold(key) != "gameid" && fold(key) != "player") {
        refuse("bad-command", "a batch has gameId, player and commands, once each");
      } else if (fold(key) == "gameid"
                     ? !is_game_named(folder.terms().id(), folder.terms().charter().name,
                                      value.string())
                     : seat_named(folder, value.string()) != folder.seat()) {
        refuse("bad-command",
               fmt::format("the batch is for {}, and this is {}'s folder of the game {}",
                           in_quotes(value.string()), folder.me().name,
                           folder.terms().id().digest.brief()),
               "Nothing was done.");
      }
    });
  }
  if (commands.value_or(batch).type() != Json::Type::array) {
    refuse("bad-command", "the batch has no list of commands",
           R"(Write it as in {"commands": [{"action": "move", "unitId": 1, "X": 3, "Y": 4}]}.)");
  }
  return commands.value_or(batch);
}

Played play_commands(Session& session, const Json& given) {
  Folder& folder = session.folder();
  const Referee& referee = referee_in(folder);
  if ((given.type() == Json::Type::array
           ? given.items().size()
           : split_list(given.string(), " \t\n;").size() / 2) > most_commands) {
    refuse("too-large",
           prose("{} takes at most {} commands at once", in_short(Act::play), most_commands));
  }
  const Commands commands = referee.read_commands(given);
  // Moves need no network. A folder that does not show this player's move may be out of date.
  if (pending_request(folder) || !is_own_move(folder) || folder.now().phase().bare) {
    session.fetch();
  } else {
    session.tidy();
  }
  make_required_rolls(session);
  if (const auto told = commands.empty() ? told_by_closing_rolls(folder) : std::nullopt) {
    keep_answer(folder, {}, *told);
    return *told;
  }
  check_can_draft(session);
  Batch batch = batch_for(folder, given);
  make_due_roll(session);
  while (batch.next < std::ssize(commands)) {
    carry_out(session, commands[static_cast<std::size_t>(batch.next)], batch);
    make_due_roll(session);
  }
  Played played;
  played.errors = batch.errors;
  std::ranges::sort(played.errors, {}, &RefusedCommand::index);
  Processor processor = history::shared(folder);
  const std::int64_t before = processor.length().entries + batch.first_item;
  for (const Section& section : history::unshared(folder, processor)) {
    for (const Transaction& transaction : section.transactions) {
      if (transaction.first() > before) {
        gather(transaction, played);
      }
    }
  }
  keep_answer(folder, std::move(batch), played);
  return played;
}

void forget_commands(Folder& folder) { folder.set_secret(batch_name, ""); }

Json answer_json(const Folder& folder, const Played& played) {
  Json units = Json::array();
  for (const Piece& piece : played.pieces) {
    units.push(referee_in(folder).describe(folder.now().table(), piece));
  }
  Json errors = Json::array();
  for (const RefusedCommand& refused : played.errors) {
    errors.push(Json::object(
        {{"index", refused.index}, {"command", refused.command}, {"message", refused.message}}));
  }
  return Json::object({{"gameId", folder.terms().id().text()},
                       {"player", folder.me().name},
                       {"units", std::move(units)},
                       {"errors", std::move(errors)},
                       {"notifications", to_json(played.notifications)}});
}

Json last_answer_json(const Folder& folder) {
  const std::string stored = folder.secret(batch_name);
  const std::string answer = stored.empty() ? "" : decode<Batch>(stored).answer;
  return answer.empty() ? answer_json(folder, {}) : Json::parse(answer);
}

}  // namespace mwif
