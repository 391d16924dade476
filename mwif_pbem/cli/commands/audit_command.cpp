#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

void show_coverage(const Audit& found, Output& out) {
  const std::array<std::pair<const Coverage*, const char*>, 7> rows = {
      {{&found.events, "events, each with both signatures and due by the sequence of play"},
       {&found.rolls, "rolls, recomputed"},
       {&found.draws, "draws, recomputed"},
       {&found.answers, "answers of standing orders, worked out again"},
       {&found.packets, "sets of moves, unchanged since each of their rolls and asks"},
       {&found.attachments, "attachments, by their hashes"},
       {&found.secrets, "secret entries and attachments, opened"}}};
  out.line("Checked:");
  for (const auto& [coverage, words] : rows) {
    if (coverage->all > 0) {
      out.line(fmt::format("  {} of {} {}", coverage->checked, coverage->all, words));
    }
  }
  const Strings unchecked = found.unchecked();
  if (!unchecked.empty()) {
    out.line(found.finished ? "Not checked:" : "Not checked yet:");
  }
  for (const std::string& sentence : unchecked) {
    out.line("  " + sentence);
  }
}

void show_dice(const std::vector<DiceTally>& tallies, Output& out) {
  if (tallies.empty()) {
    return;
  }
  out.line("Dice:");
  for (const DiceTally& tally : tallies) {
    out.line(fmt::format("  {}, {} with {} faces. {}", tally.side,
                         counted(static_cast<std::size_t>(tally.dice()), "die", "dice"),
                         tally.faces, tally.verdict()));
  }
  out.line("  No audit can show that a host who plays has chosen their own dice.");
}

void show_changes(const std::vector<AuditedChange>& changes, Output& out) {
  if (!changes.empty()) {
    out.line("Changes to the game:");
  }
  for (const AuditedChange& change : changes) {
    out.line(
        fmt::format("  #{}, {}: {}", change.serial, change.time.day(), join(change.lines, " ")));
    for (const std::string& line : change.undone) {
      out.line("    Undone: " + line);
    }
  }
}

void show_audit(const Audit& found, Output& out) {
  out.line(fmt::format("{} ({}), {} {}.", found.name, found.game.digest.brief(),
                       found.finished ? "ended after" : "as far as", found.moment));
  out.line("Dice server: " + found.server_key.text());
  out.line("Roster fingerprint: " + found.roster);
  show_coverage(found, out);
  show_changes(found.changes, out);
  show_dice(found.dice.all(), out);
  if (found.flagged > 0) {
    out.line(fmt::format("{} flagged, for the players to judge: see `mwif-pbem log --flagged`.",
                         counted(found.flagged, "entry is", "entries are")));
  }
  for (const std::string& doubt : found.doubts) {
    out.line("For the players to judge: " + doubt);
  }
  out.line(found.faults.empty() ? "Nothing false was found."
                                : fmt::format("{} found.", counted(found.faults.size(), "FAULT was",
                                                                   "FAULTS were")));
}

}  // namespace

void add_audit_command(Command program) {
  const Command command = program.command("audit", "Check the whole game again");
  auto& request = command.request<api::AuditRequest>();
  const Option file = command.file("FILE", request.file, "",
                                   "A file from `export --evidence`, in place of this folder");
  command
      .text("--server-key", request.server_key, "KEY",
            "The key that the game's dice server must have")
      .needs(file);
  command.runs([&request](Run& run) {
    if (const auto found = run.take(run.client().audit(request))) {
      show_audit(*found, run.out());
    }
  });
}

}  // namespace mwif::cli
