#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

constexpr const char* about_rules = "A rules file, wif or skirmish (default: this game's)";

std::string players_words(const wire::Listing& game) {
  Strings names;
  for (const auto& [name, role] : game.players) {
    names.push_back(role == Role::active ? name : fmt::format("{} ({})", name, name_of(role)));
  }
  return join(names) + (game.spectators > 0
                            ? "; " + counted(static_cast<std::size_t>(game.spectators), "spectator")
                            : "");
}

void show_listing(const wire::Listing& game, const std::string& server, Output& out) {
  const std::string code = game.game.digest.brief();
  out.line(
      fmt::format("{}  {} ({}){}", code, game.name, game.rules, game.due ? ": YOUR MOVE" : ""));
  out.line(fmt::format("  {}: {}. Last event on {}.",
                       game.status == Status::awaiting ? "not started" : game.moment, game.standing,
                       game.active.day()));
  out.line("  players: " + players_words(game));
  Strings open;
  for (const auto& [seat, powers] : game.open) {
    open.push_back(fmt::format("{} ({})", seat.text(), join(powers)));
  }
  if (!open.empty()) {
    out.line("  open: " + join(open));
  }
  if (game.role == Role::spectator) {
    out.line("  you watch it");
  } else if (!game.role && (!open.empty() || game.room_to_watch > 0)) {
    out.line(fmt::format("  to {}: mwif-pbem join {} DIR --game {}{}",
                         open.empty() ? "watch" : "play", server, code,
                         open.empty() ? " --watch" : ""));
  }
}

void list_games(Run& run, const api::GamesRequest& request) {
  const auto list = run.take(run.client().games(request));
  if (!list) {
    return;
  }
  for (const wire::Listing& game : list->games) {
    show_listing(game, list->server, run.out());
  }
  if (list->games.empty()) {
    run.line(fmt::format("{} has no {}{}.", list->server, request.page > 1 ? "more " : "",
                         request.mine ? "games of yours" : "public games"));
  }
  if (list->more) {
    run.line(fmt::format("--page {} lists more.", request.page + 1));
  }
}

void declare_games(Command games) {
  auto& request = games.request<api::GamesRequest>();
  games.text("URL", request.server, "", "Its address, or its name in player.ini").required();
  games.flag("--mine", request.mine, "The games that you play or watch, and where you are due");
  games.number("--page", request.page, "N", "A later page of the list");
  games.flag("--allow-http", request.allow_http, "Accept plain HTTP, on a network that you trust");
  games.runs([&request](Run& run) { list_games(run, request); });
}

void check_rules(Run& run, const api::RulesRequest& request) {
  if (const auto found = run.take(run.client().check_rules(request))) {
    const auto faults =
        static_cast<std::size_t>(std::ranges::count_if(found->findings, &RulesFinding::is_fault));
    run.line(found->summary + ".");
    run.line(faults == 0 ? "Every phase can be reached, and the game can end from each."
                         : counted(faults, "fault was", "faults were") + " found.");
  }
}

void print_rules(Run& run, const api::RulesRequest& request, bool as_graph) {
  if (const auto shown = run.take(run.client().show_rules(request))) {
    if (!as_graph) {
      run.line(shown->summary + ". Play starts with the first.");
    }
    for (const std::string& line : as_graph ? shown->graph : shown->outline) {
      run.line(line);
    }
  }
}

void declare_rules(Command rules) {
  auto& request = rules.request<api::RulesRequest>();
  auto& as_graph = rules.request<bool>();
  rules.takes_action(true);
  const Command check =
      rules.command("check", "Find unreachable phases, dead ends and endless loops");
  check.file("FILE", request.file, "", about_rules);
  check.runs([&request](Run& run) { check_rules(run, request); });
  const Command show =
      rules.command("show", "Print the phases, with who owes each and what follows");
  show.file("FILE", request.file, "", about_rules);
  show.flag("--dot,--graphviz", as_graph, "As a graph, for Graphviz");
  show.runs([&request, &as_graph](Run& run) { print_rules(run, request, as_graph); });
}

}  // namespace

void add_table_commands(Command program) {
  declare_games(program.command("games", "List a dice server's public games, or your own"));
  program.command("start", "As the founder, start the game without the seats that are still open")
      .runs([](Run& run) {
        if (const auto started = run.take(run.client().start())) {
          run.line(fmt::format("The game has {}started, with {}.", started->now ? "" : "already ",
                               in_words(started->players)));
        }
      });
  program.command("leave", "Stop watching a game, and get no more of its mail").runs([](Run& run) {
    if (const auto left = run.take(run.client().leave()); left && !left->now) {
      run.line("You are already out of this game.");
    }
  });
  declare_rules(program.command("rules", "Check or print a sequence of play"));
}

}  // namespace mwif::cli
