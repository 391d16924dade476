#include "mwif_pbem/cli/log_view.h"

#include <fmt/core.h>

#include "mwif_pbem/cli/play_command.h"
#include "mwif_pbem/cli/vassal_view.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif::cli {
namespace {

constexpr std::size_t widest_name = 32;

std::vector<const Piece*> wanted_pieces(const Folder& folder, const Board& board,
                                        const Options& options) {
  const Vocabulary words = folder.words();
  const auto typed = [&](const char* flag, FieldType type, const std::string& value) {
    return value.empty() ? value
                         : within(flag, [&] { return typed_value(words, type, squeeze(value)); });
  };
  const std::string owner = typed("--owner", FieldType::country, options.owner);
  const std::string place = key_of(typed("--place", FieldType::place, options.place));
  const std::string id = key_of(piece_named(folder, options.unit));
  std::vector<const Piece*> pieces = in_order(board);
  std::erase_if(pieces, [&](const Piece* piece) {
    return (!owner.empty() && !words.owns(owner, piece->owner, piece->side)) ||
           (!place.empty() && key_of(board.place_of(*piece)) != place) ||
           (!id.empty() && key_of(piece->id) != id && key_of(piece->force) != id);
  });
  return pieces;
}

std::string owner_heading(const Vocabulary& words, const Piece& piece) {
  return (piece.owner.empty() ? "Owner unknown" : words.shown(piece.owner)) +
         (piece.side.empty() ? "" : " (" + piece.side + ")");
}

}  // namespace

Strings remark_lines(const ProcessedLine& line) {
  Strings lines;
  for (const Flag& flag : line.flags) {
    lines.push_back("  Flagged: " + flag.message);
  }
  for (const std::string& text : line.vassal ? note_lines(*line.vassal) : Strings()) {
    lines.push_back("  " + text);
  }
  if (!line.secret_words.empty()) {
    lines.push_back("  The secret: " + line.secret_words +
                    (line.stored ? ", which `mwif-pbem secrets` saves" : ""));
  }
  for (const std::string& aside : line.asides) {
    lines.push_back("  For you: " + aside);
  }
  return lines;
}

void show_line(const ProcessedLine& line, Output& out) {
  out.line(fmt::format("  E{:<5} {}", line.numbered.number, line.words));
  for (const std::string& flag : remark_lines(line)) {
    out.line("         " + flag);
  }
}

Json line_json(const Folder& folder, const Section& section, const ProcessedLine& line) {
  const LogLine& numbered = line.numbered;
  const Ruleset& ruleset = folder.terms().charter().ruleset;
  return Json::object(
      {{"entry", numbered.number},
       {"transaction", numbered.transaction == 0 ? Json() : Json(numbered.transaction)},
       {"code", numbered.entry.code},
       {"fields", to_json(numbered.entry.fields)},
       {"words", line.words},
       {"flags", to_json(line.flags)},
       {"secret", text_or_null(line.secret_words)},
       {"vassal", line.vassal ? note_json(*line.vassal) : Json()},
       {"asides", to_json(line.asides)},
       {"rolls", to_json(line.thrown ? std::vector{line.thrown->serial} : line.reports)},
       {"source", name_of(section.source)},
       {"player", section.author ? Json(folder.name_of(*section.author)) : Json()},
       {"turn", section.turn},
       {"impulse", section.impulse},
       {"phase", section.author ? Json(ruleset.phase(section.phase).label()) : Json()}});
}

Json pieces_json(const Folder& folder, const Board& board,
                 const std::vector<const Piece*>& pieces) {
  Json list = Json::array();
  for (const Piece* piece : pieces) {
    list.push(Json::object({{"id", piece->id},
                            {"kind", piece->is_force ? "task-force" : "unit"},
                            {"name", text_or_null(folder.units().names.name_of(piece->id))},
                            {"owner", text_or_null(piece->owner)},
                            {"side", text_or_null(piece->side)},
                            {"place", text_or_null(board.place_of(*piece))},
                            {"state", name_of(piece->state)},
                            {"force", text_or_null(piece->force)}}));
  }
  return list;
}

void show_pieces(const Folder& folder, const Board& board, const Options& options, Output& out) {
  if (folder.referee() != nullptr) {
    show_map(folder, board, options, out);
    return;
  }
  const Vocabulary words = folder.words();
  const std::vector<const Piece*> pieces = wanted_pieces(folder, board, options);
  std::size_t width = 0;
  for (const Piece* piece : pieces) {
    width = std::max(width, std::min(words.names->shown(piece->id).size(), widest_name));
  }
  std::string heading;
  for (const Piece* piece : pieces) {
    if (const std::string owner = owner_heading(words, *piece);
        owner != std::exchange(heading, owner)) {
      out.line(owner);
    }
    out.line(fmt::format("  {:{}}  {}", words.names->shown(piece->id), width,
                         whereabouts(words, board, *piece)));
  }
  if (pieces.empty()) {
    Strings known;
    for (const auto& [key, piece] : board.pieces()) {
      known.insert(known.end(), {piece.owner, piece.place});
    }
    const std::string typed = options.owner + options.place;
    out.line(board.pieces().empty()
                 ? "The log names no units yet."
                 : "No unit fits that." +
                       (typed.empty() || contains(known, typed) ? "" : did_you_mean(typed, known)));
  }
  if (options.owner.empty() && options.place.empty() && options.unit.empty() &&
      !board.facts().empty()) {
    out.line("Facts");
    for (const auto& [subject, fact] : board.facts()) {
      out.line(fmt::format("  {}: {}", subject, fact));
    }
  }
  out.set("units", pieces_json(folder, board, pieces));
  out.set("facts", to_json(board.facts()));
}

}  // namespace mwif::cli
