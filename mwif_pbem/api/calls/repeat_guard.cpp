#include "mwif_pbem/api/calls/repeat_guard.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_messages.h"
#include "mwif_pbem/play/turn/referee_commands.h"

namespace mwif::api {
namespace {

/// A call, and how the folder stood before it.
struct Unreported {
  Format format;
  std::string command;
  Digest arguments;
  Serial latest = 0;  ///< The player's newest event.
  Digest unsent;      ///< Of the draft, the plan and the last message.
  /// Release 0.1.0 took `arguments` from the command line, so its notes fit any call of their name.
  bool of_request = false;

  MWIF_FIELDS(format, command, arguments, latest, unsent, of_request)
};

bool makes_an_event(const std::string& call) {
  return contains(Strings{"done", "play", "pool", "answer"}, call);
}

Path note_path(const Folder& folder) { return folder.path() / "unreported"; }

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
  return sha256(encode(draft::loose(folder)) + folder.secret("plan") +
                messages::last_written(folder));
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

/// A request that has no answer yet is finished by the call itself.
bool took_place(const Folder& folder, const Unreported& note) {
  const bool drafted = note.unsent != unsent_digest(folder);
  if (!makes_an_event(note.command)) {
    return drafted;
  }
  // A change to a force pool is an entry in the draft.
  return !pending_request(folder) &&
         (event_since(folder, note) || (note.command == "pool" && drafted));
}

/// Only the disk can fail a call that has taken place, and only the server leave that open.
bool may_have_taken_place(const Folder& folder, const Unreported& note, const Error& failure) {
  return (makes_an_event(note.command) && pending_request(folder)) ||
         (failure.is_of_storage() && took_place(folder, note));
}

/// A player who asks again with other arguments may think that the first call had failed.
void tell_of_earlier(Session& session, const Guarded& guarded) {
  const Prose fact =
      prose("earlier `{call}`, with other arguments, was cut short, but it had taken place",
            guarded.call);
  // To finish the next phase as well cannot be taken back.
  if (guarded.call == "done") {
    session.tidy();
    forget_unreported(session.folder());
    refuse("unreported", "your " + fact,
           prose("This one was not carried out. Look at {}, and if you do want it, run it again.",
                 Act::status));
  }
  if (guarded.call == "say" || guarded.call == "answer") {
    session.news().tell("unreported", prose("Warning: your {}.", fact));
    return;
  }
  session.news().tell("unreported",
                      prose("Warning: your {}, and it stands beside this one. {} shows your draft.",
                            fact, Act::log));
  if (guarded.secret) {
    session.news().tell("unreported-in-clear",
                        prose("Warning: if that one had no {}, it will go out IN CLEAR. {} takes "
                              "back the newest entry, so run it until both are gone.",
                              Act::with_secret, Act::undo));
  }
}

Repeat finish_earlier(Session& session, const Guarded& guarded, const Unreported& note) {
  session.tidy();
  if (guarded.on_repeat) {
    guarded.on_repeat(session.folder());
  }
  return {note.command, makes_an_event(note.command) && !guarded.on_repeat
                            ? event_since(session.folder(), note)
                            : std::nullopt};
}

}  // namespace

std::string stamp_of(const std::vector<Path>& files) {
  std::string stamp;
  for (const Path& file : files) {
    const std::size_t size = size_of_file(file);
    stamp += fmt::format(" {} {} {}", to_hex(file.string()), size,
                         size == 0 ? "" : sha256(read_start(file, limits::mib)).text());
  }
  return stamp;
}

std::string point_in(const Folder& folder) {
  return sha256(arguments_of(folder.state().phase.id, folder.me().latest, unsent_digest(folder)))
      .brief();
}

std::optional<Repeat> run_once(Session& session, const Guarded& guarded,
                               const std::string& encoding, const std::function<void()>& work) {
  Folder& folder = session.folder();
  std::optional<Unreported> note = read_note(folder);
  const bool same_call = note && note->command == guarded.call;
  const Digest arguments =
      sha256(arguments_of(guarded.arguments, encoding) + stamp_of(guarded.files));
  const bool repeats = same_call && (note->arguments == arguments || !note->of_request);
  if (!repeats) {
    if (same_call && took_place(folder, *note)) {
      tell_of_earlier(session, guarded);
    }
    note = {{}, guarded.call, arguments, folder.me().latest, unsent_digest(folder), true};
    write_file(note_path(folder), folder.identity().lock(encode(*note)), Access::owner_only);
  }
  try {
    // Its request that has no answer yet may be its last.
    if (guarded.call == "play" && repeats && pending_request(folder)) {
      session.fetch();
    }
    if (took_place(folder, *note)) {
      return finish_earlier(session, guarded, *note);
    }
    work();
    return std::nullopt;
  } catch (const Error& error) {
    if (!may_have_taken_place(folder, *note, error)) {
      forget_unreported(folder);
    }
    throw;
  } catch (const Unconfirmed&) {
    forget_unreported(folder);
    throw;
  }
}

void mark_reported(Folder& folder, const std::string& call) {
  forget_unreported(folder);
  if (call == "play") {
    forget_commands(folder);
  }
}

void forget_unreported(Folder& folder) { remove_file(note_path(folder)); }

}  // namespace mwif::api
