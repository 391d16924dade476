#include "mwif_pbem/folder/game_changes.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/journal/throw_text.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/move_ballot.h"
#include "mwif_pbem/folder/reopenings.h"
#include "mwif_pbem/folder/stored_log.h"

namespace mwif::changes {
namespace {

constexpr std::string_view seen_through = "changes shown";
constexpr std::string_view tenure_name = "tenure";
constexpr std::string_view unaccepted = "unaccepted server";

/// It stands in emails' text, where it must not pass for a roll.
std::string reason_line(const Body& body) {
  const auto& proposal = body.ballot ? body.ballot->motion.proposal : body.proposal;
  const std::string reason =
      body.dispute ? body.dispute->reason : proposal.value_or(Proposal()).reason;
  return reason.empty()
             ? ""
             : fmt::format(R"(The reason given: "{}")",
                           mentions_throw(reason) ? replace_all(reason, "#", "no. ") : reason);
}

void take_back(Folder& folder, const Transition& transition, const Event& cause, Strings& lines) {
  const Serial last = transition.rewound_to;
  const sql::Database& database = folder.database();
  database.run(
      "INSERT INTO rewound SELECT serial, ?, logged FROM log WHERE serial > ? ORDER BY place",
      {cause.serial(), last});
  database.run("DELETE FROM log WHERE serial > ?", {last});
  database.run("DELETE FROM checkpoints WHERE serial >= ?", {std::max(last, transition.reopened)});
  database.run("DELETE FROM held WHERE sealed AND needs > ?", {last});
  history::turn_back(folder);
  const bool own = transition.reopened != 0 &&
                   journal::is_own(folder, journal::event(folder, transition.reopened));
  // Another player's sealed phase goes on as it was.
  const bool untouched = cause.kind() == Kind::reopen && folder.now().is_sealed() && !own;
  if (!untouched && draft::put_loose_aside(folder)) {
    lines.push_back(draft_set_aside().text());
  }
  if (own && journal::event(folder, transition.reopened).body().lodged) {
    draft::take_back(folder, transition.reopened);
  }
}

void keep_checkpoint(Folder& folder, const Checkpoint& checkpoint) {
  folder.database().run("INSERT INTO checkpoints (serial, checkpoint) VALUES (?, ?)",
                        {checkpoint.serial, encode(checkpoint)});
  folder.database().run("DELETE FROM checkpoints WHERE place <= last_insert_rowid() - ?",
                        {static_cast<std::int64_t>(limits::rewound_phases)});
}

void note_standing(Folder& folder, const Event& event, Strings& lines) {
  if (!folder.is_seated()) {
    return;
  }
  if (folder.me().since == event.serial()) {
    folder.set_number(tenure_name, event.serial());
  }
  const auto& ballot = event.body().ballot;
  if (event.seat() == folder.seat() || (ballot && ballot->vote_of(folder.seat()) != nullptr)) {
    folder.set_text(unaccepted, "");
  } else if (ballot && !folder.me().is_spectator()) {
    folder.set_number(unaccepted, 1);
    if (motion::was_declined(folder, ballot->motion)) {
      lines.emplace_back(
          "Warning: a player had said no to this move, and it was made all the same.");
    }
  }
}

}  // namespace

void follow(Folder& folder, const Event& event, const Transition& transition) {
  Strings own;
  if (transition.rewound_to != 0) {
    take_back(folder, transition, event, own);
  }
  if (transition.checkpoint) {
    keep_checkpoint(folder, *transition.checkpoint);
    reopenings::note(folder);
  }
  if (event.seat() == folder.seat() || !transition.told.empty()) {
    note_standing(folder, event, own);
  }
  if (transition.told.empty()) {
    return;
  }
  // Its author has stored an amendment under its hash, before it had a serial.
  if (const auto& proposal = event.body().proposal; proposal && proposal->packet &&
                                                    event.seat() == folder.seat() &&
                                                    record::has_file(folder, *proposal->packet)) {
    record::store_packet(folder, event.serial(), record::file(folder, *proposal->packet));
  }

  folder.database().run("INSERT INTO changes VALUES (?, ?, ?)",
                        {event.serial(), encode(lines_for(event, transition)), encode(own)});
}

Strings lines_for(const Event& event, const Transition& transition) {
  Strings lines = transition.told;
  if (std::string reason = reason_line(event.body()); !reason.empty()) {
    lines.insert(lines.begin() + 1, std::move(reason));
  }
  return lines;
}

Strings lines_of(const Folder& folder, Serial serial) {
  sql::Rows rows = folder.query("SELECT lines FROM changes WHERE serial = ?", {serial});
  return rows.next() ? decode<Strings>(rows.bytes(0)) : Strings();
}

std::vector<Serial> after(const Folder& folder, Serial serial) {
  std::vector<Serial> serials;
  for (sql::Rows rows =
           folder.query("SELECT serial FROM changes WHERE serial > ? ORDER BY serial", {serial});
       rows.next();) {
    serials.push_back(rows.integer(0));
  }
  return serials;
}

Strings unseen(Folder& folder) {
  Strings lines;
  Serial last = 0;
  for (sql::Rows rows = folder.query(
           "SELECT serial, lines, own_lines FROM changes WHERE serial > ? ORDER BY serial",
           {folder.number(seen_through)});
       rows.next();) {
    last = rows.integer(0);
    for (const int column : {1, 2}) {
      std::ranges::move(decode<Strings>(rows.bytes(column)), std::back_inserter(lines));
    }
  }
  if (last != 0) {
    folder.set_number(seen_through, last);
  }
  return lines;
}

std::vector<Checkpoint> checkpoints(const Folder& folder) {
  std::vector<Checkpoint> all;
  for (sql::Rows rows = folder.query("SELECT checkpoint FROM checkpoints ORDER BY place");
       rows.next();) {
    all.push_back(decode<Checkpoint>(rows.bytes(0)));
  }
  return all;
}

Serial tenure(const Folder& folder) { return folder.number(tenure_name); }

bool is_unaccepted(const Folder& folder) { return folder.number(unaccepted) != 0; }

void accept_server(Folder& folder) { folder.set_text(unaccepted, ""); }

void check_may_request(const Folder& folder) {
  if (folder.is_retired() && folder.is_seated()) {
    refuse("removed",
           fmt::format("you have been out of this game since event #{}", folder.retired_with()),
           "This folder still shows the game up to then.");
  }
  if (folder.is_retired()) {
    refuse("retired",
           fmt::format("your seat was handed on with event #{}, to {} with the key {}",
                       folder.me().since, folder.me().name,
                       folder.me().keys.value().signing.fingerprint()),
           "This folder still shows the game up to then.");
  }
  if (is_unaccepted(folder)) {
    refuse("unaccepted",
           "the game was moved to the dice server " + folder.server().url + " without your consent",
           prose("Its operator will see your secrets. If you trust them, run {}.", Act::consent));
  }
}

Prose draft_set_aside() { return prose("Your draft is set aside: {} shows it.", Act::set_aside); }

}  // namespace mwif::changes
