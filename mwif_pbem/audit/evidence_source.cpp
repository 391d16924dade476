#include "mwif_pbem/audit/evidence_source.h"

#include <ranges>

#include "common/base/unicode.h"
#include "common/journal/long_container.h"
#include "common/platform/spool.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/kept_secrets.h"
#include "mwif_pbem/folder/stored_log.h"

namespace mwif {
namespace {

/// The events and packets of a file of evidence.
struct Spooled {
  Spool spool;
  std::vector<Spool::Place> events;
  std::map<Serial, Spool::Place> packets;

  /// Returns false for a part that is neither, or that it has already.
  bool take(const Part& part) {
    if (part.kind == "event") {
      events.push_back(spool.add(part.content));
      return true;
    }
    // A packet comes after the event that names it.
    const Serial serial = parse_int(part.name).value_or(0);
    return part.kind == "packet" && packets.size() <= events.size() &&
           packets.emplace(serial, spool.add(part.content)).second;
  }
};

[[noreturn]] void refuse_as_evidence() {
  refuse("not-evidence", "this is not a file of evidence",
         prose("{} writes one. For an email there is {}.", Act::export_evidence, Act::verify));
}

EvidenceSource source_in(const Folder& folder, const std::shared_ptr<std::mutex>& reading) {
  EvidenceSource source{folder.terms().signed_charter(),
                        static_cast<std::size_t>(folder.state().serial())};
  source.event = [&folder, reading](std::size_t number) {
    const std::scoped_lock lock(*reading);
    return journal::encoded_event(folder, static_cast<Serial>(number) + 1);
  };
  source.packets = record::logged_packets(folder);
  source.packet = [&folder, reading](Serial serial) {
    std::unique_lock lock(*reading);
    const Bytes locked = record::locked_packet(folder, serial);
    lock.unlock();
    return folder.identity().unlock(locked);
  };
  source.openings = kept::released(folder);
  return source;
}

}  // namespace

EvidenceSource EvidenceSource::shared_in(const Folder& folder) {
  return source_in(folder, std::make_shared<std::mutex>());
}

EvidenceSource EvidenceSource::held_in(const Folder& folder) {
  const auto reading = std::make_shared<std::mutex>();
  EvidenceSource source = source_in(folder, reading);
  source.released = journal::is_released(folder);
  source.handed = folder.number(journal::handed_through);
  std::ranges::move(kept::own_openings(folder), std::back_inserter(source.openings));
  source.has_file = [&folder, reading](const Attachment& file) {
    const std::scoped_lock lock(*reading);
    return record::has_file(folder, file.hash) &&
           sha256(record::file(folder, file.hash)) == file.hash;
  };
  return source;
}

void EvidenceSource::write(const ByteSink& sink, const Progress& progress) const {
  int format = 1;
  for (auto serial = packets.begin(); serial != packets.end() && format < packed_format; ++serial) {
    format = format_to_carry(packet(*serial));
  }
  pack_each(
      [&](const PartSink& out) {
        std::size_t done = 0;
        const auto put = [&](Part part) {
          out(std::move(part));
          progress("Writing the evidence", ++done, 1 + events + packets.size() + openings.size());
        };
        put({"charter", "-", encode(charter)});
        for (std::size_t number = 0; number < events; ++number) {
          put({"event", std::to_string(number + 1), event(number)});
        }
        for (const Serial serial : packets) {
          put({"packet", std::to_string(serial), packet(serial)});
        }
        for (const Opening& opening : openings) {
          put({"opening", "-", encode(opening)});
        }
      },
      format, sink);
}

EvidenceSource EvidenceSource::read(const ByteSource& file, std::size_t size,
                                    const Progress& progress) {
  std::optional<EvidenceSource> source;
  const auto held = std::make_shared<Spooled>();
  const auto take = [&](const Part& part) {
    if (!source) {
      if (part.kind != "charter") {
        refuse_as_evidence();
      }
      source = {decode<Signed<Charter>>(part.content)};
      return;
    }
    within(part.kind + " " + printable(part.name), [&] {
      if (part.kind == "opening") {
        source->openings.push_back(decode<Opening>(part.content));
      } else if (!held->take(part)) {
        refuse("malformed", "it is no part of a file of evidence");
      }
    });
  };
  std::size_t done = 0;
  unpack_each(
      [&](const ByteSink& sink) {
        file([&](ByteView piece) {
          sink(piece);
          done += piece.size();
          progress("Reading the game", done, std::max({size, done, std::size_t{1}}));
        });
      },
      take);
  if (!source) {
    refuse_as_evidence();
  }
  source->events = held->events.size();
  source->event = [held](std::size_t number) { return held->spool.read(held->events.at(number)); };
  std::ranges::copy(std::views::keys(held->packets), std::back_inserter(source->packets));
  source->packet = [held](Serial serial) { return held->spool.read(held->packets.at(serial)); };
  return std::move(*source);
}

Event EvidenceSource::decoded(ByteView event, std::size_t number) {
  return within("event " + std::to_string(number + 1), [&] { return decode<Event>(event); });
}

}  // namespace mwif
