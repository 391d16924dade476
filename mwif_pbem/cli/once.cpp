#include "mwif_pbem/cli/once.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/cli/play_command.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/referee_commands.h"

namespace mwif::cli {
namespace {

/// A command, and how the folder stood before it.
struct Unreported {
  Format format;
  std::string command;
  Digest arguments;
  Serial latest = 0;  ///< The player's newest event.
  Digest unsent;      ///< Of the draft and the plan.

  MWIF_FIELDS(format, command, arguments, latest, unsent)
};

bool makes_an_event(const std::string& command) {
  return contains(Strings{"done", "play", "pool"}, command);
}

bool does_more_each_time(const Options& options) {
  const std::string& name = options.command;
  return contains(Strings{"add", "attach", "disclose", "done", "play", "undo"}, name) ||
         (name == "pool" && !options.pool.empty()) ||
         (name == "plan" && contains(Strings{"add", "undo", "yes", "no"}, options.action));
}

Path note_path(const Folder& folder) { return folder.path() / "unreported"; }

void forget_note(const Folder& folder) {
  std::error_code ignored;
  std::filesystem::remove(note_path(folder), ignored);
}

std::optional<Unreported> read_note(const Folder& folder) {
  const Path path = note_path(folder);
  if (!path_exists(path)) {
    return std::nullopt;
  }
  return within(path.string(), [&] {
    return decode<Unreported>(folder.identity().unlock(read_file(path, limits::bundle_bytes)));
  });
}

Digest unsent_digest(const Folder& folder) {
  return sha256(encode(draft::loose(folder)) + folder.secret("plan"));
}

/// A file that has been edited since is another argument.
Digest arguments_of(const Options& options) {
  std::string all = options.arguments.text();
  Strings files = options.files;
  files.push_back(options.file);
  for (const std::string& file : files) {
    if (const std::size_t size = size_of_file(file); size > 0) {
      all += fmt::format(" {} {}", size, sha256(read_start(file, limits::mib)).text());
    }
  }
  return sha256(all);
}

/// `play` has a note of its own for a stop between two commands. Here it counts by its `done`.
std::optional<Serial> event_since(const Folder& folder, const Unreported& note) {
  const std::string kind = note.command == "play" ? "done" : note.command;
  for (const Event& event : journal::own_events_after(folder, note.latest)) {
    if (name_of(event.kind()) == kind) {
      return event.serial();
    }
  }
  return std::nullopt;
}

/// A request that has no answer yet is finished by the command itself.
bool took_place(const Folder& folder, const Unreported& note) {
  return makes_an_event(note.command)
             ? !pending_request(folder) && event_since(folder, note).has_value()
             : note.unsent != unsent_digest(folder);
}

/// Only the disk can fail a command that has taken place, and only the server leave that open.
bool may_have_taken_place(const Folder& folder, const Unreported& note, const Error& failure) {
  return (makes_an_event(note.command) && pending_request(folder)) ||
         (failure.is_of_storage() && took_place(folder, note));
}

/// A player who types it again with other arguments may think that it had failed.
void tell_of_earlier(Session& session, const Unreported& note, const Options& options) {
  const std::string fact = fmt::format(
      "earlier `{}`, with other arguments, was cut short, but it had taken place", note.command);
  // To finish the next phase as well cannot be taken back.
  if (note.command == "done") {
    session.tidy();
    forget_note(session.folder());
    refuse(
        "unreported", "your " + fact,
        "This one was not carried out. Look at `mwif-pbem status`, and if you do want it, run it "
        "again.");
  }
  session.news().notices.push_back(
      "Warning: your " + fact +
      ", and it stands beside this one. `mwif-pbem log` shows your draft.");
  if (options.secret) {
    session.news().notices.emplace_back(
        "Warning: if that one had no --secret, it will go out IN CLEAR. `mwif-pbem undo` takes "
        "back the newest entry, so run it until both are gone.");
  }
}

void finish_earlier(Session& session, const Unreported& note, Output& out) {
  const std::string& name = note.command;
  session.tidy();
  out.line(fmt::format(
      "Your earlier `{}` was cut short, but it had taken place. It is not repeated.", name));
  out.line("If you do want another, run the command once more.");
  out.set("repeat", true);
  const Folder& folder = session.folder();
  if (name == "play") {
    repeat_answer(folder, out);
  } else if (makes_an_event(name)) {
    out.set("serial", event_since(folder, note).value());
  }
}

}  // namespace

void run_once(const std::shared_ptr<Session>& session, Use use, const Options& options, Output& out,
              const std::function<void()>& run) {
  const Folder& folder = session->folder();
  if (!does_more_each_time(options)) {
    if (use == Use::write) {
      forget_note(folder);
    }
    run();
    return;
  }
  std::optional<Unreported> note = read_note(folder);
  const bool same_command = note && note->command == options.command;
  const Digest arguments = arguments_of(options);
  const bool repeats = same_command && note->arguments == arguments;
  if (!repeats) {
    if (same_command && took_place(folder, *note)) {
      tell_of_earlier(*session, *note, options);
    }
    note = {{}, options.command, arguments, folder.me().latest, unsent_digest(folder)};
    write_file(note_path(folder), folder.identity().lock(encode(*note)), Access::owner_only);
  }
  const bool plays = options.command == "play";
  try {
    // Its request that has no answer yet may be its last.
    if (plays && repeats && pending_request(folder)) {
      session->fetch();
    }
    took_place(folder, *note) ? finish_earlier(*session, *note, out) : run();
  } catch (const Error& error) {
    if (!may_have_taken_place(folder, *note, error)) {
      forget_note(folder);
    }
    throw;
  }
  out.when_printed([session, plays] {
    forget_note(session->folder());
    if (plays) {
      forget_commands(session->folder());
    }
  });
}

}  // namespace mwif::cli
