#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_absent_named = 3;

void show_seated(const char* verb, const std::optional<api::Seated>& seated, Output& out) {
  if (!seated) {
    return;
  }
  const std::string playing =
      seated->bids ? "and will bid for your powers" : "playing " + in_words(seated->powers);
  out.line(fmt::format("{} {} ({}, {}). You are {}, {}.", verb, seated->name, seated->scenario,
                       counted(static_cast<std::size_t>(seated->turns), "turn"), seated->player,
                       seated->watches ? "a spectator" : playing));
  out.line(
      fmt::format("Its folder is {}. Run the game's commands there.", seated->folder.string()));
  show_invitations(seated->invitations, out);
}

void declare_new(Command found) {
  auto& request = found.request<api::NewGameRequest>();
  found.file("GAME.ini", request.file, "", "The players, the scenario and the dice server")
      .required();
  found.path("DIR", request.into, "", "The game's new folder").required();
  found.runs([&request](Run& run) {
    show_seated("Registered", run.take(run.client().new_game(request)), run.out());
  });
}

void run_join(Run& run, api::JoinRequest request, const Strings& more) {
  // A code that was wrapped, and is typed without quotes, comes as several words.
  for (const std::string& word : more) {
    request.from += " " + std::exchange(request.into, word).string();
  }
  if (!more.empty() && !InvitationCode::is_meant(request.from)) {
    misuse("it takes one invitation and one folder, and not also " + join(more, " "));
  }
  if (InvitationCode::is_meant(request.into.empty() ? request.from : request.into.string())) {
    misuse("DIR is required after the code: `join CODE DIR`");
  }
  if (request.into.empty()) {
    request.into = std::exchange(request.from, {});
  } else if (const Path beside = run.settings().folder / request.from;
             !path_exists(request.from) && !request.from.empty() && path_exists(beside)) {
    request.from = beside.string();
  }
  if (request.into.empty() ||
      (request.from.empty() && path_exists(request.into) && !is_folder(request.into))) {
    misuse("DIR is required: `join FILE DIR`, or `join DIR` to look in your mailbox");
  }
  const auto decide = [&](const Notices& doubts) {
    if (!run.ask_yes_or_no(doubts.front().message.text())) {
      refuse("not-joined", "you have not joined");
    }
  };
  show_seated("Joined", run.take_confirmed(&Client::join, std::move(request), decide), run.out());
}

void show_terms(Run& run, api::JoinRequest request, const Strings& more) {
  if (!request.into.empty() && InvitationCode::is_meant(request.from)) {
    request.from += " " + request.into.string() + " " + join(more, " ");
  }
  if (const auto offer = run.take(run.client().terms(request))) {
    run.line(fmt::format("{}, founded by {}: {}, {}, from {}, {}.", offer->name, offer->founder,
                         offer->rules, offer->setup.scenario, offer->start,
                         counted(static_cast<std::size_t>(offer->setup.turns), "turn")));
    Strings options;
    for (const int option : offer->setup.options) {
      options.push_back(std::to_string(option));
    }
    if (!options.empty()) {
      run.line("Optional rules: " + join(options));
    }
    for (const api::OfferedSeat& seat : offer->seats) {
      run.line(fmt::format("  {}{}: {}", seat.name.empty() ? "An open seat" : seat.name,
                           seat.yours ? " (you)" : "",
                           seat.powers.empty() ? "bids for powers" : join(seat.powers)));
    }
    run.line(fmt::format(
        "The dice server is {}, and {} the emails. Silence counts as consent after {} days.",
        offer->server, offer->server_delivery ? "it carries" : "the players send",
        offer->notice_days));
  }
}

void declare_join(Command command) {
  auto& request = command.request<api::JoinRequest>();
  command.text("FILE", request.from, "",
               "The invitation's code, the invitation or briefing as a file, or for a public game "
               "its server's "
               "URL. Leave it out to look in your mailbox");
  command.path("DIR", request.into, "", "The game's new folder (required)");
  auto& more = command.request<Strings>();
  command.texts("MORE", more, "", "For a code with spaces in it. The last word is then DIR");
  command.text("--game", request.game, "NAME", "Which game, where there are several");
  const Option seat = command.text("--seat", request.seat, "POWER",
                                   "With a URL: which open seat (default: the first)");
  command.flag("--watch", request.watch, "With a URL: be a spectator").excludes(seat);
  command.text("--name", request.name, "NAME",
               "With a URL: your name in this game, if it has another of yours");
  command.flag("--allow-http", request.allow_http,
               "With a URL: accept plain HTTP, on a network that you trust");
  auto& terms = command.request<bool>();
  command.flag("--terms", terms, "Only show what you would agree to. It needs no DIR");
  command.runs(
      [&request, &more, &terms](Run& run) { (terms ? show_terms : run_join)(run, request, more); });
}

void show_rebuilt(const api::Rebuilt& rebuilt, Output& out) {
  out.line(fmt::format("Rebuilt {} in {}, with {}.", rebuilt.status.name, rebuilt.folder.string(),
                       counted(static_cast<std::size_t>(rebuilt.status.serial), "event")));
  if (const Strings& absent = rebuilt.absent_attachments; !absent.empty()) {
    out.line(fmt::format(
        "It lacks {}, the newest being {}. Receiving their emails, your own sent ones too, brings "
        "them back.",
        counted(absent.size(), "attachment"),
        in_words(
            {absent.end() - static_cast<std::ptrdiff_t>(std::min(absent.size(), most_absent_named)),
             absent.end()})));
  }
  out.line("No email holds your plan, your named saves, or entries added since your last roll.");
  out.place_news();
  out.line();
  show_status(rebuilt.status, out);
}

/// `join` has its URL first, so a player may well put it there.
void take_url(api::RebuildRequest& request) {
  const auto is_url = [](const Path& word) { return has_text(word.string(), "://"); };
  if (is_url(request.into) && !request.files.empty()) {
    std::swap(request.into, request.files.front());
  }
  if (is_url(request.into)) {
    misuse("DIR is required: `rebuild DIR URL`");
  }
  if (const auto url = std::ranges::find_if(request.files, is_url); url != request.files.end()) {
    request.server = url->string();
    request.files.erase(url);
  }
}

void declare_rebuild(Command command) {
  auto& request = command.request<api::RebuildRequest>();
  command.path("DIR", request.into, "", "The game's new folder, or its damaged one").required();
  command.files("FILE", request.files, "",
                "The dice server's URL, or saved emails, an mbox or a folder. Leave it out to read "
                "your mailbox");
  command.text("--server", request.server, "URL",
               "The dice server, also by its name in player.ini");
  command.flag("--allow-http", request.allow_http,
               "Accept plain HTTP, on a network that you trust");
  command.text("--game", request.game, "NAME", "Which game, where there are several");
  command.runs([&request](Run& run) {
    take_url(request);
    if (const auto rebuilt = run.take(run.client().rebuild(request))) {
      show_rebuilt(*rebuilt, run.out());
    }
  });
}

void run_doctor(Run& run) {
  constexpr std::array<std::string_view, 3> marks = {"ok", "off", "FAILED"};
  const api::Checkup checkup = run.take(run.client().doctor()).value_or(api::Checkup());
  for (const Diagnosis& found : checkup.checks) {
    run.line(fmt::format("{:<7}{:<10}{}", marks.at(static_cast<std::size_t>(found.health)),
                         found.part, found.finding));
    if (!found.remedy.empty()) {
      run.line(fmt::format("{:<17}{}", "", found.remedy));
    }
  }
}

}  // namespace

void add_starting_commands(Command program) {
  declare_new(program.command("new", "Start a game, and write the invitations"));
  declare_join(program.command(
      "join", "Take your seat in a game, if you trust its dice server's host to be neutral"));
  declare_rebuild(program.command(
      "rebuild", "Make a lost game folder again, from the dice server or your mail"));
  program.command("doctor", "Test your identity, the dice server and your mail settings")
      .runs(run_doctor);
}

}  // namespace mwif::cli
