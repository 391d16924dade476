#include "common/crypto/age_header.h"

#include "common/base/error.h"
#include "common/base/text.h"

namespace mwif::age {
namespace {

constexpr std::string_view version_line = "age-encryption.org/v1";
constexpr std::size_t columns = 64;
constexpr std::size_t max_line = 4096;
constexpr std::size_t max_stanzas = 256;
constexpr std::size_t max_stanza_bytes = 16384;

std::string_view next_line(ByteView& rest) {
  const std::size_t end = rest.substr(0, max_line).find('\n');
  if (end == ByteView::npos) {
    bad_header("it is cut short");
  }
  const std::string_view line = rest.substr(0, end);
  rest.remove_prefix(end + 1);
  return line;
}

Bytes decode_line(std::string_view line) {
  auto bytes = from_base64(line, Padding::unpadded);
  if (!bytes || line.size() > columns) {
    bad_header("a line is not canonical base64");
  }
  return std::move(*bytes);
}

Stanza read_stanza(std::string_view arguments, ByteView& rest) {
  Stanza stanza{split(arguments, " "), {}};
  for (const std::string& argument : stanza.arguments) {
    if (argument.empty() ||
        !std::ranges::all_of(argument, [](char c) { return c > ' ' && c <= '~'; })) {
      bad_header("a stanza has a malformed argument");
    }
  }
  while (true) {
    const std::string_view line = next_line(rest);
    stanza.body += decode_line(line);
    if (stanza.body.size() > max_stanza_bytes) {
      bad_header("a stanza is too long");
    }
    if (line.size() < columns) {
      return stanza;
    }
  }
}

}  // namespace

void bad_header(const std::string& cause) {
  reject("age-header", "the encryption header is damaged: " + cause);
}

Header parse_header(ByteView file) {
  Header header;
  header.rest = file;
  if (next_line(header.rest) != version_line) {
    bad_header("it is not age v1");
  }
  std::string_view line = next_line(header.rest);
  for (; line.starts_with("-> "); line = next_line(header.rest)) {
    if (header.stanzas.size() == max_stanzas) {
      bad_header("it has more than " + std::to_string(max_stanzas) + " stanzas");
    }
    header.stanzas.push_back(read_stanza(line.substr(3), header.rest));
  }
  if (!line.starts_with("--- ") || header.stanzas.empty()) {
    bad_header("a line is neither a stanza nor the closing MAC");
  }
  header.mac = decode_line(line.substr(4));
  if (header.mac.size() != Digest::size) {
    bad_header("the MAC has the wrong length");
  }
  header.authenticated = file.substr(0, file.size() - header.rest.size() - line.size() + 2);
  return header;
}

std::string write_stanzas(const std::vector<Stanza>& stanzas) {
  std::string text = std::string(version_line) + "\n";
  for (const Stanza& stanza : stanzas) {
    text += "-> " + join(stanza.arguments, " ") + "\n";
    const std::string body = to_base64(stanza.body, Padding::unpadded);
    for (std::size_t at = 0; at <= body.size(); at += columns) {
      text += body.substr(at, columns) + "\n";
    }
  }
  return text + "---";
}

}  // namespace mwif::age
