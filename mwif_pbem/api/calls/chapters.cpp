#include "mwif_pbem/api/calls/chapters.h"

#include <fmt/core.h>

#include "mwif_pbem/folder/journal.h"

namespace mwif::api {
namespace {

constexpr std::size_t longest_run_shown = 6;
constexpr std::size_t most_lines_picked = 30;
constexpr std::size_t most_kinds_listed = 4;

Action over(Act act, std::int64_t first, std::int64_t last) {
  return {act, {std::to_string(first), std::to_string(last)}};
}

ChapterLine in_whole(const Folder& folder, const Section& section, const ProcessedLine& line) {
  return {fmt::format("E{} {}", line.numbered.number, line.words), line_in(folder, section, line)};
}

/// One section in short. Rolls, notes and attachments stand at their places. Of a long run of
/// other entries it picks those that are flagged or befall the reader's side, and counts the rest.
class Summary {
 public:
  Summary(const Folder& folder, const Section& section)
      : folder_(&folder), section_(&section), saved_(section.saved.begin()) {
    const Table table = folder.now().table();
    if (const std::string& side = table.side_of(folder.seat());
        side != table.side_of(section.author.value())) {
      readers_side_ = side;
    }
  }

  std::vector<ChapterLine> lines() && {
    std::size_t unseen = 0;
    for (const Transaction& transaction : section_->transactions) {
      if (std::ranges::all_of(transaction.lines, &ProcessedLine::unseen)) {
        ++unseen;
        continue;
      }
      const bool befalls =
          std::ranges::any_of(transaction.changes.pieces, [&](const Change<Piece>& change) {
            return !readers_side_.empty() &&
                   ((change.before && change.before->side == readers_side_) ||
                    (change.after && change.after->side == readers_side_));
          });
      for (const ProcessedLine& line : transaction.lines) {
        add(line, befalls);
      }
    }
    end_run();
    if (unseen > 0) {
      lines_.push_back({counted(unseen, "thing happens", "things happen") + " out of your sight"});
    }
    if (flags_left_out_ > 0) {
      lines_.push_back(
          {prose("{} flagged: see {}",
                 counted(flags_left_out_, "more entry is", "more entries are"), Act::flagged)});
    }
    if (befalling_left_out_ > 0) {
      lines_.push_back(
          {prose("{} your side's units: see {}",
                 counted(befalling_left_out_, "more entry changes", "more entries change"),
                 over(Act::replay_stretch, section_->transactions.front().first(),
                      section_->transactions.back().last()))});
    }
    return std::move(lines_);
  }

 private:
  struct Pending {
    const ProcessedLine* line;
    bool befalls;
  };

  void add(const ProcessedLine& line, bool befalls) {
    const Entry& entry = line.numbered.entry;
    if (!line.thrown && !contains(Strings{"File", "Note", "Done", "Show"}, entry.code)) {
      run_.push_back({&line, befalls || line.shows || line.secret});
      return;
    }
    end_run();
    std::string text;
    if (line.thrown) {
      text = line.words + ".";
      after_ = fmt::format("added after {} #{}", name_of(line.thrown->kind), line.thrown->serial);
    } else if (entry.code == "File") {
      const std::string path = (saved_++)->string();
      const bool written = !line.vassal || !line.vassal->saved.empty();
      const bool disclosed =
          line.shows && std::ranges::count(line.flags, FlagKind::no_effect, &Flag::kind) == 0;
      text = fmt::format("Attachment{}: {}{}", after_.empty() ? "" : ", " + after_,
                         written ? path : entry.fields[1] + ", which does not unpack",
                         disclosed ? " (it was kept secret until now)" : "");
    } else if (entry.code == "Note" && !line.shows) {
      text = "Note: " + join(entry.fields);
    } else if (entry.code != "Done" || !entry.fields[2].empty() || !entry.fields[3].empty()) {
      text = line.words;
    }
    if (!text.empty() || !line.flags.empty() || !line.asides.empty()) {
      lines_.push_back({text, line_in(*folder_, *section_, line)});
    }
  }

  [[nodiscard]] std::string kinds_of(const std::map<std::string, std::size_t>& counts) const {
    std::vector<std::pair<std::string, std::size_t>> kinds(counts.begin(), counts.end());
    std::ranges::sort(kinds, [](const auto& a, const auto& b) {
      return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    Strings parts;
    for (const auto& [name, count] : kinds) {
      const Code* code = folder_->catalog().find(name);
      parts.push_back(fmt::format("{} ({})", code == nullptr ? name : code->about, count));
    }
    if (parts.size() > most_kinds_listed) {
      parts.resize(most_kinds_listed);
      parts.emplace_back("and more");
    }
    return join(parts);
  }

  void end_run() {
    const std::vector<Pending> run = std::exchange(run_, {});
    std::map<std::string, std::size_t> counts;
    std::size_t counted_only = 0;
    for (const auto& [line, befalls] : run) {
      const bool picked = befalls || !line->flags.empty();
      if (run.size() <= longest_run_shown || !line->told.empty() ||
          (picked && picked_++ < most_lines_picked)) {
        lines_.push_back(in_whole(*folder_, *section_, *line));
      } else {
        ++counts[line->numbered.entry.code];
        ++counted_only;
        flags_left_out_ += line->flags.empty() ? 0U : 1U;
        befalling_left_out_ += befalls ? 1U : 0U;
      }
    }
    if (counted_only > 0) {
      lines_.push_back(
          {prose("{}{}: {}. See {}",
                 counted_only == run.size() ? counted(counted_only, "entry", "entries")
                                            : counted(counted_only, "other entry", "other entries"),
                 after_.empty() ? "" : ", " + after_, kinds_of(counts),
                 over(Act::log_stretch, run.front().line->numbered.number,
                      run.back().line->numbered.number))});
    }
  }

  const Folder* folder_;
  const Section* section_;
  std::vector<Path>::const_iterator saved_;
  std::string readers_side_;  ///< "" in a teammate's section.
  std::vector<ChapterLine> lines_;
  std::vector<Pending> run_;
  std::string after_;
  std::size_t picked_ = 0;
  std::size_t flags_left_out_ = 0;
  std::size_t befalling_left_out_ = 0;
};

/// Players know what they wrote, but not that another's sealed packet has undone it.
std::vector<ChapterLine> own_without_effect(const Folder& folder, const Section& section) {
  std::vector<ChapterLine> lines;
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      if (!transaction.has_effect() && lines.size() < most_lines_picked) {
        lines.push_back(in_whole(folder, section, line));
      }
    }
  }
  return lines;
}

LineThrow throw_in_line(const Throw& thrown) {
  const Purpose& purpose = thrown.purpose.value();
  return {purpose.step,
          purpose.subject,
          label_of(thrown),
          purpose.stated,
          thrown.result && thrown.kind == Kind::roll ? thrown.result->dice : std::vector<int>(),
          purpose.dice ? purpose.dice->faces : 0,
          result_of(thrown),
          thrown.kind == Kind::roll ? purpose.from : Strings()};
}

void gather_flags_and_files(const Folder& folder, const Section& section, Report& report) {
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      if (!line.flags.empty()) {
        report.flagged.emplace_back(line_in(folder, section, line)).vassal = nullptr;
      }
      if (line.vassal && section.author != folder.seat()) {
        report.vassal_files.push_back(line_in(folder, section, line));
      }
    }
  }
}

}  // namespace

Line line_in(const Folder& folder, const Section& section, const ProcessedLine& line) {
  const Phase* phase =
      section.author ? &folder.terms().charter().ruleset->phase(section.phase) : nullptr;
  return {line.numbered,
          line.words,
          line.flags,
          line.secret_words,
          line.stored.has_value(),
          line.vassal,
          line.asides,
          line.thrown ? std::vector{line.thrown->serial} : line.reports,
          section.source,
          section.title,
          section.author ? folder.name_of(*section.author) : "",
          section.turn,
          section.impulse,
          phase == nullptr ? "" : phase->label(),
          phase == nullptr ? "" : phase->name,
          line.thrown && line.thrown->purpose ? std::optional(throw_in_line(*line.thrown))
                                              : std::nullopt};
}

void tell_chapters(const Folder& folder, const std::vector<Section>& sections, Report& report) {
  for (const Section& section : sections) {
    const bool own = section.author == folder.seat();
    report.chapters.push_back(
        {section.title, own,
         own ? own_without_effect(folder, section) : Summary(folder, section).lines(),
         journal::announcements(folder, section.serial)});
    gather_flags_and_files(folder, section, report);
  }
}

}  // namespace mwif::api
