#include "mwif_pbem/cli/once.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/game/draft.h"
#include "mwif_pbem/game/journal.h"

namespace mwif::cli {
namespace {

/// A command, and how the folder stood before it.
struct Unreported {
  Format format;
  Strings words;
  Serial latest = 0;  ///< The player's newest event.
  Digest unsent;      ///< Of the draft and the plan.

  MWIF_FIELDS(format, words, latest, unsent)
};

/// Each of these makes an event of the kind that has its name.
bool makes_an_event(const std::string& command) { return command == "done" || command == "pool"; }

/// What makes two commands the same, or nothing for one that can be repeated without harm. No flag
/// makes a `done` another: to be asked for it twice costs less than a phase.
Strings words_of(const Options& options) {
  const std::string& name = options.command;
  const bool changes_pool = name == "pool" && !options.pool.empty();
  const bool changes_plan =
      name == "plan" && contains(Strings{"add", "undo", "yes", "no"}, options.action);
  if (!changes_pool && !changes_plan &&
      !contains(Strings{"add", "attach", "disclose", "done", "undo"}, name)) {
    return {};
  }
  Strings words = {options.action, options.pool, options.file, std::to_string(options.number)};
  for (const Strings& more : {options.entries, options.files, options.from}) {
    words.insert(words.end(), more.begin(), more.end());
  }
  return {name, sha256(join(words, "\n")).text()};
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

std::optional<Serial> event_since(const Folder& folder, const Unreported& note) {
  for (const Event& event : journal::own_events_after(folder, note.latest)) {
    if (name_of(event.kind()) == note.words.front()) {
      return event.serial();
    }
  }
  return std::nullopt;
}

/// A request that has no answer yet is finished by the command itself.
bool took_place(const Folder& folder, const Unreported& note) {
  return makes_an_event(note.words.front())
             ? !pending_request(folder) && event_since(folder, note).has_value()
             : note.unsent != unsent_digest(folder);
}

void finish_earlier(Session& session, const Unreported& note, Output& out) {
  const std::string& name = note.words.front();
  session.tidy();
  out.line(fmt::format(
      "Your earlier `{}` was cut short, but it had taken place. It is not repeated.", name));
  out.line("If you do want another, run the command once more.");
  out.set("repeat", true);
  if (makes_an_event(name)) {
    out.set("serial", event_since(session.folder(), note).value());
  }
}

}  // namespace

void run_once(const std::shared_ptr<Session>& session, Use use, const Options& options, Output& out,
              const std::function<void()>& run) {
  const Folder& folder = session->folder();
  const Strings words = words_of(options);
  if (words.empty()) {
    if (use == Use::write) {
      forget_note(folder);
    }
    run();
    return;
  }
  const std::optional<Unreported> note = read_note(folder);
  const bool again = note && note->words == words;
  if (again && took_place(folder, *note)) {
    finish_earlier(*session, *note, out);
  } else {
    if (!again) {
      const Unreported fresh{{}, words, folder.me().latest, unsent_digest(folder)};
      write_file(note_path(folder), folder.identity().lock(encode(fresh)), Access::owner_only);
    }
    try {
      run();
    } catch (const Error& error) {
      // Only the disk can fail it once it has taken place, and only the server leave that open.
      const bool awaited = makes_an_event(options.command) && pending_request(folder);
      if (!awaited && !contains(Strings{"disk-full", "storage", "file"}, error.code())) {
        forget_note(folder);
      }
      throw;
    }
  }
  out.when_printed([session] { forget_note(session->folder()); });
}

}  // namespace mwif::cli
