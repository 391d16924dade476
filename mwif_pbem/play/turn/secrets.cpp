#include "mwif_pbem/play/turn/secrets.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/places.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/draft_entries.h"

namespace mwif::secrets {
namespace {

Known known_from(const Section& section, const ProcessedLine& line) {
  Known known{fmt::format("E{}", line.numbered.number),
              line.stored ? "attachment" : "entry",
              section.author.value(),
              section.title,
              {},
              line.secret_words,
              false,
              line};
  if (const auto& thrown = line.thrown) {
    known.id = fmt::format("#{}", thrown->serial);
    known.kind = name_of(thrown->kind);
    known.about = label_of(*thrown) +
                  (thrown->purpose->pool.empty() ? "" : ", from the pool " + thrown->purpose->pool);
  }
  return known;
}

std::optional<Bytes> content_of(const Folder& folder, const ProcessedLine& line) {
  return line.stored && record::has_file(folder, *line.stored)
             ? line.secret.value().decrypted(record::file(folder, *line.stored))
             : std::nullopt;
}

const Known& named(const std::vector<Known>& known, const std::string& typed) {
  const std::string id =
      numbered("#", trim(typed)).value_or(numbered("E", trim(typed)).value_or(typed));
  const auto found = std::ranges::find_if(known, [&](const Known& each) {
    return each.id == id || fmt::format("E{}", each.line.numbered.number) == id;
  });
  if (found == known.end()) {
    refuse("no-secret", "you hold no secret " + in_quotes(typed),
           prose("{} lists them. A roll or draw goes by its number, as 14, and an entry or "
                 "attachment as E34.",
                 Act::secrets));
  }
  if (found->disclosed) {
    refuse("no-secret", found->id + " is already disclosed");
  }
  return *found;
}

Item disclosure_of(Folder& folder, const ProcessedLine& line) {
  if (const auto& thrown = line.thrown) {
    return proof_of(folder.seat(), *thrown,
                    journal::openings_for(folder, thrown->serial).at(line.hides.value()));
  }
  if (line.stored) {
    const auto content = content_of(folder, line);
    if (!content) {
      refuse("no-file", "this folder lacks that attachment",
             prose("{} the email that carried it.", in_short(Act::receive)));
    }
    record::store_file(folder, *content);
  }
  return line.secret.value().disclosure();
}

}  // namespace

std::vector<Known> all(const Folder& folder) {
  std::vector<Known> known;
  history::walk(folder, [&](const Section& section, const Board& /*after*/) {
    for (const Transaction& transaction : section.transactions) {
      for (const ProcessedLine& line : transaction.lines) {
        if (!line.secret_words.empty()) {
          known.push_back(known_from(section, line));
        }
      }
    }
    return true;
  });
  const Board board = history::present_board(folder);
  for (Known& each : known) {
    each.disclosed = !board.secrets().contains(each.line.hides.value().text());
  }
  return known;
}

std::optional<Path> save_attachment(const Folder& folder, const Known& secret,
                                    const Progress& progress) {
  const auto content = content_of(folder, secret.line);
  if (!content) {
    return std::nullopt;
  }
  const Attachment& file = secret.line.secret.value().item.file.value();
  Path path = (folder.path() / "secrets" / portable_name(file.hash.brief() + "-" + file.name))
                  .lexically_normal();
  make_folder(path.parent_path(), Access::owner_only);
  if ((file.packed && path_exists(path)) ||
      attachments::write_out(path, file, *content, Access::owner_only, progress)) {
    return path;
  }
  return std::nullopt;
}

std::vector<Known> disclose(Session& session, const Strings& ids) {
  Folder& folder = session.folder();
  check_can_draft(session);
  if (ids.empty()) {
    return {};
  }
  const std::vector<Known> known = all(folder);
  std::vector<Known> chosen;
  folder.atomically([&] {
    Items items;
    for (const std::string& id : ids) {
      if (const Known& secret = named(known, id);
          std::ranges::count(chosen, secret.id, &Known::id) == 0) {
        items.push_back(disclosure_of(folder, chosen.emplace_back(secret).line));
      }
    }
    if (folder.terms().charter().spectators > 0 && std::ranges::any_of(items, [](const Item& item) {
          return item.file && vassal::seems_vassal(item.file->name, {});
        })) {
      session.news().tell("spectators-get-files", spectators_get_files);
    }
    draft::Loose loose = extended_draft(folder, items);
    loose.transaction.clear();
    draft::set_loose(folder, loose);
  });
  for (const Known& secret : chosen) {
    if (const auto& thrown = secret.line.thrown;
        thrown && !thrown->purpose->pool.empty() && thrown->purpose->count > 1) {
      session.news().tell("whole-draw",
                          prose("Warning: that shows every chit of the draw {number}. {} takes it "
                                "back, and {} shows a single one.",
                                secret.id, Act::undo, Act::show_chit));
    }
  }
  Processor processor = history::shared(folder);
  const Transactions drafted = history::unshared(folder, processor).back().transactions;
  for (auto each = drafted.end() - std::ssize(chosen); each != drafted.end(); ++each) {
    for (const Flag& flag : each->lines.front().flags) {
      session.news().tell("flagged", "Warning: the others will see this flagged: " + flag.message);
    }
  }
  return chosen;
}

}  // namespace mwif::secrets
