#include "common/journal/bundle.h"

#include "common/base/unicode.h"
#include "common/journal/pool.h"

namespace mwif {
namespace {

constexpr const char* unnamed = "-";

[[noreturn]] void stray(const Part& part) {
  refuse("malformed", "the bundle has a stray part " + in_quotes(part.kind + " " + part.name));
}

void put(std::map<Serial, Bytes>& by_serial, Part& part) {
  const auto serial = parse_int(part.name);
  if (!serial || by_serial.contains(*serial)) {
    stray(part);
  }
  by_serial[*serial] = std::move(part.content);
}

void take(Bundle& bundle, Part& part) {
  if (part.kind == "event") {
    bundle.events.push_back(
        within("event " + in_quotes(part.name), [&] { return decode<Event>(part.content); }));
  } else if (part.kind == "sealed") {
    put(bundle.sealed, part);
  } else if (part.kind == "charter" && !bundle.charter) {
    bundle.charter = within("charter", [&] { return decode<Signed<Charter>>(part.content); });
  } else if (part.kind == "ticket" && !bundle.ticket) {
    bundle.ticket = within("ticket", [&] { return decode<Ticket>(part.content); });
  } else if (part.kind == "ballot" && !bundle.ballot) {
    bundle.ballot = within("ballot", [&] { return decode<Ballot>(part.content); });
  } else if (part.kind == "draft" && !bundle.draft) {
    bundle.draft = std::move(part.content);
  } else if (part.kind == "message" && !bundle.message) {
    bundle.message = std::move(part.content);
  } else if (!bundle.cargo.take(part)) {
    stray(part);
  }
}

bool is_new_throw(const Purpose& purpose) {
  return purpose.live || handles_single_chits(purpose) || (purpose.dice && !purpose.from.empty());
}

/// The same for a purpose that was sealed.
bool opens_new_throw(const Opening& opening) {
  const Json& value = opening.value;
  return value.type() == Json::Type::object &&
         (value.find("pile") != nullptr ||
          (value.find("dice") != nullptr && value.find("from") != nullptr));
}

bool is_new_change(const Body& body) {
  const auto is_unanswered = [](const Signed<Vote>& vote) {
    return !vote.document.unanswered.empty();
  };
  const auto& proposal = body.proposal;
  return (body.ballot && std::ranges::any_of(body.ballot->votes, is_unanswered)) ||
         (proposal && (proposal->skip || (proposal->rewind && proposal->rewind->to.reopens)));
}

/// Whether release 0.1.0 would take the event for a damaged or a false one. Anyone can check a dice
/// email, also with that release.
bool is_new_event(const Event& event) {
  const Body& body = event.body();
  return contains(std::array{Kind::answer, Kind::sit_out, Kind::reopen}, event.kind()) ||
         body.freezes || (body.purpose && is_new_throw(*body.purpose)) ||
         (body.decision && !body.decision->discloses.empty()) || is_new_change(body) ||
         std::ranges::any_of(event.outcome().answers, &Answer::live) ||
         std::ranges::any_of(event.openings, opens_new_throw);
}

}  // namespace

Parts Cargo::parts() && {
  Parts result;
  for (auto& [serial, packet] : packets) {
    result.push_back({"packet", std::to_string(serial), std::move(packet)});
  }
  for (auto& [hash, file] : files) {
    result.push_back({"file", hash.text(), std::move(file)});
  }
  return result;
}

bool Cargo::take(Part& part) {
  if (part.kind == "packet") {
    put(packets, part);
    return true;
  }
  if (part.kind == "file") {
    const Digest hash = sha256(part.content);
    files[hash] = std::move(part.content);
    return true;
  }
  return false;
}

Bytes write_bundle(Bundle bundle, const SigningKey& key) {
  // Release 0.1.0 then asks for an upgrade, and does not call the email damaged.
  if (bundle.message || (bundle.charter && bundle.charter->document.semantics > 1) ||
      std::ranges::any_of(bundle.events, is_new_event)) {
    bundle.letter.format.number = std::max(bundle.letter.format.number, packed_format);
  }
  Parts parts;
  if (bundle.charter) {
    parts.push_back({"charter", unnamed, encode(*bundle.charter)});
  }
  if (bundle.ticket) {
    parts.push_back({"ticket", unnamed, encode(*bundle.ticket)});
  }
  if (bundle.ballot) {
    parts.push_back({"ballot", unnamed, encode(*bundle.ballot)});
  }
  if (bundle.draft) {
    parts.push_back({"draft", unnamed, std::move(*bundle.draft)});
  }
  if (bundle.message) {
    parts.push_back({"message", unnamed, std::move(*bundle.message)});
  }
  for (const Event& event : bundle.events) {
    parts.push_back({"event", std::to_string(event.serial()), encode(event)});
  }
  std::ranges::move(std::move(bundle.cargo).parts(), std::back_inserter(parts));
  for (auto& [serial, sealed] : bundle.sealed) {
    parts.push_back({"sealed", std::to_string(serial), std::move(sealed)});
  }
  bundle.letter.key = key.public_key();
  bundle.letter.contents = hash_parts(parts);
  parts.insert(parts.begin(), {"letter", unnamed, encode(sign(bundle.letter, key))});
  return pack(parts);
}

ReadBundle read_bundle(ByteView compressed) {
  Parts parts = unpack(compressed);
  if (parts.empty() || parts.front().kind != "letter" || parts.front().name != unnamed) {
    refuse("malformed", "the bundle does not start with a letter");
  }
  const auto letter =
      within("letter", [&] { return decode<Signed<Letter>>(parts.front().content); });
  parts.erase(parts.begin());
  ReadBundle read{
      {.letter = letter.document},
      letter.signature,
      letter.is_by(letter.document.key) && hash_parts(parts) == letter.document.contents};
  for (Part& part : parts) {
    take(read.bundle, part);
  }
  return read;
}

}  // namespace mwif
