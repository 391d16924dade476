#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

constexpr std::size_t widest_name = 32;

/// An attachment's summary and its new chat lines, folded if they are many.
Strings note_lines(const FileNote& note) {
  Strings lines = note.summary();
  bool folded = false;
  for (const vassal::ChatRun& run : vassal::fold_chat(note.steps)) {
    folded = folded || run.folded;
    if (run.folded) {
      lines.push_back("     : " + counted(run.lines.size(), "more line"));
      continue;
    }
    for (const vassal::ChatLine& line : run.lines) {
      lines.push_back(chat_line(line.step, *line.text));
    }
  }
  if (folded) {
    lines.push_back("To read them all: mwif-pbem view " +
                    (note.saved.empty() ? "FILE" : note.saved));
  }
  return lines;
}

}  // namespace

std::string chat_line(int step, const std::string& text) {
  return fmt::format("{:>4} | {}", step, text);
}

void show_remarks(const api::Line& line, const std::string& indent, Output& out) {
  for (const Flag& flag : line.flags) {
    out.line(
        fmt::format("{}  Flagged: {}{}", indent, flag.message, flag.is_grave() ? "" : " (minor)"));
  }
  for (const std::string& text : line.vassal ? note_lines(*line.vassal) : Strings()) {
    out.line(fmt::format("{}  {}", indent, text));
  }
  if (!line.secret.empty()) {
    out.line(fmt::format("{}  The secret: {}{}", indent, line.secret,
                         line.secret_is_file ? ", which `mwif-pbem secrets` saves" : ""));
  }
  for (const std::string& aside : line.asides) {
    out.line(fmt::format("{}  For you: {}", indent, aside));
  }
}

void show_line(const api::Line& line, Output& out) {
  out.line(fmt::format("  E{:<5} {}", line.numbered.number, line.words));
  show_remarks(line, "         ", out);
}

void show_board(const api::BoardState& board, const api::UnitFilter& filter, Output& out) {
  out.line(board.heading);
  for (const std::string& line : board.map ? board.map->lines : Strings()) {
    out.line(line);
  }
  std::size_t width = 0;
  for (const api::Unit& unit : board.units) {
    width = std::max(width, std::min(unit.shown.size(), widest_name));
  }
  std::string owner;
  for (const api::Unit& unit : board.units) {
    if (unit.owner != std::exchange(owner, unit.owner)) {
      out.line(owner);
    }
    out.line(fmt::format("  {:{}}  {}", unit.shown, width, unit.whereabouts));
  }
  if (!board.why_empty.empty()) {
    out.line(board.why_empty);
  }
  if (filter.owner.empty() && filter.place.empty() && filter.unit.empty() && !board.facts.empty()) {
    out.line("Facts");
    for (const auto& [subject, fact] : board.facts) {
      out.line(fmt::format("  {}: {}", subject, fact));
    }
  }
}

}  // namespace mwif::cli
