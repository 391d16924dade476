#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

/// Commands at a prompt, each of which is a call of its own.
class PlayTalk {
 public:
  PlayTalk(Run& run, Strings help) : run_(&run), help_(std::move(help)) {}

  /// Returns whether the player has finished their turn.
  bool hold() {
    obey("board");
    obey("help");
    while (true) {
      const std::string typed = run_->ask("> ").value_or("quit");
      if (contains(Strings{"q", "quit", "done"}, lower(typed))) {
        return lower(typed) == "done";
      }
      try {
        obey(typed);
      } catch (const Error& error) {
        if (error.fault() != Fault::refused || error.is_of_storage()) {
          throw;
        }
        run_->tell(fmt::format("That will not do: {}{}", error.what(),
                               error.hint().empty() ? "" : ". " + error.hint()));
      }
    }
  }

 private:
  void tell_all(const Strings& lines) const {
    for (const std::string& line : lines) {
      run_->tell(line);
    }
  }

  void obey(const std::string& typed) {
    Client& client = run_->client();
    const Strings words = split_list(lower(typed), " ");
    if (words.empty()) {
      return;
    }
    if (words.front() == "board") {
      tell_all(client.board({.filter = {.unit = words.size() > 1 ? words[1] : ""}})
                   .value()
                   .map.value()
                   .lines);
    } else if (words.front() == "undo") {
      run_->tell("Took back: " + run_->take_or_throw(client.undo()).entries.front());
    } else if (words.front() == "help" || words.front() == "?") {
      tell_all(help_);
      run_->tell(
          "board, or board 1 for what piece 1 can do; undo; done ends your turn; quit keeps it "
          "open");
    } else {
      const api::PlayResult played = run_->take_or_throw(client.play({.typed = typed}));
      tell_all(played.notifications);
      for (const RefusedCommand& refused : played.errors) {
        run_->tell("That will not do: " + refused.message);
      }
    }
  }

  Run* run_;
  Strings help_;
};

void offer_commands(Run& run, const Strings& help) {
  if (!run.can_ask()) {
    for (const std::string& line : help) {
      run.line("mwif-pbem play " + line);
    }
  } else if (PlayTalk(run, help).hold() && run.take(run.client().done({.confirm = api::unasked}))) {
    run.line("Your turn is done.");
  }
}

void run_play(Run& run, api::PlayRequest request, const Strings& arguments) {
  const bool batch = !request.file.empty();
  if (batch) {
    run.out().use_json(true);
  }
  // Commands in quotes stand apart, and bare words run on.
  request.typed = join(arguments, contains(join(arguments, ""), ' ') ? ";" : " ");
  const auto played = run.take(run.client().play(request));
  if (!played) {
    return;
  }
  for (const std::string& sentence : played->notifications) {
    run.line(sentence + ".");
  }
  if (run.out().outcome().repeat) {
    return;
  }
  for (const RefusedCommand& refused : batch ? std::vector<RefusedCommand>() : played->errors) {
    run.out().fail({Fault::refused, illegal,
                    fmt::format("command {} ({}) was refused: {}", refused.index + 1,
                                refused.command, refused.message),
                    refused.hint});
  }
  if (played->done) {
    run.line("Your turn is done.");
  } else if (request.done && played->own_move && !played->errors.empty()) {
    run.line("Your turn is still open. Give other commands, or run `mwif-pbem done`.");
  } else if (!batch && arguments.empty() && !request.done && played->own_move) {
    offer_commands(run, played->help);
  }
}

}  // namespace

void add_play_command(Command program) {
  const Command play =
      program.command("play", "Move, attack and buy pieces, in a game with a referee");
  auto& request = play.request<api::PlayRequest>();
  auto& arguments = play.request<Strings>();
  const Option typed =
      play.texts("COMMAND", arguments, "", R"(Such as "move 1 C4". With none it asks for them)");
  play.file("--file", request.file, "FILE",
            "A batch of commands in JSON, or - for the standard input. The answer is JSON too")
      .excludes(typed);
  play.flag("--done", request.done, "Then finish your turn, unless a command was refused");
  play.runs([&request, &arguments](Run& run) { run_play(run, request, arguments); });
}

}  // namespace mwif::cli
