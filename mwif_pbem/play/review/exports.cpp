#include "mwif_pbem/play/review/exports.h"

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "mwif_pbem/audit/evidence_source.h"
#include "mwif_pbem/report/report.h"

namespace mwif {
namespace {

/// Whether a file that starts so is an earlier export of the same kind.
using Likeness = std::function<bool(ByteView)>;

void check_replaceable(const Path& path, const Likeness& is_export) {
  if (const Bytes old = path_exists(path) ? read_start(path, 64 * limits::kib) : "";
      !old.empty() && !is_export(old)) {
    refuse("exists", path.string() + " exists, and is not an earlier export",
           "Choose another name, or remove it first.");
  }
}

void write_export(const Path& path, const ByteSource& content) {
  if (path.has_parent_path()) {
    make_folder(path.parent_path());
  }
  write_file_in_pieces(path, [&](const WriteAt& write_at) {
    std::uint64_t size = 0;
    content([&](ByteView piece) { write_at(std::exchange(size, size + piece.size()), piece); });
  });
}

}  // namespace

void export_game(const Folder& folder, const ExportWish& wish, const Progress& progress) {
  std::map<Path, ByteSource> files;
  const auto add = [&](const Path& path, const Likeness& is_export, ByteSource content) {
    if (path.empty()) {
      return;
    }
    if (!files.emplace(path.lexically_normal(), std::move(content)).second) {
      refuse("exists", "two exports cannot both go to " + path.string());
    }
    check_replaceable(path, is_export);
  };
  add(
      wish.csv, [&](ByteView old) { return old.starts_with(first_line_of_csv(folder)); },
      [&](const ByteSink& sink) { write_log_as_csv(folder, sink); });
  add(
      wish.html, [](ByteView old) { return old.starts_with(report_start); },
      [&](const ByteSink& sink) { write_report_as_html(folder, sink); });
  add(
      wish.evidence,
      [](ByteView old) {
        return gzip_starts_with(old, "mwif-bundle 1\ncharter ") ||
               gzip_starts_with(old, "mwif-bundle 2\ncharter ");
      },
      [&](const ByteSink& sink) { EvidenceSource::shared_in(folder).write(sink, progress); });
  for (const auto& [path, content] : files) {
    write_export(path, content);
  }
}

}  // namespace mwif
