#include "tests/vassal_model/files.h"

#include <fmt/core.h>
#include <lzma.h>

#include "common/platform/zip.h"

namespace mwif::test {
namespace {

constexpr char file_key = '\xa7';

Bytes masked_with(Bytes bytes, char key) {
  for (char& byte : bytes) {
    byte = static_cast<char>(byte ^ key);
  }
  return bytes;
}

}  // namespace

std::string sequence(const Strings& tokens, char delimiter) {
  const std::string bare(1, delimiter);
  Strings escaped;
  for (const std::string& token : tokens) {
    const std::string quote =
        token.ends_with('\\') || (token.starts_with('\'') && token.ends_with('\'')) ? "'" : "";
    escaped.push_back(fmt::format("{0}{1}{0}", quote, replace_all(token, bare, "\\" + bare)));
  }
  return join(escaped, bare);
}

Bytes xz_of(ByteView piece, std::size_t times) {
  Bytes stream(lzma_stream_buffer_bound(piece.size()), '\0');
  std::size_t size = 0;
  if (lzma_easy_buffer_encode(1, LZMA_CHECK_CRC64, nullptr,
                              reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size(),
                              reinterpret_cast<std::uint8_t*>(stream.data()), &size,
                              stream.size()) != LZMA_OK) {
    throw std::bad_alloc();
  }
  return join(Strings(times, stream.substr(0, size)), "");
}

Bytes wrapped(ByteView text, vassal::Wrapping wrapping) {
  if (wrapping == vassal::Wrapping::plain || wrapping == vassal::Wrapping::xz) {
    return wrapping == vassal::Wrapping::xz ? xz_of(text) : Bytes(text);
  }
  const Bytes keyed = file_key + masked_with(Bytes(text), file_key);
  return wrapping == vassal::Wrapping::hex ? "!VCSK" + to_hex(keyed) : "!VOBS" + keyed;
}

Bytes text_in_hex(ByteView member) {
  if (!member.starts_with("!VCSK")) {
    throw std::invalid_argument("VASSAL 3.7 would not decode this member");
  }
  const Bytes keyed = from_hex(member.substr(5)).value();
  return masked_with(keyed.substr(1), keyed.at(0));
}

Bytes zip_of(const std::vector<std::pair<std::string, Bytes>>& members) {
  Bytes zip;
  ZipWriter writer(
      [&](std::uint64_t offset, ByteView bytes) { zip.replace(offset, bytes.size(), bytes); });
  for (const auto& member : members) {
    writer.add(member.first, [&](const ZipWriter::Sink& sink) { sink(member.second); });
  }
  writer.finish();
  return zip;
}

Bytes vassal_file(ByteView text, const Origin& origin, vassal::Wrapping wrapping) {
  const auto data = [&](const std::string& vassal, const std::string& more) {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<data version=\"1\">\r\n"
        "  <version>{}</version>\r\n  <VassalVersion>{}</VassalVersion>\r\n  {}\r\n</data>\r\n",
        origin.version, vassal, more);
  };
  std::vector<std::pair<std::string, Bytes>> members;
  members.emplace_back("savedGame", wrapped(text, wrapping));
  members.emplace_back("savedata", data(origin.vassal, "<description>For my eyes</description>"));
  members.emplace_back("moduledata", data("3.2.0", "<name>" + origin.module + "</name>"));
  return zip_of(members);
}

}  // namespace mwif::test
