#include "mwif_pbem/audit/evidence.h"

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/container.h"
#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/game/record.h"

namespace mwif {

Evidence Evidence::shared_in(const Folder& folder) {
  Evidence evidence{folder.terms().signed_charter(),
                    journal::events(folder, 1, folder.state().serial())};
  std::vector<Logged> places = record::places_after(folder, 0);
  std::ranges::transform(record::rewound(folder), std::back_inserter(places),
                         &record::Rewound::logged);
  for (const Logged& logged : places) {
    if (logged.packet && record::has_packet(folder, logged.serial)) {
      evidence.packets[logged.serial] = record::packet(folder, logged.serial);
    }
  }
  for (sql::Rows rows = folder.database().query("SELECT opening FROM released ORDER BY cover");
       rows.next();) {
    evidence.openings.push_back(decode<Opening>(rows.bytes(0)));
  }
  return evidence;
}

Evidence Evidence::held_in(const Folder& folder) {
  Evidence evidence = shared_in(folder);
  evidence.released = journal::is_released(folder);
  evidence.handed = folder.number(journal::handed_through);
  for (sql::Rows rows = folder.database().query("SELECT openings FROM secrets"); rows.next();) {
    std::ranges::move(journal::decrypted_openings(folder, rows.bytes(0)),
                      std::back_inserter(evidence.openings));
  }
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
  for (const auto& [serial, packet] : packets) {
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
           "A player can `audit` it in their folder.");
  }
  return pack(parts);
}

Evidence Evidence::from_bytes(ByteView compressed) {
  Parts parts = unpack(compressed);
  if (parts.empty() || parts.front().kind != "charter") {
    refuse(
        "not-evidence", "this is not a file of evidence",
        "`mwif-pbem export --evidence FILE` writes one. For an email there is `mwif-pbem verify`.");
  }
  Evidence evidence{decode<Signed<Charter>>(parts.front().content)};
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    within(part->kind + " " + printable(part->name), [&] {
      if (part->kind == "event") {
        evidence.events.push_back(decode<Event>(part->content));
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
  return evidence;
}

}  // namespace mwif
