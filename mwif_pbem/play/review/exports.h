#pragma once

#include "mwif_pbem/folder/folder.h"

namespace mwif {

/// The files to write. An empty path is left out.
struct ExportWish {
  Path csv;
  Path html;
  Path evidence{};
};

/// Replaces an earlier export, and refuses to replace any other file.
void export_game(const Folder& folder, const ExportWish& wish);

}  // namespace mwif
