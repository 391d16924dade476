#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/admit.h"
#include "mwif_pbem/api/calls/items.h"
#include "mwif_pbem/api/calls/overview_of.h"
#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/play/turn/listings.h"
#include "mwif_pbem/play/turn/log_import.h"

namespace mwif {
namespace {

api::Drafted drafted(const Items& items) {
  api::Drafted result;
  std::ranges::transform(items, std::back_inserter(result.entries), api::item_text);
  return result;
}

api::Drafted add_to_draft(Session& session, const api::AddRequest& request) {
  const api::Entries& entries = request.entries;
  if (!request.secret && !entries.file.empty()) {
    const Imported imported = import_log(session, {entries.file, entries.together, request.all});
    api::Drafted result = drafted(imported.added);
    result.skipped = imported.skipped;
    result.skipped_to = imported.skipped_to;
    return result;
  }
  check_can_draft(session);
  const WrittenEntries written = api::entries_meant(session, entries);
  return drafted(request.secret
                     ? add_secret_entries(session, written, entries.together, *request.secret)
                     : add_entries(session, written, entries.together));
}

/// What the log will say of the VASSAL files among the last `count` items of the draft.
std::vector<api::DraftedFile> newest_vassal_files(const Folder& folder, std::size_t count) {
  const Items items = draft::whole(folder).items;
  const attachments::Notes notes = attachments::preview(folder, {folder.seat(), items});
  std::vector<api::DraftedFile> files;
  for (std::size_t index = items.size() - count; index < items.size(); ++index) {
    if (notes[index] && notes[index]->problem.empty()) {
      files.push_back({items[index].file->name, notes[index]->summary()});
    }
  }
  return files;
}

}  // namespace

std::string api::item_text(const Item& item) {
  if (item.hidden) {
    return item.file ? "a secret attachment" : "a secret entry";
  }
  return item.file ? fmt::format("attachment {} ({} bytes{})", item.file->name, item.file->size,
                                 item.file->packed ? ", packed" : "")
                   : item.entry;
}

api::Reply<api::Overview> Client::status() {
  return runner_->in_game({Use::read},
                          [](api::Call& call) { return api::overview_of(call.folder()); });
}

api::Reply<api::Drafted> Client::add(const api::AddRequest& request) {
  const api::Entries& entries = request.entries;
  const api::Guarded guarded{
      "add",
      api::arguments_of(entries.entries, entries.together, request.all, request.secret),
      {entries.file},
      request.secret.has_value()};
  return runner_->in_game({.misuse = api::misuse_of(entries), .guarded = guarded},
                          [&](api::Call& call) { return add_to_draft(call.session(), request); });
}

api::Reply<api::Drafted> Client::attach(const api::AttachRequest& request) {
  const api::Guarded guarded{"attach", api::arguments_of(request.as_is, request.secret),
                             request.files, request.secret.has_value()};
  const Prose misuse = api::misuse_if(request.files.empty(), "there is no file to attach");
  return runner_->in_game({.misuse = misuse, .guarded = guarded}, [&](api::Call& call) {
    const Items added = mwif::attach(call.session(), request.files, request.secret,
                                     api::packing_meant(request.as_is));
    api::Drafted result = drafted(added);
    if (!added.empty()) {
      result.vassal_files = newest_vassal_files(call.folder(), added.size());
    }
    result.supplied = added.size() < request.files.size();
    return result;
  });
}

api::Reply<api::Drafted> Client::add_units(const api::UnitsRequest& request) {
  return runner_->in_game(
      {}, [&](api::Call& call) { return drafted(mwif::add_units(call.session(), request.file)); });
}

api::Reply<api::Drafted> Client::void_roll(const api::VoidRequest& request) {
  const Prose misuse =
      api::misuse_if(trim(request.message).empty(),
                     prose("say why, with {}", Action{Act::with_message, {"TEXT"}}));
  const api::Guarded guarded{"void", api::arguments_of(request.roll, request.message)};
  return runner_->in_game({.misuse = misuse, .guarded = guarded}, [&](api::Call& call) {
    check_semantics_2(call.folder().now(), "void rolls");
    const Entry entry{"Void", {std::to_string(request.roll), squeeze(request.message)}};
    return add_to_draft(call.session(), {.entries = {.entries = {entry.text()}}});
  });
}

api::Reply<api::Drafted> Client::undo() {
  return runner_->in_game({.guarded = api::Guarded{"undo"}},
                          [](api::Call& call) { return drafted(mwif::undo(call.session())); });
}

}  // namespace mwif
