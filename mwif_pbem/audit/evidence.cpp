#include "mwif_pbem/audit/evidence.h"

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/container.h"
#include "common/platform/parallel.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/kept_secrets.h"
#include "mwif_pbem/folder/stored_log.h"

namespace mwif {

namespace {

constexpr std::size_t parts_ahead = 256;

std::vector<Event> events_in(Parts parts, const Progress& progress) {
  std::vector<Event> events;
  events.reserve(parts.size());
  run_ahead(parts.size(), parts_ahead, [&](std::size_t index) -> Sequel {
    const Part part = std::move(parts[index]);
    return [&, event = within("event " + printable(part.name),
                              [&] { return decode<Event>(part.content); })]() mutable {
      events.push_back(std::move(event));
      progress("Reading the game", events.size(), parts.size());
    };
  });
  return events;
}

}  // namespace

Evidence Evidence::shared_in(const Folder& folder, const Progress& progress) {
  Parts stored;
  for (Bytes& event : journal::encoded_events(folder)) {
    stored.push_back({"event", std::to_string(stored.size() + 1), std::move(event)});
  }
  Evidence evidence{folder.terms().signed_charter(), events_in(std::move(stored), progress)};
  std::vector<Logged> places = record::places_after(folder, 0);
  std::ranges::transform(record::rewound(folder), std::back_inserter(places),
                         &record::Rewound::logged);
  std::vector<std::pair<Serial, Bytes>> locked;
  for (const Logged& logged : places) {
    if (logged.packet && record::has_packet(folder, logged.serial)) {
      locked.emplace_back(logged.serial, record::locked_packet(folder, logged.serial));
    }
  }
  run_ahead(locked.size(), parts_ahead, [&](std::size_t index) -> Sequel {
    return [&, index, packet = folder.identity().unlock(locked[index].second)] {
      evidence.packets[locked[index].first] = packet;
    };
  });
  evidence.openings = kept::released(folder);
  return evidence;
}

Evidence Evidence::held_in(const Folder& folder, const Progress& progress) {
  Evidence evidence = shared_in(folder, progress);
  evidence.released = journal::is_released(folder);
  evidence.handed = folder.number(journal::handed_through);
  std::ranges::move(kept::own_openings(folder), std::back_inserter(evidence.openings));
  evidence.has_file = [&folder](const Attachment& file) {
    return record::has_file(folder, file.hash) &&
           sha256(record::file(folder, file.hash)) == file.hash;
  };
  return evidence;
}

Bytes Evidence::bytes() const {
  Parts parts = {{"charter", "-", encode(charter)}};
  for (const Event& event : events) {
    parts.push_back({"event", std::to_string(event.serial()), encode(event)});
  }
  int format = 1;
  for (const auto& [serial, packet] : packets) {
    format = std::max(format, format_to_carry(packet));
    parts.push_back({"packet", std::to_string(serial), packet});
  }
  for (const Opening& opening : openings) {
    parts.push_back({"opening", "-", encode(opening)});
  }
  std::size_t size = 0;
  for (const Part& part : parts) {
    size += part.content.size() + limits::name_bytes;
  }
  if (size > limits::bundle_bytes || parts.size() > limits::bundle_parts) {
    refuse("too-large", "this game is too long for one file of evidence",
           prose("A player can {} it in their folder.", in_short(Act::audit)));
  }
  return pack(parts, format);
}

Evidence Evidence::from_bytes(ByteView compressed, const Progress& progress) {
  Parts parts = unpack(compressed);
  if (parts.empty() || parts.front().kind != "charter") {
    refuse("not-evidence", "this is not a file of evidence",
           prose("{} writes one. For an email there is {}.", Act::export_evidence, Act::verify));
  }
  Evidence evidence{decode<Signed<Charter>>(parts.front().content)};
  Parts events;
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    within(part->kind + " " + printable(part->name), [&] {
      if (part->kind == "event") {
        events.push_back(std::move(*part));
      } else if (part->kind == "opening") {
        evidence.openings.push_back(decode<Opening>(part->content));
      } else if (part->kind != "packet" ||
                 !evidence.packets
                      .emplace(parse_int(part->name).value_or(0), std::move(part->content))
                      .second) {
        refuse("malformed", "it is no part of a file of evidence");
      }
    });
  }
  evidence.events = events_in(std::move(events), progress);
  return evidence;
}

}  // namespace mwif
