#pragma once

// Frees the disk of what a game's folder holds twice. game.db keeps every attachment.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"

namespace mwif {

/// Returns how many bytes that has freed.
std::size_t compact(const Folder& folder, const Progress& progress);

/// Writes out the log's attachments with that name, or with "" all, where they are gone. A name is
/// the one that its player gave it, or the file's in attachments/. Returns the files.
std::vector<Path> bring_back(const Folder& folder, const std::string& name,
                             const Progress& progress);

}  // namespace mwif
