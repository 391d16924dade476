#pragma once

// The log's lines and the board, in words and as JSON.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/cli/output.h"

namespace mwif::cli {

/// What stands under a line: its flags, and what only this player sees.
[[nodiscard]] Strings remark_lines(const ProcessedLine& line);
void show_line(const ProcessedLine& line, Output& out);
[[nodiscard]] Json line_json(const Folder& folder, const Section& section,
                             const ProcessedLine& line);

[[nodiscard]] Json pieces_json(const Folder& folder, const Board& board,
                               const std::vector<const Piece*>& pieces);

/// The pieces that --owner, --place and --unit leave, by owner. With none of those, the facts too.
void show_pieces(const Folder& folder, const Board& board, const Options& options, Output& out);

}  // namespace mwif::cli
