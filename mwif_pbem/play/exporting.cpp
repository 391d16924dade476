#include "mwif_pbem/play/exporting.h"

#include "common/base/limits.h"
#include "mwif_pbem/report/report.h"

namespace mwif {
namespace {

/// Any two exports of one kind start alike, and two of one game's log have the same first line.
void check_replaceable(const Path& path, std::string_view content, std::size_t alike) {
  if (path_exists(path)) {
    const Bytes old = read_file(path, limits::export_bytes);
    if (!old.empty() && !old.starts_with(content.substr(0, alike))) {
      refuse("exists", path.string() + " exists, and is not an earlier export",
             "Choose another name, or remove it first.");
    }
  }
}

}  // namespace

void export_game(const Folder& folder, const ExportWish& wish) {
  std::vector<std::pair<Path, std::string>> files;
  if (!wish.csv.empty()) {
    const std::string& text = files.emplace_back(wish.csv, log_as_csv(folder)).second;
    check_replaceable(wish.csv, text, text.find('\n'));
  }
  if (!wish.html.empty()) {
    if (wish.html.lexically_normal() == wish.csv.lexically_normal()) {
      refuse("exists", "the log and the report cannot both go to " + wish.html.string());
    }
    const std::string& text = files.emplace_back(wish.html, report_as_html(folder)).second;
    check_replaceable(wish.html, text, text.find("<meta charset"));
  }
  for (const auto& [path, text] : files) {
    if (path.has_parent_path()) {
      make_folder(path.parent_path());
    }
    write_file(path, text);
  }
}

}  // namespace mwif
