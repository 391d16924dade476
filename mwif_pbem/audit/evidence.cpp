#include "mwif_pbem/audit/evidence.h"

#include <ranges>

namespace mwif {
namespace {

Evidence all_in(EvidenceSource source, const Progress& progress) {
  Evidence evidence{std::move(source.charter),
                    {},
                    {},
                    std::move(source.openings),
                    std::move(source.has_file),
                    source.released,
                    source.handed};
  while (evidence.events.size() < source.events) {
    const std::size_t number = evidence.events.size();
    evidence.events.push_back(EvidenceSource::decoded(source.event(number), number));
    progress("Reading the game", number + 1, source.events);
  }
  for (const Serial serial : source.packets) {
    evidence.packets[serial] = source.packet(serial);
  }
  return evidence;
}

}  // namespace

EvidenceSource Evidence::source() const {
  const auto serials = std::views::keys(packets);
  return {charter,
          events.size(),
          [this](std::size_t number) { return encode(events.at(number)); },
          {serials.begin(), serials.end()},
          [this](Serial serial) { return packets.at(serial); },
          openings,
          has_file,
          released,
          handed};
}

Evidence Evidence::shared_in(const Folder& folder, const Progress& progress) {
  return all_in(EvidenceSource::shared_in(folder), progress);
}

Evidence Evidence::held_in(const Folder& folder, const Progress& progress) {
  return all_in(EvidenceSource::held_in(folder), progress);
}

Bytes Evidence::bytes() const {
  return all_from([&](const ByteSink& sink) { source().write(sink); });
}

Evidence Evidence::from_bytes(ByteView compressed, const Progress& progress) {
  return all_in(EvidenceSource::read([&](const ByteSink& sink) { sink(compressed); },
                                     compressed.size(), unwatched),
                progress);
}

}  // namespace mwif
