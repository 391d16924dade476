#pragma once

// VASSAL files in words and as JSON.

#include "mwif_pbem/cli/output.h"

namespace mwif::cli {

/// `view`: all the chat of a file, which need belong to no game.
void view_file(const Path& file, News& news, Output& out);

/// What stands under an attachment in the log: its summary and its new chat lines, folded if long.
[[nodiscard]] Strings note_lines(const FileNote& note);

[[nodiscard]] Json note_json(const FileNote& note);

}  // namespace mwif::cli
