#include "mwif_pbem/cli/play_command.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/referee_commands.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif::cli {
namespace {

constexpr std::size_t longest_batch = 256 * limits::kib;

Json batch_in(const Folder& folder, const std::string& file) {
  const std::string name = file == "-" ? "the standard input" : file;
  Bytes bytes;
  read_pieces(file == "-" ? std::nullopt : std::optional<Path>(file), [&](ByteView piece) {
    if (bytes.append(piece).size() > longest_batch) {
      refuse("too-large",
             fmt::format("{} is larger than {} KiB", name, longest_batch / limits::kib));
    }
  });
  const std::string text = decode_named_text(bytes, name);
  return within(name, [&] { return commands_in_batch(folder, Json::parse(text)); });
}

BoardView seen_view(const Folder& folder, const Board& board, const std::string& focus) {
  const Referee& referee = referee_in(folder);
  const std::string side = history::viewing_side(folder);
  BoardView view = referee.view(folder.now().table(),
                                side.empty() ? board : referee.seen_by(side, board), focus);
  if (!side.empty() && focus.empty() && !board.pieces().empty()) {
    view.lines.emplace_back("Other players' pieces show only where your own sense them.");
  }
  return view;
}

void set_members(const Json& object, Output& out) {
  for (const std::string& key : object.keys()) {
    out.set(key, object.at(key));
  }
}

void tell_all(const Strings& lines) {
  for (const std::string& line : lines) {
    tell(printable(line));
  }
}

void tell_refusal(const std::string& message, const std::string& hint) {
  tell(printable("That will not do: " + message + (hint.empty() ? "" : ". " + hint)));
}

void obey(Session& session, const std::string& typed) {
  const Folder& folder = session.folder();
  const Strings words = split_list(lower(typed), " ");
  if (words.empty()) {
    return;
  }
  if (words.front() == "board") {
    tell_all(
        seen_view(folder, history::present_board(folder), words.size() > 1 ? words[1] : "").lines);
  } else if (words.front() == "undo") {
    tell(printable("Took back: " + undo(session).front().entry));
  } else if (words.front() == "help" || words.front() == "?") {
    tell_all(referee_in(folder).help());
    tell(
        "board, or board 1 for what piece 1 can do; undo; done ends your turn; quit keeps it open");
  } else {
    const Played played = play_commands(session, typed);
    forget_commands(folder);
    tell_all(played.notifications);
    for (const RefusedCommand& refused : played.errors) {
      tell_refusal(refused.message, "");
    }
  }
}

/// Returns whether the player has finished their turn.
bool converse(Session& session) {
  obey(session, "board");
  obey(session, "help");
  while (true) {
    const std::string typed = ask("> ").value_or("quit");
    if (contains(Strings{"q", "quit", "done"}, lower(typed))) {
      return lower(typed) == "done";
    }
    try {
      obey(session, typed);
    } catch (const Error& error) {
      if (error.fault() != Fault::refused || error.is_of_storage()) {
        throw;
      }
      tell_refusal(error.what(), error.hint());
    }
  }
}

/// Commands in quotes stand apart, and bare words run on.
std::string typed_text(const Strings& arguments) {
  return join(arguments, contains(join(arguments, ""), ' ') ? ";" : " ");
}

}  // namespace

void run_play(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  const Referee& referee = referee_in(folder);
  const bool batch = !options.file.empty();
  Played played = play_commands(session, batch ? batch_in(folder, options.file)
                                               : Json(valid_utf8(typed_text(options.entries))));
  for (const std::string& sentence : played.notifications) {
    out.line(sentence + ".");
  }
  for (const RefusedCommand& refused : batch ? std::vector<RefusedCommand>() : played.errors) {
    session.news().problems.emplace_back(
        Fault::refused, illegal,
        fmt::format("command {} ({}) was refused: {}", refused.index + 1, refused.command,
                    refused.message),
        refused.hint);
  }
  const bool own_move = contains(folder.now().due(), folder.seat());
  bool finish = options.finish && played.errors.empty() && own_move;
  if (!batch && options.entries.empty() && !options.finish && own_move) {
    if (!options.json && can_ask()) {
      finish = converse(session);
    } else {
      std::ranges::for_each(referee.help(),
                            [&](const std::string& line) { out.line("mwif-pbem play " + line); });
    }
  }
  if (finish) {
    finish_phase(session, {});
    out.line("Your turn is done.");
  } else if (options.finish && own_move) {
    out.line("Your turn is still open. Give other commands, or run `mwif-pbem done`.");
  }
  set_members(answer_json(folder, played), out);
  out.set("done", finish);
}

void repeat_answer(const Folder& folder, Output& out) {
  const Json answer = last_answer_json(folder);
  for (const Json& sentence : answer.at("notifications").items()) {
    out.line(sentence.string() + ".");
  }
  set_members(answer, out);
  out.set("done", true);
}

void show_map(const Folder& folder, const Board& board, const Options& options, Output& out) {
  if (!options.owner.empty() || !options.place.empty()) {
    refuse("no-filter", "a map is drawn whole", "Leave out --owner and --place.");
  }
  const BoardView view = seen_view(folder, board, options.unit);
  for (const std::string& line : view.lines) {
    out.line(line);
  }
  set_members(view.facts, out);
}

}  // namespace mwif::cli
