#include "common/journal/long_container.h"

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/platform/spool.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

ByteSource in_pieces_of(std::size_t size, ByteView bytes) {
  return [size, bytes](const ByteSink& sink) {
    // The first must show what the file is.
    constexpr std::size_t first = 200;
    sink(bytes.substr(0, first));
    for (std::size_t start = first; start < bytes.size(); start += size) {
      sink(bytes.substr(start, size));
    }
  };
}

Parts parts_from(const ByteSource& source) {
  Parts parts;
  unpack_each(source, [&](Part part) { parts.push_back(std::move(part)); });
  return parts;
}

Bytes packed_one_by_one(const Parts& parts) {
  return all_from([&](const ByteSink& sink) {
    pack_each([&](const PartSink& out) { std::ranges::for_each(parts, out); }, 1, sink);
  });
}

TEST_CASE("a container is the same whether it is packed and read whole or in pieces") {
  const Parts parts = {{"file", "a", random_bytes(70'000)},
                       {"file", "empty", ""},
                       {"packet", "7", repeated("a\n", 100'000)}};
  const Bytes packed = packed_one_by_one(parts);
  CHECK(hash_parts(unpack(packed)) == hash_parts(parts));
  for (const std::size_t size : {1U, 7U, 4096U, 1'000'000U}) {
    CHECK(hash_parts(parts_from(in_pieces_of(size, pack(parts)))) == hash_parts(parts));
  }
  check_refused([&] { parts_from(in_pieces_of(999, packed.substr(0, packed.size() - 3))); },
                "cut short");
  for (const std::size_t size : {1U, 999U}) {
    check_refused([&] { parts_from(in_pieces_of(size, packed + "x")); }, "checksum");
  }
  check_refused([&] { parts_from(in_pieces_of(9, gzip("mwif-bundle 1\nfile a 5\nabc"))); },
                "not as long as its heading says");
}

TEST_CASE("a container that is read in pieces can pass the limits of an email") {
  const Part part{"packet", "1", to_hex(random_bytes(20)) + Bytes(960, 'a')};
  const std::size_t count = limits::bundle_parts + 1000;
  const Bytes packed = all_from([&](const ByteSink& sink) {
    pack_each(
        [&](const PartSink& out) {
          for (std::size_t each = 0; each < count; ++each) {
            out({part.kind, std::to_string(each), part.content});
          }
        },
        1, sink);
  });
  check_refused([&] { static_cast<void>(unpack(packed)); }, "unpacks to more than 96 MiB");
  std::size_t taken = 0;
  unpack_each(in_pieces_of(65'536, packed),
              [&](const Part& read) { taken += read.content == part.content ? 1U : 0U; });
  CHECK(taken == count);
}

TEST_CASE("a spool gives back what it was given, from memory and from its file") {
  Spool spool;
  std::vector<std::pair<Spool::Place, Bytes>> pieces;
  Bytes all;
  for (const std::size_t size : {0U, 5U, 3'000'000U, 2'000'000U, 9U, 5'000'000U, 77U}) {
    const Bytes piece = random_bytes(size);
    pieces.emplace_back(spool.add(piece), piece);
    all += piece;
  }
  for (const auto& [place, piece] : pieces) {
    CHECK(sha256(spool.read(place)) == sha256(piece));
  }
  CHECK(sha256(all_from([&](const ByteSink& sink) { spool.copy_to(sink); })) == sha256(all));
}

}  // namespace
}  // namespace mwif::test
