#include "mwif_pbem/play/session/unlogged_moves.h"

#include "common/platform/places.h"
#include "mwif_pbem/folder/asked_moves.h"
#include "mwif_pbem/folder/attachments.h"
#include "mwif_pbem/folder/fog_of_war.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"

namespace mwif {
namespace {

Path unlogged_path(const Folder& folder, bool amends, const Attachment& file) {
  return (folder.path() / (amends ? "proposed" : "asked") /
          portable_name(file.hash.brief() + "-" + file.name))
      .lexically_normal();
}

}  // namespace

std::optional<UnloggedMoves> UnloggedMoves::of_amendment(const Folder& folder) {
  const auto& open = folder.state().proposal;
  if (!open || !record::has_packet(folder, open->serial)) {
    return std::nullopt;
  }
  return UnloggedMoves{open->seat, decode<Packet>(record::packet(folder, open->serial)).items,
                       true};
}

std::optional<UnloggedMoves> UnloggedMoves::of_question(const Folder& folder) {
  std::optional<Packet> draft = asked_moves::newest(folder);
  return draft ? std::optional(UnloggedMoves{draft->seat, std::move(draft->items), false})
               : std::nullopt;
}

Section UnloggedMoves::section(const Folder& folder) const {
  const Position& at = folder.state().position;
  Processor processor = history::shared(folder);
  Section made{.source = Source::draft,
               .author = author,
               .transactions = processor.packet(
                   {author, at.phase, at.phasing, amends, amends}, items,
                   [&](Serial serial) { return journal::throw_at(folder, serial); })};
  for (const Item& item : items) {
    if (item.is_open_file()) {
      made.saved.push_back(unlogged_path(folder, amends, *item.file));
    }
  }
  attachments::annotate(made, attachments::preview(folder, {author, items, amends}));
  if (!amends) {
    fog::veil(folder, made, processor.board());
  }
  return made;
}

void UnloggedMoves::save_files(Folder& folder, const Progress& progress) const {
  vassal::Allowance allowance;
  for (const Item& item : items) {
    if (!item.is_open_file() || !record::has_file(folder, item.file->hash)) {
      continue;
    }
    const auto reading = attachments::read(folder, *item.file, allowance, progress);
    if (const Path path = unlogged_path(folder, amends, *item.file);
        !path_exists(path) && (!item.file->packed || reading->problem.empty())) {
      make_folder(path.parent_path());
      static_cast<void>(attachments::write_out(
          path, *item.file, record::file(folder, item.file->hash), Access::anyone, progress));
    }
  }
}

}  // namespace mwif
