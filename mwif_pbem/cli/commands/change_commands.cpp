#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_phases_listed = 20;
constexpr const char* about_cures =
    "propose one of resume, amend, rewind, skip, reseat, remove, move, end and concede, or "
    "--withdraw";

void declare_dispute(Command command) {
  auto& request = command.request<api::DisputeRequest>();
  auto& withdraws = command.request<bool>();
  const Option reason = command.text("-m,--message", request.message, "TEXT",
                                     "What is wrong. The dice server sees it too");
  const Option evidence =
      command.file("--evidence", request.evidence, "FILE",
                   "A file to send everyone (default: the false email that you were last sent)");
  command.flag("--withdraw", withdraws, "Take your dispute back")
      .excludes(reason)
      .excludes(evidence);
  command.runs([&request, &withdraws](Run& run) {
    run.take(withdraws ? run.client().withdraw_dispute() : run.client().dispute(request));
  });
}

void list_phases(Run& run, bool all) {
  const auto listed = run.take(run.client().phases());
  if (!listed) {
    return;
  }
  const std::vector<api::PhaseStart>& phases = listed->phases.value();
  const std::size_t hidden = all ? 0 : phases.size() - std::min(phases.size(), most_phases_listed);
  run.line(phases.empty()
               ? "No phase has started that could be played again."
               : "To play again from the start of a phase, add its label or its number:");
  if (hidden > 0) {
    run.line(fmt::format("  --all also lists the {} before these.", hidden));
  }
  for (const api::PhaseStart& phase : std::span(phases).subspan(hidden)) {
    run.line(fmt::format("  --event {:<6} {}", phase.event, phase.title));
  }
}

/// All cures fill the one request, since only one of them can be typed.
struct Proposing {
  api::ProposeRequest request;
  bool withdraws = false;
  bool lists_all = false;
};

Command declare_cure(Command propose, Proposing& typed, Cure cure, const char* about) {
  api::ProposeRequest& request = typed.request;
  const Command command = propose.command(name_of(cure).c_str(), about);
  command.text("-m,--message", request.message, "TEXT", "Your reason. The dice server sees it too");
  command.list("--missing", request.missing, "NAME",
               "A player who is out of reach, so that a teammate's consent counts for them");
  command.runs([&typed, &request, cure](Run& run) {
    if (typed.withdraws) {
      misuse(about_cures);
    }
    check_quoted(request.entries);
    request.cure = cure;
    if (cure == Cure::rewind && request.phase.empty() && request.event == 0 && !request.keep_dice) {
      list_phases(run, typed.lists_all);
    } else {
      run.take(run.client().propose(request));
    }
  });
  return command;
}

void declare_propose(Command propose) {
  auto& typed = propose.request<Proposing>();
  api::ProposeRequest& request = typed.request;
  propose.takes_action(false);
  propose.flag("--withdraw", typed.withdraws, "Take your open proposal back");
  propose.runs([&typed](Run& run) {
    if (!typed.withdraws) {
      misuse(about_cures);
    }
    run.take(run.client().withdraw_proposal());
  });
  declare_cure(propose, typed, Cure::resume, "Play on after a dispute, as things stand");

  const Command amend =
      declare_cure(propose, typed, Cure::amend,
                   "Correct a mistake by entries for either side, or by a save. The dice stand");
  const Option file = amend.file("--file", request.entries.file, "FILE",
                                 "Read the entries from a file, one a line");
  file.excludes(amend.texts("ENTRY", request.entries.entries, "",
                            R"(Such as "ULMv, P1, U199, H2011, H2010")"));
  amend.files("--attach", request.attach, "FILE", "The corrected save");
  amend.as_is(request.as_is);

  const Command rewind = declare_cure(
      propose, typed, Cure::rewind,
      "Play again from the start of a phase, with new dice. By itself it lists the phases");
  const Option phase =
      rewind.text("PHASE", request.phase, "", "A label such as L1, for the latest such phase");
  rewind.number("--event", request.event, "N", "The phase that is listed with this number")
      .excludes(phase);
  rewind.flag("--all", typed.lists_all, "List them all");
  rewind.flag("--keep-dice", request.keep_dice,
              "Only take your `done` back, by default your latest. That phase's rolls stand");

  const Command skip = declare_cure(propose, typed, Cure::skip,
                                    "Go on from a later turn or impulse, as after live play");
  skip.text("--turn", request.turn, "TURN", "A number or a date (default: this one)");
  skip.number("--impulse", request.impulse, "N", "Its impulse (default: 1)");
  skip.text("--first", request.first, "SIDE", "Who goes first in that turn (default: as now)");
  skip.text("--initiative", request.initiative, "SIDE", "Who has it, if not that side");
  skip.files("--attach", request.attach, "FILE", "The save to go on from");
  skip.file("--file", request.entries.file, "FILE", "Entries for either side, one a line");
  skip.as_is(request.as_is);

  const Command reseat =
      declare_cure(propose, typed, Cure::reseat,
                   "Hand a seat, with its history, to a substitute or to a new key");
  reseat.text("PLAYER", request.player, "", "Whose seat").required();
  reseat
      .text("--keys", request.keys, "FILE",
            "What `mwif-pbem key` prints for its new holder, as a file or as text")
      .required();
  reseat.text("--name", request.name, "NAME", "A substitute's name");
  reseat.text("--email", request.email, "ADDRESS", "A substitute's address");

  declare_cure(propose, typed, Cure::remove, "Go on without a player, or turn a spectator away")
      .text("PLAYER", request.player, "", "Whom. It can be yourself")
      .required();

  const Command move =
      declare_cure(propose, typed, Cure::move,
                   "Take the game to another dice server. The present one need not answer");
  move.text("URL", request.server, "", "Its address, or its name in player.ini").required();
  move.text("--server-key", request.server_key, "KEY", "The key that it must have");
  move.flag("--allow-http", request.allow_http, "Accept plain HTTP, on a network that you trust");

  declare_cure(propose, typed, Cure::end, "End the game now, and uncover its secrets");
  declare_cure(propose, typed, Cure::concede, "The same, as your side's defeat");
}

void declare_consent(Command command) {
  auto& request = command.request<api::ConsentRequest>();
  command.number("NUMBER", request.number, "", "Only if it is this one");
  command.flag("--decline", request.decline, "Say no, which ends the proposal");
  command.runs([&request](Run& run) {
    const auto changed = run.take(run.client().consent(request));
    if (!changed) {
      return;
    }
    const char* answer = request.decline ? "declined" : "consented";
    if (!changed->accepted_server.empty()) {
      run.line("You now play on the dice server " + changed->accepted_server + ".");
    } else if (changed->answered_before) {
      run.line(fmt::format("You have already {}.", answer));
    } else if (run.out().outcome().news.changes.empty()) {
      run.line(fmt::format("You have {}.", answer));
    }
  });
}

void declare_address(Command command) {
  auto& request = command.request<api::AddressRequest>();
  command.text("ADDRESS", request.email, "", "").required();
  command.runs([&request](Run& run) {
    if (const auto changed = run.take(run.client().address(request)); changed && !changed->now) {
      run.line("The game already has that address for you.");
    }
  });
}

}  // namespace

void add_change_commands(Command program) {
  declare_dispute(program.command("dispute", "Object to an email or a move, and pause the game"));
  declare_propose(
      program.command("propose", "Propose a change to the game, which takes everyone's consent"));
  declare_consent(program.command("consent", "Agree to the proposal that `status` shows"));
  declare_address(
      program.command("address", "Change the email address at which you get this game's mail"));
}

}  // namespace mwif::cli
