#include "mwif_pbem/folder/date_checks.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif::dates {
namespace {

// Each is a time by this computer's clock, at which the journal still lacked something.
constexpr std::string_view lacked_new = "in step at";  ///< Any event that the folder lacks.
constexpr std::string_view lacked_play = "before the last play";
constexpr std::string_view lacked_proposal = "before the proposal";
constexpr std::string_view warning_name = "clock warning";

/// So that not every command writes to the disk for it.
constexpr std::int64_t renewed_after = 600;
/// Honest clocks are put right by less than this.
constexpr std::int64_t drift_seconds = 3600;

/// One that lies ahead is from a time when this computer's clock was wrong, and tells nothing.
Time time_noted(const Folder& folder, std::string_view name) {
  const Time time{folder.number(name)};
  return time > now() ? Time() : time;
}

void note_lack(Folder& folder, Time time) {
  if (time.unix_seconds - time_noted(folder, lacked_new).unix_seconds >= renewed_after) {
    folder.set_number(lacked_new, time.unix_seconds);
  }
}

std::string complaint_about(const Folder& folder, Time dated) {
  // Where time cannot go back, the events after a slip repeat its date.
  if (dated > days_after(now(), 1) && dated != folder.state().time) {
    return "it is only " + now().day();
  }
  const Time earliest = time_noted(folder, lacked_new);
  return dated < days_after(earliest, -1) ? "it had not yet happened on " + earliest.day() : "";
}

}  // namespace

void note_in_step(Folder& folder) { note_lack(folder, now()); }

void follow(Folder& folder, const Event& event) {
  const Time dated = event.receipt.document.time;
  // A server that the game has left goes on showing the old journal.
  if (event.kind() == Kind::move) {
    folder.set_number(lacked_new,
                      std::max(folder.number(lacked_play),
                               std::min(folder.number(lacked_new), dated.unix_seconds)));
  }
  if (const std::string complaint = complaint_about(folder, dated); !complaint.empty()) {
    folder.set_text(
        warning_name,
        fmt::format("Warning: the dice server has dated event #{} {}, but by this computer's clock "
                    "{}. One of the two clocks is wrong. The server's decides when silence counts "
                    "as consent, so tell its operator and the other players.",
                    event.serial(), dated.day(), complaint));
  }
  const std::string earliest = folder.text(lacked_new);
  if (!is_onlookers(event.kind()) && folder.text(lacked_play) != earliest) {
    folder.set_text(lacked_play, earliest);
  }
  if (event.kind() == Kind::propose) {
    folder.set_text(lacked_proposal, earliest);
  }
  // A player who gets the events by email has only their dates to go by.
  if (dated <= days_after(now(), 1)) {
    note_lack(folder, std::min(dated, now()));
  }
}

void check_notice_passed(Folder& folder, const Event& event) {
  const Json proof = Json::object({{"event", to_json(event)}});
  if (const Time dated = event.receipt.document.time; dated > days_after(now(), 1)) {
    journal::accuse_server(
        folder,
        Error(Fault::verification, "false-clock",
              fmt::format("event #{} counts a proposal's notice as passed on {}, but by this "
                          "computer's clock it is {}",
                          event.serial(), dated.day(), now().day())),
        proof);
  }
  const bool moves = event.kind() == Kind::move;
  const Time lacked = time_noted(folder, moves ? lacked_play : lacked_proposal);
  const int days = folder.terms().charter().notice_days;
  // The proof is kept, so the event does not become true by waiting.
  if (now().unix_seconds + drift_seconds < days_after(lacked, days).unix_seconds ||
      path_exists(folder.evidence_path("server-short-notice.json", sha256(proof.text())))) {
    journal::accuse_server(
        folder,
        Error(Fault::verification, "short-notice",
              fmt::format("event #{} counts a notice of {} as passed, but it came too soon: on {} "
                          "the dice server's journal still lacked {}",
                          event.serial(), counted(static_cast<std::size_t>(days), "day"),
                          lacked.day(), moves ? "its last event" : "that proposal")),
        proof);
  }
}

std::string standing_rejection(const Folder& folder) {
  const Path place = folder.evidence_path("", Digest()).parent_path();
  for (const Path& file : path_exists(place) ? list_folder(place) : std::vector<Path>()) {
    if (!file.filename().string().starts_with("server-short-notice-")) {
      continue;
    }
    const Event rejected = within(file.string(), [&] {
      return decode<Event>(Json::parse(read_file(file, limits::bundle_bytes)).at("event").text());
    });
    if (rejected.serial() > folder.state().serial() &&
        rejected.receipt.document.server_key == folder.server_key()) {
      return fmt::format(
          "the dice server has gone on with event #{}, which cuts a notice short. Your "
          "tool rejects it, and keeps the game as it stood before. The proof is in {}",
          rejected.serial(), file.string());
    }
  }
  return "";
}

std::string take_warning(Folder& folder) {
  std::string warning = folder.text(warning_name);
  if (!warning.empty()) {
    folder.set_text(warning_name, "");
  }
  return warning;
}

}  // namespace mwif::dates
