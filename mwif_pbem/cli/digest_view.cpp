#include <fmt/core.h>

#include "mwif_pbem/cli/log_view.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif::cli {
namespace {

constexpr std::size_t longest_run_shown = 6;
constexpr std::size_t most_lines_picked = 30;
constexpr std::size_t most_kinds_listed = 4;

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

  Strings lines() && {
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
      lines_.push_back(counted(unseen, "thing happens", "things happen") + " out of your sight");
    }
    if (flags_left_out_ > 0) {
      lines_.push_back(fmt::format("{} flagged: see `mwif-pbem log --flagged`",
                                   counted(flags_left_out_, "more entry is", "more entries are")));
    }
    if (befalling_left_out_ > 0) {
      lines_.push_back(fmt::format(
          "{} your side's units: see `mwif-pbem replay --from {} --to {}`",
          counted(befalling_left_out_, "more entry changes", "more entries change"),
          section_->transactions.front().first(), section_->transactions.back().last()));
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
    if (line.thrown) {
      lines_.push_back(line.words + ".");
      after_ = fmt::format("added after {} #{}", name_of(line.thrown->kind), line.thrown->serial);
    } else if (entry.code == "File") {
      const std::string path = (saved_++)->string();
      const bool written = !line.vassal || !line.vassal->saved.empty();
      const bool disclosed =
          line.shows && std::ranges::count(line.flags, FlagKind::no_effect, &Flag::kind) == 0;
      lines_.push_back(fmt::format("Attachment{}: {}{}", after_.empty() ? "" : ", " + after_,
                                   written ? path : entry.fields[1] + ", which does not unpack",
                                   disclosed ? " (it was kept secret until now)" : ""));
    } else if (entry.code == "Note" && !line.shows) {
      lines_.push_back("Note: " + join(entry.fields));
    } else if (entry.code != "Done" || !entry.fields[2].empty() || !entry.fields[3].empty()) {
      lines_.push_back(line.words);
    }
    std::ranges::move(remark_lines(line), std::back_inserter(lines_));
  }

  void show(const ProcessedLine& line) {
    lines_.push_back(fmt::format("E{} {}", line.numbered.number, line.words));
    std::ranges::move(remark_lines(line), std::back_inserter(lines_));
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
        show(*line);
      } else {
        ++counts[line->numbered.entry.code];
        ++counted_only;
        flags_left_out_ += line->flags.empty() ? 0U : 1U;
        befalling_left_out_ += befalls ? 1U : 0U;
      }
    }
    if (counted_only > 0) {
      lines_.push_back(fmt::format(
          "{}{}: {}. See `mwif-pbem log --from {} --to {}`",
          counted_only == run.size() ? counted(counted_only, "entry", "entries")
                                     : counted(counted_only, "other entry", "other entries"),
          after_.empty() ? "" : ", " + after_, kinds_of(counts), run.front().line->numbered.number,
          run.back().line->numbered.number));
    }
  }

  const Folder* folder_;
  const Section* section_;
  std::vector<Path>::const_iterator saved_;
  std::string readers_side_;  ///< "" in a teammate's section.
  Strings lines_;
  std::vector<Pending> run_;
  std::string after_;
  std::size_t picked_ = 0;
  std::size_t flags_left_out_ = 0;
  std::size_t befalling_left_out_ = 0;
};

/// Players know what they wrote, but not that another's sealed packet has undone it.
Strings own_without_effect(const Section& section) {
  Strings lines;
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      if (!transaction.has_effect() && lines.size() < 2 * most_lines_picked) {
        lines.push_back(fmt::format("E{} {}", line.numbered.number, line.words));
        std::ranges::move(remark_lines(line), std::back_inserter(lines));
      }
    }
  }
  return lines;
}

void gather_json(const Folder& folder, const Section& section, Json& flagged, Json& files) {
  for (const Transaction& transaction : section.transactions) {
    for (const ProcessedLine& line : transaction.lines) {
      if (!line.flags.empty()) {
        flagged.push(line_json(folder, section, line)).set("vassal", Json());
      }
      if (line.vassal && section.author != folder.seat()) {
        files.push(line_json(folder, section, line));
      }
    }
  }
}

}  // namespace

void show_chapters(const Folder& folder, const std::vector<Section>& chapters, Output& out) {
  std::string heading;
  Json flagged = Json::array();
  Json files = Json::array();
  for (const Section& section : chapters) {
    const bool own = section.author == folder.seat();
    const Strings lines = own ? own_without_effect(section) : Summary(folder, section).lines();
    if ((!own || !lines.empty()) && section.title != std::exchange(heading, section.title)) {
      out.line(section.title + (lines.empty() ? ": no entries" : ":"));
    }
    for (const std::string& line : lines) {
      out.line("  " + line);
    }
    for (const std::string& announcement : journal::announcements(folder, section.serial)) {
      out.line(announcement);
    }
    gather_json(folder, section, flagged, files);
  }
  if (!flagged.items().empty()) {
    out.set("flagged", std::move(flagged));
  }
  if (!files.items().empty()) {
    out.set("vassal_files", std::move(files));
  }
}

}  // namespace mwif::cli
