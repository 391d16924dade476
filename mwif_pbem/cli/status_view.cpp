#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

std::string heading(const api::Overview& game) {
  const std::string start = fmt::format("{} · {}", game.name, game.date);
  return game.impulse == 0 || game.status != Status::playing
             ? start
             : fmt::format("{} · impulse {} · {} phasing", start, game.impulse, game.phasing);
}

std::string roll_example(const api::Guidance& turn) {
  if (turn.usual_step.empty()) {
    return "";
  }
  return turn.usual_step_draws
             ? fmt::format(", draw if needed (draw {} --from A,B,C)", turn.usual_step)
             : fmt::format(", roll if needed (roll {} --for WHAT)", turn.usual_step);
}

/// One line for each command, with N for a number whose samples the moves list.
void show_moves(const std::vector<Move>& moves, Output& out) {
  std::vector<std::pair<std::string, std::string>> rows;
  std::size_t width = 0;
  for (const Move& move : moves) {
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

void show_turn(const api::Guidance& turn, const std::vector<Move>& moves, Output& out) {
  if (turn.contested) {
    out.line("  " + turn.contested->message.text());
  }
  if (turn.takes_moves && turn.refereed) {
    out.line("  next: look at `mwif-pbem board`, give your commands with `mwif-pbem play`, then");
  } else {
    out.line(turn.takes_moves ? fmt::format("  next: add your moves or attach a VASSAL log{}, then",
                                            roll_example(turn))
                              : "  next:");
  }
  if (turn.bids) {
    Strings bids;
    for (const Number& bid : turn.numbers) {
      bids.push_back("--set " + bid.name + "=N");
    }
    out.line("    mwif-pbem done " + join(bids, " ") + "   seals all your bids at once");
  } else {
    show_moves(moves, out);
  }
  for (const Number& number : turn.numbers) {
    out.line(fmt::format("  {} is {}, from {} to {}.", number.name, number.about, number.min,
                         number.max));
  }
  if (turn.may_eliminate) {
    out.line("  With --eliminate NAME it also states that a player is out.");
  }
  if (!turn.reminder.empty()) {
    out.line("  " + turn.reminder);
  }
}

/// Nobody moves until these are sent, so `status` is not silent about them.
void show_outbox(std::vector<WrittenEmail> unsent, Output& out) {
  std::erase_if(unsent,
                [](const WrittenEmail& email) { return email.spare && email.problem.empty(); });
  bool failed = false;
  for (const WrittenEmail& email : unsent) {
    failed = failed || !email.problem.empty();
    out.line(fmt::format("{} to {}: {}",
                         email.problem.empty() ? "In the outbox, for you to send" : "NOT SENT",
                         in_words(email.to), email.message.string()));
    if (!email.problem.empty()) {
      out.line("  " + email.problem);
    }
  }
  if (!unsent.empty()) {
    out.line(fmt::format("  {}If you have sent it by hand, `mwif-pbem send --mark` says so.",
                         failed ? "`mwif-pbem send` tries again. " : ""));
  }
}

void show_carried(const std::vector<CarriedEmail>& emails, Output& out) {
  for (const CarriedEmail& email : emails) {
    out.line("On the dice server: " + email.subject);
    Strings parts;
    if (!email.collected.empty()) {
      parts.push_back(fmt::format("Collected by {}.", in_words(email.collected)));
    }
    if (!email.awaited.empty()) {
      parts.push_back(fmt::format("Not collected by {}, as of your last fetch.",
                                  in_words(email.awaited, "or")));
    }
    out.line("  " + join(parts, " "));
  }
}

void show_newest_saves(const GameStatus& own, Output& out) {
  if (own.forked) {
    out.line(
        "The saves have forked: these are from one simultaneous phase, so each may lack the "
        "others' moves.");
  }
  for (std::size_t index = 0; index < own.saves.size(); ++index) {
    const char* label = own.saves.size() == 1 ? "Newest save" : "Among the newest attachments";
    out.line(fmt::format("{}: {}", own.forked ? "  " + own.save_authors[index] : label,
                         own.saves[index].string()));
  }
  if (own.forked) {
    out.line("  Whoever moves next opens one, and makes the other players' moves in it.");
  }
}

void show_onlookers(const api::Overview& game, Output& out) {
  Strings out_of_it;
  for (const api::Player& player : game.players) {
    if (player.role != Role::active) {
      out_of_it.push_back(fmt::format("{} ({})", player.name, name_of(player.role)));
    }
  }
  if (!out_of_it.empty()) {
    out.line("Out of the game: " + join(out_of_it));
  }
  if (!game.spectators.empty()) {
    out.line("Spectators: " + join(game.spectators));
  }
}

}  // namespace

void show_invitations(const std::vector<OpenInvitation>& invitations, Output& out) {
  if (!invitations.empty()) {
    out.line(
        "Send each player their code, in private: whoever has it can take the seat. They run "
        "`mwif-pbem join CODE DIR`.");
  }
  for (const OpenInvitation& invitation : invitations) {
    out.line(fmt::format("  {} ({}):", invitation.name, invitation.seat.text()));
    out.line(invitation.code);
  }
}

void show_standing(const api::Overview& game, Output& out) {
  out.line(game.summary.text());
  for (const Notice& notice : game.seating) {
    out.line("  " + notice.message.text());
  }
  for (const std::string& email : few_of(game.own.missing)) {
    out.line("  not received: " + email);
  }
  show_pause(game.pause, out);
  show_questions(game.questions, out);
  if (game.guidance) {
    show_turn(*game.guidance, game.own.next, out);
  } else if (game.own.next.empty() || game.own.next.front().act != Act::answer) {
    show_moves(game.own.next, out);
  }
  for (const std::string& notice : game.own.notices) {
    out.line("  " + notice);
  }
  for (const Notice& notice : game.hazards) {
    out.line(notice.message.text());
  }
}

void show_status(const api::Overview& game, Output& out) {
  const GameStatus& own = game.own;
  out.line(heading(game));
  if (!game.warning.empty()) {
    out.line("Warning: " + game.warning + ".");
  }
  show_standing(game, out);
  if (!own.missing.empty()) {
    out.line("  " + game.if_mail_is_missing.text());
  }
  show_invitations(game.invitations, out);
  show_outbox(own.unsent, out);
  show_carried(own.carried, out);
  if (own.final_items + own.loose_items > 0) {
    out.line(fmt::format("Your draft: {}, of which {} can be undone.",
                         counted(own.final_items + own.loose_items, "entry", "entries"),
                         own.loose_items));
  }
  show_newest_saves(own, out);
  show_onlookers(game, out);
  out.line("The game's page: " + game.page);
  if (game.status != Status::awaiting && !game.player.empty()) {
    out.line(fmt::format("You are {} ({}). Roster fingerprint, the same for all: {}", game.player,
                         game.seat.text(), game.roster));
  }
}

}  // namespace mwif::cli
