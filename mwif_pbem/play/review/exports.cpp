#include "mwif_pbem/play/review/exports.h"

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "mwif_pbem/audit/evidence.h"
#include "mwif_pbem/report/report.h"

namespace mwif {
namespace {

void check_replaceable(const Path& path, const std::function<bool(const Bytes&)>& is_export) {
  if (path_exists(path)) {
    if (const Bytes old = read_file(path, limits::export_bytes); !old.empty() && !is_export(old)) {
      refuse("exists", path.string() + " exists, and is not an earlier export",
             "Choose another name, or remove it first.");
    }
  }
}

}  // namespace

void export_game(const Folder& folder, const ExportWish& wish) {
  std::map<Path, Bytes> files;
  const auto add = [&](const Path& path, Bytes content) -> const Bytes& {
    const auto [file, fresh] = files.emplace(path.lexically_normal(), std::move(content));
    if (!fresh) {
      refuse("exists", "two exports cannot both go to " + path.string());
    }
    return file->second;
  };
  // Any two reports start alike, and two copies of one game's log have the same first line.
  if (!wish.csv.empty()) {
    const Bytes& text = add(wish.csv, log_as_csv(folder));
    check_replaceable(wish.csv, [&](const Bytes& old) {
      return old.starts_with(text.substr(0, text.find('\n')));
    });
  }
  if (!wish.html.empty()) {
    const Bytes& text = add(wish.html, report_as_html(folder));
    check_replaceable(wish.html, [&](const Bytes& old) {
      return old.starts_with(text.substr(0, text.find("<meta charset")));
    });
  }
  if (!wish.evidence.empty()) {
    add(wish.evidence, Evidence::shared_in(folder).bytes());
    check_replaceable(wish.evidence, [](const Bytes& old) {
      return gzip_starts_with(old, "mwif-bundle 1\ncharter ") ||
             gzip_starts_with(old, "mwif-bundle 2\ncharter ");
    });
  }
  for (const auto& [path, text] : files) {
    if (path.has_parent_path()) {
      make_folder(path.parent_path());
    }
    write_file(path, text);
  }
}

}  // namespace mwif
