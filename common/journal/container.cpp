#include "common/journal/container.h"

#include <fmt/core.h>

#include "common/base/codec.h"
#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/crypto/primitives.h"

namespace mwif {
namespace {

constexpr std::size_t longest_heading = 200;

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

}  // namespace

Bytes pack(const Parts& parts) {
  Bytes bytes = fmt::format("{}{}\n", container_magic, Format::current);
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
  if (plain_number(first.at(1)) > Format::current) {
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
