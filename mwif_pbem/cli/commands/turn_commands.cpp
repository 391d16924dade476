#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

void show_thrown(const api::Thrown& thrown, bool with_files, Output& out) {
  const std::string kind = name_of(thrown.kind);
  std::string remark = thrown.binds ? " Moves so far are now final." : "";
  if (thrown.awaited) {
    out.line(fmt::format("{}: put to {}, who has yet to answer (ask {}).{}", thrown.label,
                         thrown.player, thrown.serial, thrown.repeat ? "" : remark));
    out.line("`mwif-pbem fetch` brings the answer. Meanwhile you can work on another combat.");
    return;
  }
  if (thrown.repeat) {
    remark = fmt::format(" This {} was already made: that is its first and only result.", kind);
  }
  out.line(fmt::format("{}: {} ({} {}, {}).{}", thrown.label, thrown.result, kind, thrown.serial,
                       thrown.provenance, remark));
  if (thrown.repeat && with_files) {
    out.line("Nothing was attached.");
  }
  if (thrown.secret) {
    out.line(
        fmt::format("The result is {} secret. The others see what it was for. `mwif-pbem disclose "
                    "{}` proves it.",
                    thrown.secret == Audience::me ? "your" : "your side's", thrown.serial));
  } else if (thrown.sealed) {
    out.line("The others will see it once all have finished the phase.");
  }
}

void confirm_files(Run& run, const Notices& warnings) {
  for (const Notice& warning : warnings) {
    run.tell(warning.message.text());
  }
  if (!run.ask_yes_or_no("This makes the file final. Go on all the same?")) {
    refuse("not-thrown", "nothing was attached, and nothing was sent to the dice server");
  }
}

void review_orders(Run& run, const Notice& offer) {
  if (!run.ask_yes_or_no(offer.message.text() + " Review them?")) {
    return;
  }
  const api::OrderBook book = run.client().orders({}).value();
  run.tell(book.lodged.value().summary);
  for (const api::OrderedQuestion& question : book.questions) {
    for (const std::string& rule : question.rules) {
      run.tell(fmt::format("  {}: {}", question.title, rule));
    }
  }
  if (!run.ask_yes_or_no("Finish the phase with these?")) {
    refuse("not-done", "the phase is still open",
           "`mwif-pbem orders show` lists every question, and `mwif-pbem orders set FILE` lodges "
           "new orders.");
  }
}

void confirm_finishing(Run& run, const Notices& doubts) {
  for (const Notice& doubt : doubts) {
    if (doubt.code == api::orders_will_answer) {
      review_orders(run, doubt);
    } else if (!run.ask_yes_or_no(doubt.message.text() + " Finish the phase all the same?")) {
      refuse("not-done", "the phase is still open");
    }
  }
}

void run_done(Run& run, const api::DoneRequest& request) {
  const auto finished =
      run.take_confirmed(&Client::done, request, std::bind_front(confirm_finishing, std::ref(run)));
  if (!finished) {
    return;
  }
  run.line(fmt::format(
      "Your {} is {}{}.{}", finished->phase_title, finished->sealed ? "done and sealed" : "done",
      finished->for_side ? ", for your whole side" : "",
      finished->plays_on ? " You also play the next phase, so one email will carry both." : ""));
  if (!finished->eliminated.empty()) {
    run.line("It eliminates " + in_words(finished->eliminated) + ".");
  }
}

void declare_done(Command done) {
  auto& request = done.request<api::DoneRequest>();
  done.texts("--choose", request.choose, "X", "A choice that `status` lists, or PLAYER=X");
  done.stated(request.stated, "A number that the phase needs");
  done.text("-m,--message", request.message, "TEXT", "A note for the other players");
  done.flag("--for-side", request.for_side, "Finish it for your teammates too");
  done.text("--pass-to", request.pass_to, "NAME", "Hand it to a teammate without closing it");
  done.texts("--eliminate", request.eliminate, "NAME",
             "State that this player is out of the game, where the rules have that");
  done.runs([&request](Run& run) { run_done(run, request); });
}

api::ThrowRequest& declare_throw(
    Command command, api::Reply<api::Thrown> (Client::*call)(const api::ThrowRequest&)) {
  auto& request = command.request<api::ThrowRequest>();
  declare_purpose(command, request);
  command.files("--attach", request.attach, "FILE", "Attach a save first, and so make it final");
  command.as_is(request.as_is);
  command.runs([&request, call](Run& run) {
    if (const auto thrown =
            run.take_confirmed(call, request, std::bind_front(confirm_files, std::ref(run)))) {
      show_thrown(*thrown, !request.attach.empty(), run.out());
    }
  });
  return request;
}

void declare_roll(Command roll) {
  api::ThrowRequest& request = declare_throw(roll, &Client::roll);
  roll.text("--dice", request.dice, "NdM", "Other dice than the step's usual ones");
  roll.list("--each", request.each, "A,B", "Give each of these targets those dice, shown apart");
  roll.secret(request.secret);
}

void declare_draw(Command draw) {
  api::ThrowRequest& request = declare_throw(draw, &Client::draw);
  const Option pool = draw.text("--pool", request.pool, "NAME",
                                "Draw from a hidden pool in secret, or from a force pool");
  const auto [list, file] = declare_list(draw, request.from, request.from_file);
  pool.excludes(list).excludes(file);
  draw.number("--count", request.count, "N", "How many to draw (default: 1)");
  draw.text("--held-by", request.held_by, "PLAYER",
            "Draw among that pool's chits in a player's hands. `me` is you");
  draw.text("--held-in", request.held_in, "PILE", "And only among those in this pile");
  draw.text("--to", request.to, "PILE", "Put the chits into a pile of yours");
  draw.secret(request.secret);
}

void declare_void(Command command) {
  auto& request = command.request<api::VoidRequest>();
  command.number("ROLL", request.roll, "", "Its number").required();
  command.text("-m,--message", request.message, "TEXT", "Why it is not to count");
  command.runs([&request](Run& run) {
    if (run.take(run.client().void_roll(request))) {
      run.line(fmt::format(
          "Roll {} is marked as void. Everyone sees it and your reason, and it gets no new dice.",
          request.roll));
    }
  });
}

void declare_sit_out(Command command) {
  auto& request = command.request<api::SitOutRequest>();
  auto& none = command.request<bool>();
  const Option phases =
      command.texts("PHASE", request.phases, "", R"(A label or a name, such as "return to base")");
  const Option always = command.flag("--always", request.always, "Not only in this turn");
  command.flag("--none", none, "Play all your phases again").excludes(phases).excludes(always);
  command.runs([&request, &none](Run& run) {
    if (request.phases.empty() && !none) {
      misuse("name the phases in which you have nothing to do, or add --none");
    }
    if (run.take(run.client().sit_out(request))) {
      run.line(none
                   ? "You play all your phases."
                   : "From its next start on, each of those passes you by if a teammate plays it.");
    }
  });
}

}  // namespace

void declare_purpose(Command command, api::ThrowRequest& request) {
  command.text("STEP", request.step, "", "A step's number or name (see `steps`)").required();
  command.text("--for", request.subject, "TEXT", "What it is for, such as a hex");
  command.number("--round", request.round, "N", "For a further one on the same subject");
  command.stated(request.stated, "State something that the outcome depends on");
}

void declare_asked(Command command, api::ThrowRequest& request) {
  command.text("--power", request.power, "POWER",
               "The power that is concerned, whose player's orders answer");
  command.list(
      "--options", request.options, "A,B",
      R"(What can be picked, as in "Lodz INF cost=3 strength=4, Rydz HQ cost=5 strength=2")");
}

std::pair<Option, Option> declare_list(Command command, Strings& list, Path& file) {
  const Option typed = command.list("--from", list, "A,B,C", "The list");
  return {typed,
          command.file("--from-file", file, "FILE", "The list, one item a line").excludes(typed)};
}

void add_turn_commands(Command program) {
  declare_roll(
      program.command("roll", "Roll once, and make your draft so far final. STEP can be \"free\""));
  declare_draw(program.command("draw", "Draw once from a list, and make your draft so far final"));
  const Command command = program.command(
      "ask", "Ask the other side's standing orders once, and make your draft so far final");
  api::ThrowRequest& asked = declare_throw(command, &Client::ask);
  declare_asked(command, asked);
  command.flag("--live", asked.live,
               "Put it to the player, whatever their orders say. STEP can then be \"free\"");
  add_answer_command(program);
  add_combat_command(program);
  declare_done(program.command("done", "Finish the phase, and write and send its email"));
  program.command("reopen", "Take your last `done` back, while nobody has acted on it")
      .runs([](Run& run) {
        if (const auto reopened = run.take(run.client().reopen()); reopened && !reopened->now) {
          run.line("You have already reopened it.");
        }
      });
  declare_void(program.command("void", "Mark a mistyped roll as void, for all to see"));
  declare_sit_out(
      program.command("sit-out", "Leave phases in which you have nothing to do to your teammates"));
}

}  // namespace mwif::cli
