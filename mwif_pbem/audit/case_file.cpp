#include "mwif_pbem/audit/case_file.h"

#include <fmt/core.h>

#include <utility>

namespace mwif {
namespace {

template <class Read>
auto reading(const Read& read) {
  try {
    return read();
  } catch (const Error&) {
    throw CaseFile::Unreadable();
  }
}

}  // namespace

CaseFile::CaseFile(const EvidenceSource& evidence) : evidence_(&evidence) {
  openings_.add(evidence.openings);
}

Bytes CaseFile::encoded_event(std::size_t place) const {
  return reading([&] { return evidence_->event(place); });
}

Event CaseFile::decoded(ByteView event, std::size_t place) {
  return reading([&] { return EvidenceSource::decoded(event, place); });
}

Event CaseFile::event(Serial serial) const {
  if (serial < 1 || std::cmp_greater(serial, found_.events.checked)) {
    reject("no-event", fmt::format("the journal has no event #{}", serial));
  }
  const auto place = static_cast<std::size_t>(serial - 1);
  return decoded(encoded_event(place), place);
}

Throw CaseFile::throw_at(Serial serial) const {
  const Event thrown = event(serial);
  if (!thrown.outcome().cover) {
    return throw_of(thrown, openings_);
  }
  // A false secret is the server's fault, and not that of the packet which holds its place.
  const Throw unopened = unopened_throw_of(thrown, openings_);
  return unopened.is_secret() ? unopened : throw_of(thrown, openings_);
}

ThrowFinder CaseFile::finder() const {
  return [this](Serial serial) { return throw_at(serial); };
}

Bytes CaseFile::packet(Serial serial) const {
  return reading([&] { return evidence_->packet(serial); });
}

bool CaseFile::has_file(const Attachment& file) const {
  return evidence_->has_file && reading([&] { return evidence_->has_file(file); });
}

bool CaseFile::attempt(const std::string& what, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    found_.faults.emplace_back(Fault::verification, error.code(), what + ": " + error.what());
    return false;
  }
}

}  // namespace mwif
