#pragma once

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"

namespace mwif {

/// The files to write. An empty path is left out.
struct ExportWish {
  Path csv;
  Path html;
  Path evidence{};
};

/// Replaces an earlier export, and refuses to replace any other file.
void export_game(const Folder& folder, const ExportWish& wish,
                 const Progress& progress = unwatched);

}  // namespace mwif
