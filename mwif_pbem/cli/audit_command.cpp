#include "mwif_pbem/cli/audit_command.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/audit/audit.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_faults_listed = 20;

void show_coverage(const Audit& found, Output& out) {
  const std::array<std::tuple<const char*, const Coverage*, const char*>, 7> rows = {
      {{"events", &found.events,
        "events, each with both signatures and due by the sequence of play"},
       {"rolls", &found.rolls, "rolls, recomputed"},
       {"draws", &found.draws, "draws, recomputed"},
       {"answers", &found.answers, "answers of standing orders, worked out again"},
       {"packets", &found.packets, "packets, unchanged since each of their rolls and asks"},
       {"attachments", &found.attachments, "attachments, by their hashes"},
       {"secrets", &found.secrets, "secret entries and attachments, opened"}}};
  Json counts = Json::object();
  out.line("Checked:");
  for (const auto& [key, coverage, words] : rows) {
    if (coverage->all > 0) {
      out.line(fmt::format("  {} of {} {}", coverage->checked, coverage->all, words));
    }
    counts.set(key, Json::object({{"all", coverage->all}, {"checked", coverage->checked}}));
  }
  out.set("counts", std::move(counts));
}

void show_dice(const Audit& found, Output& out) {
  Json list = Json::array();
  for (const DiceTally& tally : found.dice.all()) {
    if (list.items().empty()) {
      out.line("Dice:");
    }
    out.line(fmt::format("  {}, {} with {} faces. {}", tally.side,
                         counted(static_cast<std::size_t>(tally.dice()), "die", "dice"),
                         tally.faces, tally.verdict()));
    Json counts = Json::object();
    for (const auto& [face, count] : tally.counts) {
      counts.set(std::to_string(face), count);
    }
    list.push(Json::object({{"side", tally.side},
                            {"faces", tally.faces},
                            {"dice", tally.dice()},
                            {"counts", std::move(counts)},
                            {"verdict", tally.verdict()}}));
  }
  if (!list.items().empty()) {
    out.line("  No audit can show that a host who plays has chosen their own dice.");
  }
  out.set("dice", std::move(list));
}

void show_changes(const Audit& found, Output& out) {
  Json list = Json::array();
  for (const AuditedChange& change : found.changes) {
    if (list.items().empty()) {
      out.line("Changes to the game:");
    }
    out.line(
        fmt::format("  #{}, {}: {}", change.serial, change.time.day(), join(change.lines, " ")));
    for (const std::string& line : change.undone) {
      out.line("    Undone: " + line);
    }
    list.push(Json::object({{"serial", change.serial},
                            {"time", change.time.text()},
                            {"text", to_json(change.lines)},
                            {"undone", to_json(change.undone)}}));
  }
  out.set("changes", std::move(list));
}

void show(const Audit& found, News& news, Output& out) {
  out.line(fmt::format("{} ({}), {} {}.", found.name, found.game.digest.brief(),
                       found.finished ? "ended after" : "as far as", found.moment));
  out.line("Dice server: " + found.server_key.text());
  out.line("Roster fingerprint: " + found.roster);
  show_coverage(found, out);
  const Strings unchecked = found.unchecked();
  if (!unchecked.empty()) {
    out.line(found.finished ? "Not checked:" : "Not checked yet:");
  }
  for (const std::string& sentence : unchecked) {
    out.line("  " + sentence);
  }
  show_changes(found, out);
  show_dice(found, out);
  if (found.flagged > 0) {
    out.line(fmt::format("{} flagged, for the players to judge: see `mwif-pbem log --flagged`.",
                         counted(found.flagged, "entry is", "entries are")));
  }
  for (const std::string& doubt : found.doubts) {
    out.line("For the players to judge: " + doubt);
  }
  out.set("doubts", to_json(found.doubts));
  out.line(found.faults.empty() ? "Nothing false was found."
                                : fmt::format("{} found.", counted(found.faults.size(), "FAULT was",
                                                                   "FAULTS were")));
  Strings faults;
  for (const Error& fault : found.faults) {
    if (faults.size() < most_faults_listed) {
      news.problems.push_back(fault);
    }
    faults.emplace_back(fault.what());
  }
  out.set("game", found.game.text());
  out.set("server_key", found.server_key.text());
  out.set("roster", found.roster);
  out.set("finished", found.finished);
  out.set("log_head", found.log_head.text());
  out.set("unchecked", to_json(unchecked));
  out.set("flagged", found.flagged);
  out.set("faults", to_json(faults));
}

}  // namespace

void uncover_if_over(Session& session) {
  if (session.folder().state().status != Status::finished ||
      journal::is_released(session.folder()) || !journal::may_uncover(session.folder())) {
    return;
  }
  try {
    session.fetch();
  } catch (const Error& error) {
    session.news().notices.push_back(
        fmt::format("The game's secrets could not be fetched: {}.", error.what()));
  }
}

void audit_folder(Session& session, const Options& /*options*/, Output& out) {
  uncover_if_over(session);
  News& news = session.news();
  Audit found = audit(Evidence::held_in(session.folder(), news.progress), news.progress);
  if (const std::string warning = dates::standing_rejection(session.folder()); !warning.empty()) {
    found.faults.emplace_back(Fault::verification, "short-notice", warning);
  }
  show(found, news, out);
}

void audit_file(const Path& file, const std::optional<PublicKey>& server_key, News& news,
                Output& out) {
  const Bytes bytes = read_file(file, limits::bundle_bytes);
  const Audit found = within(file.string(), [&] {
    return audit(Evidence::from_bytes(bytes, news.progress), news.progress);
  });
  if (server_key.value_or(found.server_key) != found.server_key) {
    reject("wrong-server",
           fmt::format("this game's dice server has the key {}, not the one that you gave",
                       found.server_key.text()));
  }
  if (!server_key) {
    news.notices.emplace_back(
        "Anyone can make up a game with keys of their own. Compare the server's key with the one "
        "that it publishes, or give that with --server-key.");
  }
  show(found, news, out);
}

}  // namespace mwif::cli
