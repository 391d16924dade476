#include "common/journal/container.h"

#include <fmt/core.h>

#include "common/base/codec.h"
#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/crypto/primitives.h"

namespace mwif {
namespace {

constexpr std::size_t longest_heading = 200;

// Parsed documents take far more time and memory than their bytes. True ones are full of signatures
// and hashes, which do not compress, so a small bundle cannot hold many.
constexpr std::size_t least_event_bytes = 128;
constexpr std::size_t free_values = 500'000;
constexpr std::size_t most_values = 3'000'000;

[[noreturn]] void malformed(const std::string& cause) {
  refuse("malformed", "the bundle is malformed: " + cause);
}

Strings next_heading(ByteView& rest) {
  const std::size_t end = rest.substr(0, longest_heading).find('\n');
  if (end == ByteView::npos) {
    malformed("a heading is missing");
  }
  Strings words = split(rest.substr(0, end), " ");
  rest.remove_prefix(end + 1);
  return words;
}

std::size_t plain_number(const std::string& word) {
  const int number = parse_int(word).value_or(-1);
  if (number < 0 || std::to_string(number) != word) {
    malformed("a heading has no proper number");
  }
  return static_cast<std::size_t>(number);
}

/// About how many values a JSON text has.
std::size_t values_in(ByteView json) {
  std::size_t values = 1;
  bool quoted = false;
  bool escaped = false;
  for (const char c : json) {
    quoted = quoted != (c == '"' && !escaped);
    escaped = c == '\\' && !escaped;
    values += !quoted && (c == ',' || c == '[' || c == '{') ? 1 : 0;
  }
  return values;
}

void check_density(const Parts& parts, std::size_t compressed_bytes) {
  std::size_t events = 0;
  std::size_t values = 0;
  for (const Part& part : parts) {
    events += part.kind == "event" ? 1U : 0U;
    // A packet is parsed only once a receipt has vouched for its sender.
    const bool parsed = part.kind != "file" && part.kind != "sealed" && part.kind != "packet";
    values += parsed ? values_in(part.content) : 0;
  }
  if (events > 1 + (compressed_bytes / least_event_bytes) ||
      values > std::min(free_values + compressed_bytes, most_values)) {
    refuse("too-large", "the bundle holds too many events or values for its size");
  }
}

}  // namespace

Bytes pack(const Parts& parts, int format) {
  Bytes bytes = fmt::format("{}{}\n", container_magic, format);
  for (const Part& part : parts) {
    bytes += fmt::format("{} {} {}\n", part.kind, part.name, part.content.size());
    bytes.append(part.content) += '\n';
  }
  return gzip(bytes);
}

Parts unpack(ByteView compressed) {
  if (!gzip_starts_with(compressed, container_magic)) {
    malformed("it does not start as one");
  }
  const Bytes bytes = gunzip(compressed, limits::bundle_bytes);
  ByteView rest = bytes;
  const Strings first = next_heading(rest);
  if (plain_number(first.at(1)) > packed_format) {
    refuse_newer_format("this email");
  }
  if (first.size() != 2 || first[1] == "0") {
    malformed("its first line is wrong");
  }
  Parts parts;
  while (!rest.empty()) {
    const Strings heading = next_heading(rest);
    const std::size_t size = plain_number(heading.back());
    if (heading.size() != 3 || size >= rest.size() || rest[size] != '\n') {
      malformed("a part is not as long as its heading says");
    }
    if (parts.size() >= limits::bundle_parts) {
      malformed("it has too many parts");
    }
    parts.push_back({heading[0], heading[1], Bytes(rest.substr(0, size))});
    rest.remove_prefix(size + 1);
  }
  check_density(parts, compressed.size());
  return parts;
}

Digest hash_parts(const Parts& parts) {
  std::string list;
  for (const Part& part : parts) {
    list += fmt::format("{} {} {}\n", part.kind, part.name, sha256(part.content).text());
  }
  return sha256(list);
}

}  // namespace mwif
