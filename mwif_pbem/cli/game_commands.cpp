#include "mwif_pbem/cli/game_commands.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/cli/audit_command.h"
#include "mwif_pbem/cli/entries_in.h"
#include "mwif_pbem/cli/log_commands.h"
#include "mwif_pbem/cli/orders_commands.h"
#include "mwif_pbem/cli/plan_command.h"
#include "mwif_pbem/cli/secret_commands.h"
#include "mwif_pbem/cli/throw_commands.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/play/acting.h"
#include "mwif_pbem/play/drafting.h"
#include "mwif_pbem/play/importing.h"
#include "mwif_pbem/play/status.h"
#include "mwif_pbem/post/outbox.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_items_listed = 10;

std::vector<Path> paths(const Strings& files) { return {files.begin(), files.end()}; }

std::string item_text(const Item& item) {
  if (item.hidden) {
    return item.file ? "a secret attachment" : "a secret entry";
  }
  return item.file ? fmt::format("attachment {} ({} bytes)", item.file->name, item.file->size)
                   : item.entry;
}

void show_items(const std::string& verb, const Items& items, Output& out) {
  Strings texts;
  std::ranges::transform(items, std::back_inserter(texts), item_text);
  out.set("entries", to_json(texts));
  if (items.size() > most_items_listed) {
    texts = {counted(items.size(), "entry", "entries")};
  }
  for (const std::string& text : texts) {
    out.line(fmt::format("{}: {}", verb, text));
  }
}

void status(Session& session, const Options& /*options*/, Output& out) {
  show_status(session.folder(), out);
}

void steps(Session& session, const Options& /*options*/, Output& out) {
  show_steps(session.folder(), out);
}

void log(Session& session, const Options& options, Output& out) {
  if (!options.set_aside) {
    show_log(session, options, out);
    return;
  }
  Strings texts;
  for (const Items& items : draft::set_aside(session.folder())) {
    for (const Item& item : items) {
      out.line(texts.emplace_back((item.is_entry() ? "" : "# ") + item_text(item)));
    }
  }
  out.set("entries", to_json(texts));
}

std::string added_as(const Options& options) {
  if (!options.secret) {
    return "Added";
  }
  return options.secret == Audience::me ? "Added, for your eyes only"
                                        : "Added, for your side's eyes only";
}

void add(Session& session, const Options& options, Output& out) {
  if (options.secret) {
    check_can_draft(session);
    const WrittenEntries entries = entries_in(session, options);
    show_items(added_as(options),
               add_secret_entries(session, entries, options.together, *options.secret), out);
    return;
  }
  if (options.file.empty()) {
    check_can_draft(session);
    const WrittenEntries entries = read_entries(session.folder().words(), options.entries);
    show_items("Added", add_entries(session, entries, options.together), out);
    return;
  }
  const Imported imported = import_log(session, {options.file, options.together, options.all});
  if (imported.skipped > 0) {
    out.line(fmt::format(
        "Skipped {} that the log already holds{}.{}", counted(imported.skipped, "entry", "entries"),
        imported.skipped_to.empty() ? "" : ", as far as " + imported.skipped_to,
        imported.added.empty() ? " Nothing is new. To add them all the same, use --all." : ""));
  }
  show_items("Added", imported.added, out);
  out.set("skipped", imported.skipped);
}

void undo_last(Session& session, const Options& /*options*/, Output& out) {
  show_items("Took back", undo(session), out);
}

void attach_files(Session& session, const Options& options, Output& out) {
  const Items added = attach(session, paths(options.files), options.secret);
  show_items(added_as(options), added, out);
  if (added.size() < options.files.size()) {
    out.line("The attachment that this folder lacked is back.");
  }
}

void take(Session& session, const Options& /*options*/, Output& out) {
  const bool taken = take_baton(session);
  out.line(taken ? "You hold the baton." : "You already hold the baton.");
  out.set("taken", taken);
}

void done(Session& session, const Options& options, Output& out) {
  if (!options.json && options.pass_to.empty() && can_ask()) {
    for (const std::string& doubt : doubts_before_done(session.folder())) {
      if (!ask_yes_or_no(printable(doubt) + " Finish the phase all the same?")) {
        refuse("not-done", "the phase is still open");
      }
    }
    offer_review(session.folder());
  }
  const Event event = finish_phase(session, {options.choose, read_stated(options.stated),
                                             options.message, options.for_side, options.pass_to});
  const Folder& folder = session.folder();
  const std::string phase =
      journal::event(folder, event.serial() - 1).receipt.document.position.phase;
  const bool held = session.news().emails.empty() && folder.now().baton() == folder.seat();
  out.line(fmt::format("Your {} is {}{}.{}", phase, event.body().cover ? "done and sealed" : "done",
                       event.body().for_side ? ", for your whole side" : "",
                       held ? " You also play the next phase, so one email will carry both." : ""));
  out.set("serial", event.serial());
}

void fetch(Session& session, const Options& /*options*/, Output& out) {
  const Folder& folder = session.folder();
  const Serial before = folder.state().serial();
  session.fetch();
  const auto fresh = static_cast<std::size_t>(folder.state().serial() - before);
  out.line(fmt::format("The journal is up to date, with {}.",
                       fresh == 0 ? "nothing new" : counted(fresh, "new event")));
  out.set("events", fresh);
  out.set("serial", folder.state().serial());
}

void receive(Session& session, const Options& options, Output& out) {
  constexpr std::array<std::string_view, 5> meanings = {
      "verified and applied", "verified, and holds nothing new",
      "verified, and held until an earlier email or `mwif-pbem fetch` brings the events before it",
      "verified, and sealed until every player has finished the phase", "verified"};
  Json results = Json::array();
  for (const inbox::Arrival& arrival : session.receive(paths(options.files))) {
    out.line(fmt::format("The {} email from {} is {}.", name_of(arrival.kind), arrival.sender,
                         meanings.at(static_cast<std::size_t>(arrival.fate))));
    results.push(Json::object({{"file", arrival.source},
                               {"kind", name_of(arrival.kind)},
                               {"from", arrival.sender},
                               {"result", name_of(arrival.fate)}}));
  }
  out.set("received", std::move(results));
}

struct Command {
  std::string_view name;
  void (*run)(Session&, const Options&, Output&);
  Use use;
  bool moves_on;  ///< It can write mail or change whose move it is.
};

constexpr std::array<Command, 25> commands = {{{"status", status, Use::read, false},
                                               {"steps", steps, Use::read, false},
                                               {"log", log, Use::read, false},
                                               {"board", show_board, Use::read, false},
                                               {"replay", show_replay, Use::read, false},
                                               {"export", export_files, Use::write, false},
                                               {"codes", show_codes, Use::read, false},
                                               {"save", save, Use::write, false},
                                               {"plan", run_plan, Use::write, false},
                                               {"add", add, Use::write, false},
                                               {"undo", undo_last, Use::write, false},
                                               {"attach", attach_files, Use::write, false},
                                               {"take", take, Use::write, true},
                                               {"roll", throw_once, Use::write, true},
                                               {"draw", throw_once, Use::write, true},
                                               {"ask", throw_once, Use::write, true},
                                               {"combat", run_combat, Use::write, false},
                                               {"orders", run_orders, Use::write, false},
                                               {"pool", run_pool, Use::write, false},
                                               {"secrets", list_secrets, Use::read, false},
                                               {"disclose", disclose, Use::write, false},
                                               {"audit", audit_folder, Use::write, false},
                                               {"done", done, Use::write, true},
                                               {"fetch", fetch, Use::write, true},
                                               {"receive", receive, Use::write, true}}};

}  // namespace

void run_in_game(const Identity& identity, const Options& options, News& news, Output& out) {
  const Command& command = *std::ranges::find(commands, options.command, &Command::name);
  Session session(options.folder, identity, news, command.use);
  const Folder& folder = session.folder();
  const Digest phase = folder.state().phase.id;
  const auto show_news = [&] {
    show_chapters(folder, news.chapters, out);
    show_emails(news.emails, out);
  };
  try {
    command.run(session, options, out);
  } catch (const Error&) {
    show_news();
    throw;
  }
  show_news();
  if (command.moves_on) {
    out.set("emails", Json::array());
    // In the middle of a phase, a roll's result is all that its player wants to see.
    if ((command.run != throw_once || folder.state().phase.id != phase) && news.problems.empty()) {
      show_next(folder, out);
    }
  }
}

}  // namespace mwif::cli
