#include "mwif_pbem/cli/secret_commands.h"

#include <fmt/core.h>

#include "mwif_pbem/cli/throw_commands.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/turn/purposes.h"
#include "mwif_pbem/play/turn/secrets.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif::cli {
namespace {

Json show_pool(const Folder& folder, const std::string& name, const Pool& pool, Output& out) {
  out.line(
      fmt::format("{}: {} left", name, counted(static_cast<std::size_t>(pool.size()), "chit")));
  std::map<Seat, Strings> by_holder;
  Json held = Json::array();
  for (const secrets::HeldChit& chit : secrets::chits_held(folder, pool)) {
    by_holder[chit.holder].push_back(
        fmt::format("{} (#{})", chit.item.empty() ? "?" : chit.item, chit.number));
    held.push(Json::object({{"number", chit.number},
                            {"player", folder.name_of(chit.holder)},
                            {"chit", text_or_null(chit.item)}}));
  }
  for (const auto& [holder, chits] : by_holder) {
    out.line(fmt::format("  {} holds {}: {}", folder.name_of(holder), chits.size(), join(chits)));
  }
  return Json::object({{"name", name}, {"size", pool.size()}, {"held", std::move(held)}});
}

std::string text_of(const secrets::Known& secret) {
  return fmt::format("{} {}{}: {}", secret.kind, secret.id,
                     secret.about.empty() ? "" : " (" + secret.about + ")", secret.words);
}

Json secret_json(const Folder& folder, const secrets::Known& secret) {
  return Json::object({{"id", secret.id},
                       {"kind", secret.kind},
                       {"player", folder.name_of(secret.owner)},
                       {"entry", secret.line.numbered.number},
                       {"secret", secret.words},
                       {"disclosed", secret.disclosed}});
}

}  // namespace

void run_pool(Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  const std::string name = pool_spelt_out(options.pool);
  if (!options.pool.empty()) {
    const Strings chits = list_in(options);
    const Throw made = change_pool(session, {.step = options.action,
                                             .round = 1,
                                             .from = options.action == return_to_pool
                                                         ? secrets::chits_named(folder, name, chits)
                                                         : chits,
                                             .pool = name});
    out.line(line_of(made) + " Moves so far are now final.");
    out.set("serial", made.serial);
  }
  Json pools = Json::array();
  for (const auto& [each, pool] : folder.state().pools) {
    if (name.empty() || each == name) {
      pools.push(show_pool(folder, each, pool, out));
    }
  }
  if (pools.items().empty()) {
    out.line("There are no pools. `mwif-pbem pool make NAME --from A,B,C` makes one.");
  } else if (folder.now().is_sealed()) {
    out.line(
        "This phase's draws count here once all have finished it. `mwif-pbem secrets` lists "
        "yours.");
  }
  out.set("pools", std::move(pools));
}

void list_secrets(Session& session, const Options& /*options*/, Output& out) {
  const Folder& folder = session.folder();
  Json list = Json::array();
  std::string where;
  for (const secrets::Known& secret : secrets::all(folder)) {
    if (secret.where != where) {
      out.line(where = secret.where);
    }
    out.line("  " + text_of(secret) + (secret.disclosed ? " (disclosed)" : ""));
    Json& json = list.push(secret_json(folder, secret));
    if (const auto path = secrets::save_attachment(folder, secret, session.news().progress)) {
      out.line("    saved as " + path->string());
      json.set("file", full_path(*path));
    }
  }
  if (list.items().empty()) {
    out.line("You hold no secrets.");
  }
  if (folder.state().status == Status::finished && !journal::is_released(folder)) {
    out.line("The game is over, so `mwif-pbem fetch` brings everyone's.");
  } else if (folder.now().audience(folder.seat(), Audience::side).size() > 1 &&
             folder.state().status == Status::playing) {
    out.line("A teammate's secret rolls and draws come with `mwif-pbem fetch`.");
  }
  out.set("secrets", std::move(list));
}

void disclose(Session& session, const Options& options, Output& out) {
  Json list = Json::array();
  for (secrets::Known& secret : secrets::disclose(session, split_list(join(options.from)))) {
    out.line("Your draft now discloses " + text_of(secret));
    secret.disclosed = true;
    list.push(secret_json(session.folder(), secret));
  }
  out.set("secrets", std::move(list));
}

}  // namespace mwif::cli
