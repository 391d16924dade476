#include "mwif_pbem/cli/game_commands.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/cli/audit_command.h"
#include "mwif_pbem/cli/change_commands.h"
#include "mwif_pbem/cli/entries_in.h"
#include "mwif_pbem/cli/log_commands.h"
#include "mwif_pbem/cli/mail_commands.h"
#include "mwif_pbem/cli/once.h"
#include "mwif_pbem/cli/orders_commands.h"
#include "mwif_pbem/cli/plan_command.h"
#include "mwif_pbem/cli/play_command.h"
#include "mwif_pbem/cli/secret_commands.h"
#include "mwif_pbem/cli/table_commands.h"
#include "mwif_pbem/cli/throw_commands.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/folder/fog_of_war.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/log_import.h"
#include "mwif_pbem/play/turn/turn_requests.h"
#include "mwif_pbem/post/out/due_emails.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_items_listed = 10;

std::vector<Path> paths(const Strings& files) { return {files.begin(), files.end()}; }

std::string item_text(const Item& item) {
  if (item.hidden) {
    return item.file ? "a secret attachment" : "a secret entry";
  }
  return item.file ? fmt::format("attachment {} ({} bytes{})", item.file->name, item.file->size,
                                 item.file->packed ? ", packed" : "")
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

void list_item(const Item& item, Strings& texts, Output& out) {
  out.line(texts.emplace_back((item.is_entry() ? "" : "# ") + item_text(item)));
}

void list_rewound(const Folder& folder, Output& out) {
  Strings texts;
  for (const auto& [undone_by, logged] : record::rewound(folder)) {
    const std::optional<record::Chapter> chapter = record::chapter_of(folder, logged);
    out.line(texts.emplace_back(fmt::format("# {}, by {}, undone by event #{}{}",
                                            record::title_of(folder, logged),
                                            chapter ? chapter->player : folder.name_of(logged.seat),
                                            undone_by, chapter ? "" : ": not received")));
    const bool hidden = logged.seat != folder.seat() && fog::hides_anything(folder);
    if (hidden) {
      out.line(texts.emplace_back("# Its entries show once the game is over."));
    }
    for (const Item& item : chapter && !hidden ? chapter->items : Items()) {
      list_item(item, texts, out);
    }
  }
  out.set("entries", to_json(texts));
}

void log(Session& session, const Options& options, Output& out) {
  if (options.rewound) {
    list_rewound(session.folder(), out);
    return;
  }
  if (!options.set_aside) {
    show_log(session, options, out);
    return;
  }
  Strings texts;
  for (const Items& items : draft::set_aside(session.folder())) {
    for (const Item& item : items) {
      list_item(item, texts, out);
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

/// Says what the log will say of the VASSAL files among the last `count` items of the draft.
void show_drafted_files(const Folder& folder, std::size_t count, Output& out) {
  const Items items = draft::whole(folder).items;
  const attachments::Notes notes = attachments::preview(folder, {folder.seat(), items});
  for (std::size_t index = items.size() - count; index < items.size(); ++index) {
    if (notes[index] && notes[index]->problem.empty()) {
      out.line("  " + (count > 1 ? items[index].file->name + ": " : "") +
               join(notes[index]->summary(), " "));
    }
  }
}

void attach_files(Session& session, const Options& options, Output& out) {
  const Items added = attach(session, paths(options.files), options.secret, packing_in(options));
  show_items(added_as(options), added, out);
  if (!added.empty()) {
    show_drafted_files(session.folder(), added.size(), out);
  }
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
  const Event event =
      finish_phase(session, {options.choose, read_stated(options.stated), options.message,
                             options.for_side, options.pass_to, options.eliminate});
  const Folder& folder = session.folder();
  const std::string phase = folder.terms().charter().ruleset->phase_title(
      journal::event(folder, event.serial() - 1).receipt.document.position.phase);
  const bool held = session.news().emails.empty() && folder.now().baton() == folder.seat();
  out.line(fmt::format("Your {} is {}{}.{}", phase, event.body().cover ? "done and sealed" : "done",
                       event.body().for_side ? ", for your whole side" : "",
                       held ? " You also play the next phase, so one email will carry both." : ""));
  if (const auto& decision = event.body().decision; decision && !decision->eliminates.empty()) {
    out.line("It eliminates " + in_words(folder.names_of(decision->eliminates)) + ".");
  }
  out.set("serial", event.serial());
}

enum class Effect : std::uint8_t {
  none,
  mails,     ///< It sees to its own mail.
  throws,    ///< Like the next. But in the middle of a phase, the result is all that is shown.
  moves_on,  ///< It can write mail or change whose move it is.
  fetches,   ///< Both of those, and it sees to its own mail.
};

struct Command {
  std::function<void(Session&, const Options&, Output&)> run;
  Use use;
  Effect effect = Effect::none;
};

Command command_named(const std::string& name, const Home& home) {
  const auto at_home = [&](auto run) { return std::bind_front(run, std::cref(home)); };
  const std::map<std::string, Command> commands = {
      {"status", {status, Use::read}},
      {"steps", {steps, Use::read}},
      {"log", {log, Use::read}},
      {"board", {show_board, Use::read}},
      {"replay", {show_replay, Use::read}},
      {"export", {export_files, Use::write}},
      {"codes", {show_codes, Use::read}},
      {"save", {save, Use::write}},
      {"plan", {run_plan, Use::write}},
      {"add", {add, Use::write}},
      {"undo", {undo_last, Use::write}},
      {"attach", {attach_files, Use::write}},
      {"take", {take, Use::write, Effect::moves_on}},
      {"roll", {throw_once, Use::write, Effect::throws}},
      {"draw", {throw_once, Use::write, Effect::throws}},
      {"ask", {throw_once, Use::write, Effect::throws}},
      {"combat", {run_combat, Use::write}},
      {"play", {run_play, Use::write, Effect::throws}},
      {"start", {run_start, Use::write, Effect::moves_on}},
      {"leave", {run_leave, Use::write, Effect::moves_on}},
      {"orders", {run_orders, Use::write}},
      {"pool", {run_pool, Use::write}},
      {"secrets", {list_secrets, Use::read}},
      {"disclose", {disclose, Use::write}},
      {"audit", {audit_folder, Use::write}},
      {"done", {done, Use::write, Effect::moves_on}},
      {"dispute", {run_dispute, Use::write, Effect::moves_on}},
      {"propose", {at_home(run_propose), Use::write, Effect::moves_on}},
      {"consent", {run_consent, Use::write, Effect::moves_on}},
      {"address", {at_home(run_address), Use::write, Effect::moves_on}},
      {"receive", {run_receive, Use::write, Effect::moves_on}},
      {"fetch", {at_home(run_fetch), Use::write, Effect::fetches}},
      {"send", {at_home(run_send), Use::write, Effect::mails}},
      {"resend", {at_home(run_resend), Use::write, Effect::mails}}};
  return commands.at(name);
}

}  // namespace

void run_in_game(const Home& home, const Options& options, News& news, Output& out) {
  const Command command = command_named(options.command, home);
  const Effect effect = command.effect;
  const auto session =
      std::make_shared<Session>(options.folder, home.identity(), news, command.use);
  const Folder& folder = session->folder();
  const Digest phase = folder.state().phase.id;
  const auto finish = [&] {
    if (!news.emails.empty() && effect != Effect::mails && effect != Effect::fetches) {
      post_waiting(folder, home, Retry::hopeful, news);
    }
    show_news(folder, news, out);
  };
  try {
    run_once(session, command.use, options, out, [&] { command.run(*session, options, out); });
  } catch (const Error&) {
    finish();
    throw;
  }
  finish();
  if (effect != Effect::none) {
    out.set("emails", Json::array());
  }
  // A throw that is made again may have ended its phase the first time.
  const bool moved = effect == Effect::throws ? folder.state().phase.id != phase ||
                                                    !contains(folder.now().due(), folder.seat())
                                              : effect >= Effect::moves_on;
  if (moved && news.problems.empty()) {
    show_next(folder, out);
  }
}

}  // namespace mwif::cli
