// The file is a flat list of records: a level, a tag, a length, that many bytes, and a checksum.
// The checksums are passed over, since a payload is signed. libytnef, which reads the rest too, is
// under the GPL and prints its errors on the standard output.

#include "common/mail/tnef.h"

#include <cstdint>

namespace mwif::mail {
namespace {

constexpr std::size_t tnef_heading_bytes = 6;
constexpr std::size_t record_heading_bytes = 9;
constexpr std::size_t checksum_bytes = 2;
constexpr std::size_t interface_id_bytes = 16;

constexpr std::uint32_t attachment_start = 0x69002;
constexpr std::uint32_t attachment_title = 0x18010;
constexpr std::uint32_t attachment_data = 0x6800F;
constexpr std::uint32_t attachment_properties = 0x69005;

/// The tag of PidTagAttachDataBinary or PidTagAttachDataObject, and a count of one value.
constexpr ByteView binary_property{"\x02\x01\x01\x37\x01\0\0\0", 8};
constexpr ByteView object_property{"\x0D\0\x01\x37\x01\0\0\0", 8};

/// Of the first four bytes.
std::uint32_t little_endian(ByteView bytes) {
  std::uint32_t value = 0;
  unsigned shift = 0;
  for (const char byte : bytes.substr(0, sizeof value)) {
    value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  return value;
}

ByteView after(ByteView bytes, std::size_t count) {
  return bytes.substr(std::min(count, bytes.size()));
}

/// "" where `properties` has none that starts so.
ByteView value_of(ByteView properties, ByteView start) {
  const ByteView value = after(after(properties, properties.find(start)), start.size());
  return after(value, sizeof(std::uint32_t)).substr(0, little_endian(value));
}

}  // namespace

bool visit_tnef(ByteView file, const std::function<void(ByteView name, ByteView content)>& visit) {
  ByteView name;
  // Exchange can add a line end after the last record.
  for (ByteView rest = after(file, tnef_heading_bytes); rest.size() >= record_heading_bytes;) {
    const std::uint32_t tag = little_endian(rest.substr(1));
    const std::size_t size = little_endian(rest.substr(1 + sizeof tag));
    const ByteView record = rest.substr(record_heading_bytes, size);
    if (record.size() < size) {
      return false;
    }
    rest = after(rest, record_heading_bytes + size + checksum_bytes);
    ByteView content;
    if (tag == attachment_start) {
      name = {};
    } else if (tag == attachment_title) {
      name = record.substr(0, record.find('\0'));
    } else if (tag == attachment_data) {
      content = record;
    } else if (tag == attachment_properties) {
      content = after(value_of(record, object_property), interface_id_bytes);
      content = content.empty() ? value_of(record, binary_property) : content;
    }
    if (!content.empty()) {
      visit(name, content);
    }
  }
  return true;
}

}  // namespace mwif::mail
