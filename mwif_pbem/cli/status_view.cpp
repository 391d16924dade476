#include <fmt/core.h>

#include "common/rules/auction.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/session/session.h"

namespace mwif::cli {
namespace {

std::string heading(const Situation& now) {
  const Position& position = now.position();
  const Charter& charter = now.terms().charter();
  std::string start = fmt::format("{} · {}", charter.name,
                                  turn_name(charter.ruleset, charter.setup, position.turn));
  if (position.impulse == 0 || now.state().status != Status::playing) {
    return start;
  }
  return fmt::format("{} · impulse {} · {} phasing", start, position.impulse, position.phasing);
}

std::string page_of(const Folder& folder) {
  return folder.server().url + std::string(wire::pages_route) + folder.terms().page();
}

std::string whose_move(const Situation& now, const GameStatus& status) {
  if (now.state().status == Status::awaiting) {
    return fmt::format("Not started: {}. `mwif-pbem fetch` asks the server again.",
                       now.who_is_due());
  }
  // Who is out is only the last player's word until their email has been checked.
  if (const auto left = now.survivors(); left && status.missing.empty()) {
    return "The game is over: " +
           (left->empty() ? "nobody is left" : "won by " + in_words(now.table().names_of(*left))) +
           ".";
  }
  if (now.state().status == Status::finished) {
    return now.state().conceded.empty()
               ? "The game is over."
               : "The game is over: the " + now.state().conceded + " conceded.";
  }
  const std::string phase = now.phase().title();
  if (now.state().is_paused()) {
    return phase + ": paused";
  }
  if (status.my_move) {
    return phase + ": your move";
  }
  const std::string due =
      in_words(now.table().names_of(now.due()), now.phase().owed.value().each ? "and" : "or");
  return status.missing.empty() ? fmt::format("{}: waiting for {}", phase, due)
                                : fmt::format("{}: {} to move, and you lack mail", phase, due);
}

/// The phase's usual roll, as an example.
std::string roll_example(const Situation& now) {
  std::string example;
  bool combat = false;
  for (const OpenStep& open : open_steps(now.table(), now.position())) {
    if (open.step->dice && !open.step->once && open.id == open.step->id &&
        (example.empty() || (open.step->combat && !combat))) {
      combat = open.step->combat;
      example = open.step->draws
                    ? fmt::format(", draw if needed (draw {} --from A,B,C)", open.word())
                    : fmt::format(", roll if needed (roll {} --for WHAT)", open.word());
    }
  }
  return example;
}

void show_numbers(const std::vector<Number>& numbers, Output& out) {
  for (const Number& number : numbers) {
    out.line(fmt::format("  {} is {}, from {} to {}.", number.name, number.about, number.min,
                         number.max));
  }
}

/// One line for each command, with N for a number whose samples `next` would list.
void show_moves(const GameStatus& status, Output& out) {
  std::vector<std::pair<std::string, std::string>> rows;
  std::size_t width = 0;
  for (const Move& move : status.next) {
    Strings words = move.arguments;
    for (std::string& word : words) {
      word = contains(word, '=') ? split(word, "=").front() + "=N" : word;
    }
    if (const std::pair row(join(words, " "), move.about); !contains(rows, row)) {
      width = std::max(width, row.first.size());
      rows.push_back(row);
    }
  }
  for (const auto& [command, about] : rows) {
    out.line(fmt::format("    mwif-pbem {:{}}   {}", command, width, about));
  }
}

void show_turn(const Folder& folder, const GameStatus& status, Output& out) {
  const Situation now = folder.now();
  const Phase& phase = now.phase();
  const std::vector<OpenStep> owed =
      rolls_owed(now.table(), now.position(), now.state().phase.ledger);
  if (now.is_contested(folder.seat()) && !now.is_sealed()) {
    out.line(fmt::format(
        "  {} could start on this too. `mwif-pbem take` makes it yours.",
        now.audience(folder.seat(), Audience::side).size() > 1 ? "A teammate" : "Another player"));
  }
  const bool free_hand = owed.empty() && !phase.bare && !phase.auction;
  if (free_hand && folder.referee() != nullptr) {
    out.line("  next: look at `mwif-pbem board`, give your commands with `mwif-pbem play`, then");
  } else {
    out.line(free_hand ? fmt::format("  next: add your moves or attach a VASSAL log{}, then",
                                     roll_example(now))
                       : "  next:");
  }
  if (phase.auction) {
    Strings bids;
    for (const Number& bid : numbers_of(now.table(), phase)) {
      bids.push_back("--set " + bid.name + "=N");
    }
    out.line("    mwif-pbem done " + join(bids, " ") + "   seals all your bids at once");
  } else {
    show_moves(status, out);
  }
  show_numbers(owed.empty() ? numbers_of(now.table(), phase) : owed.front().step->numbers, out);
  if (phase.eliminates && owed.empty() && folder.referee() == nullptr) {
    out.line("  With --eliminate NAME it also states that a player is out.");
  }
  if (!phase.reminder.empty()) {
    out.line("  " + phase.reminder);
  }
}

void show_part(const Folder& folder, Output& out) {
  const Situation now = folder.now();
  if (folder.state().status == Status::playing &&
      (folder.role() == Role::eliminated || folder.role() == Role::spectator) &&
      folder.is_seated()) {
    out.line(fmt::format("  You {}watch. `mwif-pbem leave` stops this game's mail.",
                         folder.role() == Role::eliminated ? "are eliminated, and now " : ""));
  }
  if (!now.open_seats().empty()) {
    out.line(fmt::format("  Anyone can take one: mwif-pbem join {} DIR --game {}",
                         folder.server().url, folder.terms().id().digest.brief()));
    if (folder.seat() == folder.terms().charter().founder && folder.state().serial() > 1 &&
        now.open_seats() == now.due()) {
      out.line("  `mwif-pbem start` begins with those who are here.");
    }
  }
}

void show_standing(const Folder& folder, const GameStatus& status, Output& out) {
  out.line(whose_move(folder.now(), status));
  show_part(folder, out);
  for (const std::string& email : few_of(status.missing)) {
    out.line("  not received: " + email);
  }
  show_pause(folder, out);
  if (status.my_move) {
    show_turn(folder, status, out);
  } else {
    show_moves(status, out);
  }
  for (const std::string& notice : status.notices) {
    out.line("  " + notice);
  }
}

/// Nobody moves until these are sent, so `status` is not silent about them.
void show_tray(const GameStatus& status, Output& out) {
  bool failed = false;
  for (const WrittenEmail& email : status.unsent) {
    failed = failed || !email.problem.empty();
    out.line(fmt::format("{} to {}: {}",
                         email.problem.empty() ? "In the outbox, for you to send" : "NOT SENT",
                         in_words(email.to), email.message.string()));
    if (!email.problem.empty()) {
      out.line("  " + email.problem);
    }
  }
  if (!status.unsent.empty()) {
    out.line(fmt::format("  {}If you have sent it by hand, `mwif-pbem send --mark` says so.",
                         failed ? "`mwif-pbem send` tries again. " : ""));
  }
}

void show_saves(const GameStatus& status, Output& out) {
  if (status.forked) {
    out.line(
        "The saves have forked: these are from one simultaneous phase, so each may lack the "
        "others' moves.");
  }
  for (std::size_t index = 0; index < status.saves.size(); ++index) {
    const char* label = status.saves.size() == 1 ? "Newest save" : "Among the newest attachments";
    out.line(fmt::format("{}: {}", status.forked ? "  " + status.save_authors[index] : label,
                         status.saves[index].string()));
  }
  if (status.forked) {
    out.line("  Whoever moves next opens one, and makes the other players' moves in it.");
  }
}

void show_onlookers(const Folder& folder, Output& out) {
  Strings out_of_it;
  for (const Seat seat : folder.now().table().seats()) {
    if (const Role role = folder.state().role_of(seat); role != Role::active) {
      out_of_it.push_back(fmt::format("{} ({})", folder.name_of(seat), name_of(role)));
    }
  }
  if (!out_of_it.empty()) {
    out.line("Out of the game: " + join(out_of_it));
  }
  if (const Seats watching = folder.state().spectators(); !watching.empty()) {
    out.line("Spectators: " + join(folder.names_of(watching)));
  }
}

Json players_json(const Folder& folder) {
  Json players = Json::array();
  const Table table = folder.now().table();
  const bool dealt = !folder.now().phase().auction;
  for (const Seat seat : table.seats()) {
    const Member& member = folder.state().member(seat);
    players.push(Json::object({{"seat", seat.text()},
                               {"name", member.name},
                               {"email", member.email},
                               {"side", dealt ? Json(table.side_of(seat)) : Json()},
                               {"powers", to_json(dealt ? member.powers : Strings())},
                               {"joined", member.keys.has_value()},
                               {"role", name_of(folder.state().role_of(seat))}}));
  }
  return players;
}

void set_status_json(const Folder& folder, const GameStatus& status, Output& out) {
  const Situation now = folder.now();
  const Position& position = now.position();
  const Charter& charter = folder.terms().charter();
  Json next = Json::array();
  for (const Move& move : status.next) {
    next.push(to_json(move.arguments));
  }
  out.set("game", folder.terms().id().text());
  out.set("name", charter.name);
  out.set("status", name_of(folder.state().status));
  out.set("turn", position.turn);
  out.set("date", turn_name(charter.ruleset, charter.setup, position.turn));
  out.set("impulse", position.impulse);
  out.set("phase", now.phase().label());
  out.set("kind", name_of(kind_of(now.table(), position)));
  out.set("phasing", position.phasing);
  out.set("waiting_for", to_json(status.waiting_for));
  out.set("log_head", status.log_head.text());
  out.set("next", std::move(next));
  out.set("serial", folder.state().serial());
  out.set("seat", folder.seat().text());
  out.set("players", players_json(folder));
  out.set("role", name_of(folder.role()));
  out.set("spectators", to_json(folder.names_of(folder.state().spectators())));
  out.set("open_seats", to_json(now.open_seats()));
  out.set("rules", charter.ruleset->name);
  const auto left = status.missing.empty() ? now.survivors() : std::nullopt;
  out.set("winners", left ? to_json(folder.names_of(*left)) : Json());
  out.set("chits_owed", status.chits_owed);
  out.set("missing", to_json(status.missing));
  out.set("page", page_of(folder));
  out.set("server", folder.server().url);
  out.set("conceded", text_or_null(folder.state().conceded));
  set_pause_json(folder, out);
  out.set("unsent", emails_json(status.unsent));
  out.set("roster", roster_fingerprint(folder.terms(), folder.state()));
  out.set("save", status.saves.empty() ? Json() : Json(full_path(status.saves.back())));
  Strings saves;
  std::ranges::transform(status.saves, std::back_inserter(saves), full_path);
  out.set("saves", to_json(saves));
  out.set("forked", status.forked);
}

Json step_json(const OpenStep& open) {
  return Json::object({{"step", open.id},
                       {"name", open.word()},
                       {"title", open.title},
                       {"rule", open.step->rule},
                       {"dice", to_json(open.step->dice)},
                       {"question", open.step->question ? Json(open.step->question->asks) : Json()},
                       {"standing_order", open.step->orders}});
}

/// In a bare phase the server puts any questions by itself.
std::string step_line(const OpenStep& open, bool automatic) {
  const Step& step = *open.step;
  Strings remarks;
  if (step.dice) {
    remarks.push_back(step.draws ? "draw " + open.word()
                                 : fmt::format("roll {} ({})", open.word(), step.dice->text()));
  }
  if (!step.includes.empty()) {
    remarks.push_back(fmt::format("with {0}/{1}... below", open.id, step.includes));
  }
  if (!step.orders.empty()) {
    remarks.push_back(fmt::format("{}by default {}",
                                  step.question && !automatic ? "ask " + open.word() + "; " : "",
                                  step.orders));
  }
  const std::string title =
      step.rule.empty() ? step.name : fmt::format("{} [{}]", step.name, step.rule);
  return fmt::format("  {:<10} {}{}{}", step.id, title, remarks.empty() ? "" : ": ",
                     join(remarks, "; "));
}

}  // namespace

void show_next(const Folder& folder, Output& out) { show_standing(folder, status_of(folder), out); }

void show_status(const Folder& folder, Output& out) {
  const GameStatus status = status_of(folder);
  const Situation now = folder.now();
  set_status_json(folder, status, out);
  out.line(heading(now));
  if (const std::string warning = dates::standing_rejection(folder); !warning.empty()) {
    out.line("Warning: " + warning + ".");
  }
  show_standing(folder, status, out);
  if (!status.missing.empty()) {
    out.line("  " + how_to_get_missing(folder));
  }
  show_tray(status, out);
  if (status.final_items + status.loose_items > 0) {
    out.line(fmt::format("Your draft: {}, of which {} can be undone.",
                         counted(status.final_items + status.loose_items, "entry", "entries"),
                         status.loose_items));
  }
  show_saves(status, out);
  show_onlookers(folder, out);
  out.line("The game's page: " + page_of(folder));
  if (folder.state().status != Status::awaiting && folder.is_seated()) {
    out.line(fmt::format("You are {} ({}). Roster fingerprint, the same for all: {}",
                         folder.me().name, folder.seat().text(),
                         roster_fingerprint(folder.terms(), folder.state())));
  }
}

void show_steps(const Folder& folder, Output& out) {
  const Situation now = folder.now();
  const std::vector<OpenStep> steps = open_steps(now.table(), now.position());
  out.line(now.phase().title() + ". Rule numbers are in brackets.");
  Json all = Json::array();
  std::vector<OpenStep> hung;
  for (const OpenStep& open : steps) {
    all.push(step_json(open));
    if (open.id == open.step->id) {
      out.line(step_line(open, now.phase().bare));
    } else if (std::ranges::count(hung, open.step, &OpenStep::step) == 0) {
      hung.push_back(open);
    }
  }
  if (const auto example = std::ranges::find_if(
          hung, [](const OpenStep& open) { return open.step->dice.has_value(); });
      example != hung.end()) {
    out.line(fmt::format("Under each step that names them, as in `roll {}`:", example->id));
  }
  for (const OpenStep& open : hung) {
    out.line(step_line({open.id, "STEP / " + open.step->name, 0, open.step}, false));
  }
  if (std::ranges::any_of(steps, [](const OpenStep& open) { return open.step->holds_combat(); })) {
    out.line("`mwif-pbem combat HEX` takes you through a combat's asks and rolls.");
  }
  if (folder.terms().charter().setup.free_rolls) {
    out.line("For anything else: roll free --for TEXT");
  }
  out.set("phase", now.phase().label());
  out.set("steps", std::move(all));
}

}  // namespace mwif::cli
