#include "mwif_pbem/cli/log_commands.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/unicode.h"
#include "mwif_pbem/cli/audit_command.h"
#include "mwif_pbem/cli/log_view.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/play/review/exports.h"
#include "mwif_pbem/play/review/log_queries.h"
#include "mwif_pbem/play/review/named_saves.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif::cli {
namespace {

std::optional<std::int64_t> entry_in(const std::string& typed) {
  return typed.empty() ? std::nullopt : std::optional(entry_named(typed));
}

Stretch stretch_in(const Folder& folder, const Options& options) {
  Stretch stretch{{}, options.impulse, entry_in(options.first), entry_in(options.last)};
  if (!options.turn.empty()) {
    stretch.turn = turn_named(folder, options.turn);
  }
  if (!options.since.empty()) {
    stretch.first = saves::named(folder, options.since).entry + 1;
  }
  return stretch;
}

bool is_reversed(const Stretch& stretch) {
  return stretch.first && stretch.last && *stretch.first > *stretch.last;
}

void note_missing_mail(Session& session) {
  const Folder& folder = session.folder();
  if (const record::Reach reach = record::reach(folder); !reach.missing.empty()) {
    session.news().notices.push_back("The log stops short, for lack of " +
                                     in_words(few_of(missing_emails(folder, reach))) + ".");
  }
}

void show_steps_of(const Folder& folder, const Replay& played, bool backwards, Output& out) {
  const Vocabulary words = folder.words();
  Json steps = Json::array();
  std::string title;
  for (const Section& section : played.sections) {
    if (section.title != std::exchange(title, section.title)) {
      out.line(title);
    }
    for (const Transaction& transaction : section.transactions) {
      Json lines = Json::array();
      const std::size_t count = transaction.lines.size();
      for (std::size_t index = 0; index < count; ++index) {
        ProcessedLine line = transaction.lines[backwards ? count - 1 - index : index];
        lines.push(line_json(folder, section, line));
        line.words.insert(0, backwards ? "Taken back: " : "");
        show_line(line, out);
      }
      const Strings changes =
          changes_in_words(words, transaction.sighted.value_or(transaction.changes), backwards);
      for (const std::string& change : changes) {
        out.line("           " + change);
      }
      steps.push(Json::object({{"lines", std::move(lines)}, {"changes", to_json(changes)}}));
    }
  }
  out.set("steps", std::move(steps));
  out.set("entry", played.entry);
  out.set("units", pieces_json(folder, played.board, in_order(played.board)));
}

Json save_json(const saves::Save& save) {
  return Json::object({{"name", save.name},
                       {"log", save.log.text()},
                       {"entry", save.entry},
                       {"made", save.made.text()}});
}

void list_saves(const Folder& folder, Output& out) {
  const std::int64_t last = history::shared(folder).length().entries;
  Json list = Json::array();
  for (const saves::Save& save : saves::all(folder)) {
    const auto behind = static_cast<std::size_t>(last - save.entry);
    out.line(
        fmt::format("{}: at E{}, {}", save.name, save.entry,
                    behind == 0 ? "up to date" : counted(behind, "entry", "entries") + " behind"));
    list.push(save_json(save)).set("behind", behind);
  }
  if (list.items().empty()) {
    out.line("There are no named saves. `mwif-pbem save NAME` makes one.");
  }
  out.set("saves", std::move(list));
}

void catch_up(const Folder& folder, const std::string& name, Output& out) {
  const saves::Save old = saves::named(folder, name);
  const std::int64_t last = history::shared(folder).length().entries;
  out.set("steps", Json::array());
  if (old.entry < last) {
    show_steps_of(folder, replay(folder, {.first = old.entry + 1, .last = last}, false), false,
                  out);
  }
  const saves::Save moved = saves::put(folder, old.name, std::nullopt);
  out.line(old.entry < last ? fmt::format("{} has moved from E{} to E{}. To see this again: "
                                          "mwif-pbem replay --from {} --to {}",
                                          old.name, old.entry, last, old.entry + 1, last)
                            : fmt::format("{} is up to date, at E{}.", old.name, last));
  out.set("save", save_json(moved));
}

Json code_json(const std::string& name, const Code& code) {
  Json fields = Json::array();
  for (const Field& field : code.fields) {
    fields.push(Json::object({{"name", field.label()}, {"type", name_of(field.type)}}));
  }
  return Json::object({{"code", name}, {"about", code.about}, {"fields", std::move(fields)}});
}

}  // namespace

void show_log(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  LineFilter filter{stretch_in(folder, options),
                    {},
                    piece_named(folder, options.unit),
                    {},
                    options.flagged,
                    options.csv};
  if (is_reversed(filter.stretch)) {
    refuse("no-entry", "--to is before the first entry wanted",
           "`mwif-pbem replay --back` goes backwards.");
  }
  if (!options.player.empty()) {
    filter.player = seat_named(folder, options.player);
  }
  if (!options.code.empty()) {
    filter.code = code_named(folder.catalog(), trim(options.code));
  }
  Json entries = Json::array();
  Json lines = Json::array();
  std::string title;
  std::size_t count = 0;
  each_line(folder, filter, [&](const Section& section, const ProcessedLine& line) {
    ++count;
    if (options.json) {
      entries.push(line.numbered.text());
      lines.push(line_json(folder, section, line));
    } else if (options.csv) {
      out.line(line.numbered.text());
    } else {
      if (section.title != title) {
        out.line(title = section.title);
      }
      show_line(line, out);
    }
  });
  if (count == 0) {
    const bool known = filter.code.empty() || folder.catalog().find(filter.code) != nullptr;
    session.news().notices.push_back(
        "No entry fits that." + (known ? "" : did_you_mean(filter.code, folder.catalog().names())));
  }
  if (attachments::is_behind(folder) && !record::newest_attachments(folder).empty()) {
    session.news().notices.emplace_back(
        "The attachments have not been read yet. After `mwif-pbem fetch`, this also shows what "
        "VASSAL logs hold.");
  }
  note_missing_mail(session);
  out.set("entries", std::move(entries));
  out.set("lines", std::move(lines));
  out.set("log_head", record::reach(folder).head.text());
}

void show_board(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  const auto wanted =
      options.save.empty() ? entry_in(options.at) : saves::named(folder, options.save).entry;
  if (wanted) {
    const BoardAt at = board_at(folder, *wanted);
    out.line(at.entry == 0
                 ? "The board at the start"
                 : fmt::format("The board after E{}{}: {}", at.entry,
                               at.entry == *wanted
                                   ? ""
                                   : fmt::format(", which ends E{}'s transaction", *wanted),
                               at.title));
    show_pieces(folder, at.board, options, out);
    out.set("entry", at.entry);
    return;
  }
  Processor processor = history::shared(folder);
  const bool drafted = !history::unshared(folder, processor).empty();
  out.line(fmt::format("The board after E{}{}", processor.length().entries,
                       drafted ? ", with the moves that only you have seen" : ""));
  show_pieces(folder, processor.board(), options, out);
  out.set("entry", processor.length().entries);
  note_missing_mail(session);
}

void show_replay(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  Stretch stretch = stretch_in(folder, options);
  const bool reversed = is_reversed(stretch) && options.since.empty();
  if (reversed) {
    std::swap(stretch.first, stretch.last);
  }
  const bool backwards = options.back || reversed;
  const Replay played = replay(folder, stretch, backwards);
  show_steps_of(folder, played, backwards, out);
  out.line(fmt::format(
      "That leaves the board of `mwif-pbem board --at {}`. The game itself is unchanged.",
      played.entry));
}

void show_codes(Session& session, const Options& options, Output& out) {
  const Catalog& catalog = session.folder().catalog();
  const std::string wanted = lower(squeeze(options.code));
  const bool exact = std::ranges::count(catalog.names(), wanted, lower) > 0;
  Json list = Json::array();
  for (const auto& [name, code] : catalog.codes) {
    if (exact ? lower(name) == wanted
              : !code.derived &&
                    lower(code.about + " " + code.says).find(wanted) != std::string::npos) {
      out.line(fmt::format("{:4}  {}{}", name, code.about,
                           code.derived ? " (only the tool writes it)" : ""));
      if (!wanted.empty()) {
        out.line("      " + form_of(name, code));
      }
      list.push(code_json(name, code));
    }
  }
  if (list.items().empty()) {
    refuse("no-code",
           "no code fits " + in_quotes(options.code) + "." + did_you_mean(wanted, catalog.names()),
           "`mwif-pbem codes` lists them all.");
  }
  if (wanted.empty()) {
    out.line("`mwif-pbem codes CODE` shows how one is written.");
  }
  out.set("codes", std::move(list));
}

void save(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  if (options.save.empty()) {
    list_saves(folder, out);
  } else if (options.catch_up) {
    catch_up(folder, options.save, out);
  } else if (options.remove) {
    const saves::Save gone = saves::remove(folder, options.save);
    out.line(fmt::format("Forgot {}, which was at E{}.", gone.name, gone.entry));
    out.set("save", save_json(gone));
  } else {
    const std::vector<saves::Save> before = saves::all(folder);
    const saves::Save made = saves::put(folder, options.save, entry_in(options.at));
    const auto old =
        std::ranges::find(before, lower_letters(made.name),
                          [](const saves::Save& each) { return lower_letters(each.name); });
    out.line(fmt::format("{} is saved at E{}{}.", made.name, made.entry,
                         old == before.end() ? "" : fmt::format(" (it was at E{})", old->entry)));
    out.set("save", save_json(made));
  }
}

void export_files(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  const Path place = options.new_folder.empty() ? (folder.path() / "export").lexically_normal()
                                                : Path(options.new_folder);
  ExportWish wish{options.csv_file, options.html_file, options.evidence_file};
  if (options.evidence && wish.evidence.empty()) {
    wish.evidence = place / "evidence.mwif";
  }
  if (wish.csv.empty() && wish.html.empty() && wish.evidence.empty()) {
    wish = {place / "log.csv", place / "report.html"};
  }
  uncover_if_over(session);
  attachments::catch_up(folder, session.news().progress);
  export_game(folder, wish);
  for (const auto& [key, what, path] :
       {std::tuple("csv", "The log", wish.csv), std::tuple("html", "The report", wish.html),
        std::tuple("evidence", "The evidence, which shows every move to whoever gets it",
                   wish.evidence)}) {
    if (!path.empty()) {
      out.line(fmt::format("{}: {}", what, path.string()));
      out.set(key, full_path(path));
    }
  }
  note_missing_mail(session);
}

}  // namespace mwif::cli
