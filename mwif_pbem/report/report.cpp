#include "mwif_pbem/report/report.h"

#include <fmt/core.h>

#include "common/base/html.h"
#include "common/base/unicode.h"
#include "common/charts/dice_chart.h"
#include "common/charts/style.h"
#include "common/journal/undoing.h"
#include "common/platform/spool.h"
#include "mwif_pbem/folder/fog_of_war.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/folder/stored_messages.h"
#include "mwif_pbem/record_log/wording.h"
#include "mwif_pbem/vassal/chat.h"

namespace mwif {
namespace {

constexpr std::size_t longest_open_run = 8;

std::string row(const Strings& cells, std::string_view tag = "td") {
  std::string text = "<tr>";
  for (const std::string& cell : cells) {
    text += fmt::format("<{0}>{1}</{0}>", tag, html(cell));
  }
  return text + "</tr>\n";
}

std::string table(const Strings& headings, const std::string& rows) {
  return fmt::format("<div class=\"table\"><table>\n{}{}</table></div>\n", row(headings, "th"),
                     rows);
}

std::string note_in_html(const FileNote& note) {
  std::string text = fmt::format("<div class=\"chat\"><div class=\"dim\">{}</div>\n",
                                 html(join(note.summary(), " ")));
  for (const vassal::ChatRun& run : vassal::fold_chat(note.steps)) {
    std::string lines;
    for (const vassal::ChatLine& line : run.lines) {
      lines += fmt::format("<div><span class=\"number\">{}</span>{}</div>\n", line.step,
                           html(*line.text));
    }
    text += run.folded ? fmt::format("<details><summary>{} more lines</summary>\n{}</details>\n",
                                     run.lines.size(), lines)
                       : lines;
  }
  return text + "</div>\n";
}

std::string line_in_html(const ProcessedLine& line, bool uncovered) {
  const Entry& entry = line.numbered.entry;
  if (entry.code == "Note" && !line.shows) {
    return fmt::format("<p class=\"note\" id=\"E{}\">{}</p>\n", line.numbered.number,
                       html(join(entry.fields)));
  }
  std::string text =
      fmt::format("<p id=\"E{0}\"{1}><span class=\"number\">E{0}</span>{2}</p>\n",
                  line.numbered.number, line.thrown ? " class=\"roll\"" : "", html(line.words));
  if (uncovered && !line.secret_words.empty()) {
    text += fmt::format("<p class=\"note\">The secret: {}</p>\n", html(line.secret_words));
  }
  for (const Flag& flag : line.flags) {
    text += fmt::format("<p class=\"flag\">Flagged: {}</p>\n", html(flag.message));
  }
  return line.vassal ? text + note_in_html(*line.vassal) : text;
}

/// Notes, rolls, VASSAL files and flags are always in view. Long runs of other entries fold away.
std::string lines_in_html(const Section& section, bool uncovered) {
  std::string text;
  Strings run;
  const auto end_run = [&] {
    text += run.size() > longest_open_run
                ? fmt::format("<details><summary>{} entries</summary>\n{}</details>\n", run.size(),
                              join(run, ""))
                : join(run, "");
    run.clear();
  };
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      const std::string& code = line.numbered.entry.code;
      if (line.thrown || line.vassal || !line.flags.empty() || code == "Note" || code == "Done") {
        end_run();
        text += line_in_html(line, uncovered);
      } else {
        run.push_back(line_in_html(line, uncovered));
      }
    }
  }
  end_run();
  return text;
}

/// Gathers the page's parts in one pass through the log.
class Report {
 public:
  explicit Report(const Folder& folder)
      : folder_(&folder), words_(folder.words()), uncovered_(journal::is_released(folder)) {}

  void add(const Section& section, const Board& after) {
    add_headings(section);
    if (section.author) {
      const Phase& phase = words_.table.ruleset->phase(section.phase);
      timeline_.add(fmt::format("<div class=\"phase side{}\"><h5>{}</h5>\n",
                                colour_of(words_.table.side_of(*section.author)),
                                html(folder_->name_of(*section.author) + ": " + phase.title())));
    } else {
      timeline_.add("<div class=\"phase\"><h5>The charter</h5>\n");
    }
    timeline_.add(lines_in_html(section, uncovered_) + "</div>\n");
    for (const std::string& announcement :
         section.author ? journal::announcements(*folder_, section.serial) : Strings()) {
      timeline_.add(fmt::format("<p><b>{}</b></p>\n", html(announcement)));
    }
    for (const Transaction& transaction : section.transactions) {
      for (const ProcessedLine& line : transaction.lines) {
        count(section, line);
      }
    }
    if (words_.referee != nullptr) {
      const bool first = picture_.empty();
      picture_ = words_.referee->picture(words_.table, fog::seen(*folder_, after));
      timeline_.add(first ? map_figure("At the start") : "");
    }
  }

  /// The rolls that the log lacks. A game can end in the middle of a phase.
  void add_unlogged_rolls() {
    std::vector<Undoing> rewinds;
    for (const Serial serial : changes::after(*folder_, 0)) {
      if (const auto rewind = undoing_of(journal::event(*folder_, serial), [&](Serial earlier) {
            return journal::event(*folder_, earlier);
          })) {
        rewinds.push_back(*rewind);
      }
    }
    for (const Serial serial : journal::public_dice(*folder_)) {
      if (listed_.contains(serial)) {
        continue;
      }
      Throw thrown = journal::throw_at(*folder_, serial);
      if (!thrown.purpose) {
        continue;
      }
      if (fog::hides_anything(*folder_)) {
        thrown.purpose->subject.clear();
      }
      const Standing at = journal::event(*folder_, serial - 1).receipt.document.position;
      const Serial rewind = undone_by(rewinds, serial);
      list(thrown,
           fmt::format("{}, {}: {}", moment_name(words_.table, at.turn, at.impulse),
                       words_.table.ruleset->phase_title(at.phase),
                       rewind != 0 ? fmt::format("undone by the rewind of event #{}", rewind)
                                   : "not in the log, which lacks that phase"));
    }
  }

  void write(const Board& board, const ByteSink& sink) const {
    const std::string name = html(folder_->terms().charter().name);
    const std::string talk = table_talk();
    sink(fmt::format(
        "{6}<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
        "'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{0}: after-action report</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n{2}"
        "<nav><a href=\"#dice\">Dice</a> <a href=\"#timeline\">Timeline</a> "
        "<a href=\"#rolls\">Every roll</a> <a href=\"#units\">Units</a>{5}</nav>\n"
        "<h2 id=\"dice\">Dice</h2>\n{3}<h2 id=\"timeline\">Timeline</h2>\n<nav>{4}</nav>\n",
        name, report_style, summary(), charts(), turn_links_,
        talk.empty() ? "" : " <a href=\"#messages\">Messages</a>", report_start));
    timeline_.copy_to(sink);
    sink(turns_map() + "<h2 id=\"rolls\">Every roll and draw</h2>\n");
    if (listed_.empty()) {
      sink("<p>There are none yet.</p>\n");
    } else {
      sink("<table class=\"rolls\">\n");
      rolls_.copy_to(sink);
      sink("</table>\n");
    }
    sink(fmt::format(
        "<h2 id=\"units\">Units at the end</h2>\n{}{}"
        "<p class=\"dim\">Game {}<br>Log head {}</p></body></html>\n",
        units(board), talk, folder_->terms().id().text(), record::reach(*folder_).head.text()));
  }

 private:
  /// Those to all players. A note that came with moves is in the timeline.
  [[nodiscard]] std::string table_talk() const {
    std::string items;
    for (const ShownMessage& message : messages::all(*folder_)) {
      if (message.to_all && message.phase.empty()) {
        items += fmt::format(
            "<li><b>{}</b> <span class=\"dim\">{}{}</span><br>{}</li>\n", html(message.from),
            message.time.day(),
            message.files.empty() ? "" : ", with " + counted(message.files.size(), "file"),
            replace_all(html(message.text), "\n", "<br>"));
      }
    }
    return items.empty() ? "" : "<h2 id=\"messages\">Messages</h2>\n<ul>\n" + items + "</ul>\n";
  }

  [[nodiscard]] std::size_t colour_of(const std::string& side) const {
    return words_.table.ruleset->side_index(side);
  }

  [[nodiscard]] std::string map_figure(const std::string& caption) const {
    return picture_.empty()
               ? ""
               : fmt::format("<figure class=\"map\">{}<figcaption>{}</figcaption></figure>\n",
                             picture_, html(caption));
  }

  [[nodiscard]] std::string turns_map() const {
    return picture_.empty() ? "" : map_figure("After " + moment_name(words_.table, turn_, 0));
  }

  void add_headings(const Section& section) {
    timeline_.add(section.turn == turn_ ? "" : turns_map());
    if (section.turn != std::exchange(turn_, section.turn)) {
      const std::string date = html(moment_name(words_.table, turn_, 0));
      turn_links_ += fmt::format("<a href=\"#turn{}\">{}</a> ", turn_, date);
      timeline_.add(fmt::format("<h3 id=\"turn{0}\">Turn {0}{1}</h3>\n", turn_,
                                words_.table.ruleset->calendar.empty() ? "" : ": " + date));
      impulse_ = 0;
    }
    if (section.impulse != std::exchange(impulse_, section.impulse)) {
      timeline_.add(impulse_ == 0 ? "<h4>End of the turn</h4>\n"
                                  : fmt::format("<h4>Impulse {}</h4>\n", impulse_));
    }
  }

  void count(const Section& section, const ProcessedLine& line) {
    ++entries_;
    flagged_ += line.flags.empty() ? 0U : 1U;
    if (line.thrown && uses_dice(line.thrown->kind)) {
      list(*line.thrown,
           fmt::format("{}, {}", moment_name(words_.table, section.turn, section.impulse),
                       words_.table.ruleset->phase(section.phase).title()));
      count_refereed_dice(*words_.table.ruleset, line, tallies_);
    }
  }

  void list(const Throw& held, const std::string& heading) {
    const Throw thrown = uncovered_ ? held : held.shared();
    const Purpose& purpose = thrown.purpose.value();
    listed_.insert(thrown.serial);
    if (thrown.result && words_.referee == nullptr) {
      tallies_.add(words_.table, thrown);
    }
    if (std::exchange(rolls_heading_, heading) != heading) {
      rolls_.add(fmt::format("<tr><th colspan=\"3\">{}</th></tr>\n", html(heading)));
    }
    const std::string source =
        purpose.dice ? purpose.dice->text()
                     : fmt::format("{} of {}", purpose.count,
                                   !purpose.from.empty() ? std::to_string(purpose.from.size())
                                                         : purpose.pool);
    rolls_.add(
        row({fmt::format("#{}", thrown.serial),
             fmt::format("{}: {}{} ({})", thrown.player, label_of(thrown),
                         purpose.stated.empty() ? "" : ", stating " + stated_text(purpose.stated),
                         source),
             result_of(thrown)}));
  }

  /// Who has won, as far as the game knows.
  [[nodiscard]] std::string result() const {
    const State& state = folder_->state();
    Strings sentences = journal::announcements(*folder_, state.serial());
    if (sentences.empty() || folder_->now().survivors()) {
      sentences = {"T" + folder_->now().who_is_due().substr(1) + "."};
    }
    if (const Strings lines = changes::lines_of(*folder_, state.serial());
        !lines.empty() && state.conceded.empty()) {
      sentences.push_back(lines.back());
    }
    return fmt::format("<p><b>{}</b></p>\n", html(join(sentences, " ")));
  }

  /// Those that were agreed.
  [[nodiscard]] std::string changes_made() const {
    std::string items;
    for (const Serial serial : changes::after(*folder_, 0)) {
      if (const Event event = journal::event(*folder_, serial); event.outcome().enacts != 0) {
        items +=
            fmt::format("<li>Event #{}, {}: {}</li>\n", serial, event.receipt.document.time.day(),
                        html(join(changes::lines_of(*folder_, serial), " ")));
      }
    }
    return items.empty()
               ? ""
               : "<h2 id=\"changes\">Changes to the game</h2>\n<ul>\n" + items + "</ul>\n";
  }

  [[nodiscard]] std::string sight_remark() const {
    return fog::hides_anything(*folder_)
               ? fmt::format(
                     "<p>Until the game is over, this shows what {}'s pieces have sensed.</p>\n",
                     html(folder_->me().name))
               : "";
  }

  [[nodiscard]] std::string summary() const {
    std::string players;
    for (const Seat seat : words_.table.seats()) {
      const Role role = folder_->state().role_of(seat);
      players += row({folder_->name_of(seat) + (role == Role::active ? "" : ", " + name_of(role)),
                      words_.table.side_of(seat), join(words_.table.powers[seat.index()])});
    }
    const bool over =
        folder_->state().status == Status::finished && record::reach(*folder_).missing.empty();
    return fmt::format("<p class=\"dim\">{}, {} {}. {}, {}, {} flagged.</p>\n{}{}{}",
                       html(folder_->terms().charter().setup.scenario),
                       over ? "ended after" : "played as far as",
                       html(moment_name(words_.table, std::max(turn_, 1), impulse_)),
                       counted(entries_, "entry", "entries"),
                       counted(listed_.size(), "roll or draw", "rolls and draws"), flagged_,
                       over ? result() : sight_remark(),
                       table({"Player", "Side", "Powers"}, players), changes_made());
  }

  [[nodiscard]] std::string charts() const {
    std::string figures;
    for (const DiceTally& tally : tallies_.all()) {
      figures += dice_chart(tally, colour_of(tally.side));
    }
    return figures.empty()
               ? "<p>Nothing has been rolled yet.</p>\n"
               : "<p>Each die counts for the side that it was rolled for. The dashed line is what "
                 "fair dice give on average.</p>\n<div class=\"charts\">\n" +
                     figures + "</div>\n";
  }

  [[nodiscard]] std::string units(const Board& board) const {
    std::string rows;
    const std::vector<const Piece*> pieces = in_order(board);
    for (const Piece* piece : pieces) {
      rows += row({words_.shown(piece->owner), words_.names->shown(piece->id),
                   whereabouts(words_, board, *piece)});
    }
    return pieces.empty()
               ? "<p>The log names no units.</p>\n"
               : fmt::format("<details><summary>{}</summary>\n{}</details>\n",
                             counted(pieces.size(), "unit or task force", "units and task forces"),
                             table({"Owner", "Unit", "Where"}, rows));
  }

  const Folder* folder_;
  Vocabulary words_;
  bool uncovered_;  ///< A report is for showing round, so before the end it holds no secret of its
                    ///< writer's.
  DiceTallies tallies_;
  std::string picture_;  ///< A referee's, of the board so far.
  Spool timeline_;
  std::string turn_links_;
  Spool rolls_;
  std::string rolls_heading_;
  std::set<Serial> listed_;  ///< The rolls and draws.
  int turn_ = 0;
  int impulse_ = 0;
  std::size_t entries_ = 0;
  std::size_t flagged_ = 0;
};

}  // namespace

void count_refereed_dice(const Ruleset& ruleset, const ProcessedLine& line, DiceTallies& tallies) {
  if (!line.sides.empty() && line.thrown && line.thrown->result &&
      !line.thrown->result->dice.empty()) {
    tallies.add(ruleset, line.thrown->purpose.value().dice.value().faces, line.thrown->result->dice,
                line.sides);
  }
}

std::string first_line_of_csv(const Folder& folder) {
  const Charter& charter = folder.terms().charter();
  return printable(Numbering(folder.catalog()).opening(charter, 0).front().text());
}

void write_log_as_csv(const Folder& folder, const ByteSink& sink) {
  history::walk(folder, [&](const Section& section, const Board& /*after*/) {
    if (!section.is_shared()) {
      return false;
    }
    std::string text;
    for (const Transaction& transaction : section.transactions) {
      for (const ProcessedLine& line : transaction.lines) {
        text += printable(line.numbered.text()) + "\n";
      }
    }
    sink(text);
    return true;
  });
}

std::string log_as_csv(const Folder& folder) {
  return all_from([&](const ByteSink& sink) { write_log_as_csv(folder, sink); });
}

void write_report_as_html(const Folder& folder, const ByteSink& sink) {
  Report report(folder);
  history::walk(folder, [&](Section& section, const Board& after) {
    if (section.is_shared()) {
      fog::veil(folder, section, after);
      report.add(section, after);
    }
    return section.is_shared();
  });
  report.add_unlogged_rolls();
  report.write(fog::seen(folder, history::shared(folder).board()), sink);
}

std::string report_as_html(const Folder& folder) {
  return all_from([&](const ByteSink& sink) { write_report_as_html(folder, sink); });
}

}  // namespace mwif
