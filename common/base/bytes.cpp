#include "common/base/bytes.h"

#include <algorithm>
#include <bit>

#include "common/base/error.h"

namespace mwif {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Each character's value as a digit, or `no_digit`.
using Values = std::array<std::uint8_t, 256>;
constexpr std::uint8_t no_digit = 0xFF;

constexpr Values values_of(std::string_view digits) {
  Values values{};
  values.fill(no_digit);
  for (std::size_t value = 0; value < digits.size(); ++value) {
    values.at(static_cast<unsigned char>(digits[value])) = static_cast<std::uint8_t>(value);
  }
  return values;
}

constexpr Values base64_values = values_of(base64_digits);

unsigned value_of(char digit, const Values& values) {
  return values.at(static_cast<unsigned char>(digit));
}

char hex_digit(unsigned value) { return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10)); }

/// Appends what `text` spells in digits of `width` bits. Returns whether it spells anything.
bool append_spelt(std::string_view text, unsigned width, const Values& values, Bytes& bytes) {
  unsigned buffer = 0;
  unsigned bits = 0;
  for (const char digit : text) {
    const unsigned value = value_of(digit, values);
    if (value == no_digit) {
      return false;
    }
    buffer = (buffer << width) | value;
    bits += width;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>((buffer >> bits) & 0xFFU);
    }
  }
  return bits < width && (buffer & ((1U << bits) - 1)) == 0;
}

}  // namespace

std::string to_digits(ByteView bytes, std::string_view digits) {
  const auto width = static_cast<unsigned>(std::countr_zero(digits.size()));
  std::string text(((bytes.size() * 8) + width - 1) / width, '\0');
  auto next = text.begin();
  const unsigned mask = (1U << width) - 1;
  unsigned buffer = 0;
  unsigned bits = 0;
  for (const char byte : bytes) {
    buffer = (buffer << 8U) | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= width; bits -= width) {
      *next++ = digits[(buffer >> (bits - width)) & mask];
    }
  }
  if (bits > 0) {
    *next = digits[(buffer << (width - bits)) & mask];
  }
  return text;
}

std::optional<Bytes> from_digits(std::string_view text, std::string_view digits) {
  const auto width = static_cast<unsigned>(std::countr_zero(digits.size()));
  Bytes bytes;
  return append_spelt(text, width, values_of(digits), bytes) ? std::optional(std::move(bytes))
                                                             : std::nullopt;
}

std::string to_hex(ByteView bytes) { return to_digits(bytes, hex_digits); }

std::optional<Bytes> from_hex(std::string_view text) { return from_digits(text, hex_digits); }

void append_base64(ByteView bytes, std::string& out, Padding padding) {
  // Three bytes at a time, as far as they go.
  const std::size_t groups = bytes.size() / 3;
  const std::size_t start = out.size();
  out.reserve(start + (4 * (groups + 1)));
  out.resize(start + (4 * groups));
  const auto byte = [](char c) -> unsigned { return static_cast<unsigned char>(c); };
  const char* from = bytes.data();
  for (char *to = &out[start], *end = to + (4 * groups); to != end; from += 3, to += 4) {
    const unsigned group = (byte(from[0]) << 16U) | (byte(from[1]) << 8U) | byte(from[2]);
    to[0] = base64_digits[group >> 18U];
    to[1] = base64_digits[(group >> 12U) & 63U];
    to[2] = base64_digits[(group >> 6U) & 63U];
    to[3] = base64_digits[group & 63U];
  }
  out += to_digits(bytes.substr(3 * groups), base64_digits);
  while (padding == Padding::padded && (out.size() - start) % 4 != 0) {
    out += '=';
  }
}

std::string to_base64(ByteView bytes, Padding padding) {
  std::string text;
  append_base64(bytes, text, padding);
  return text;
}

std::optional<Bytes> from_base64(std::string_view text, Padding padding) {
  if (padding == Padding::padded) {
    if (text.size() % 4 != 0) {
      return std::nullopt;
    }
    for (int count = 0; count < 2 && text.ends_with('='); ++count) {
      text.remove_suffix(1);
    }
  }
  // Four digits at a time, as far as they go.
  const std::size_t groups = text.size() / 4;
  Bytes bytes;
  bytes.reserve(3 * (groups + 1));
  bytes.resize(3 * groups);
  unsigned seen = 0;
  const auto value = [&](char digit) {
    seen |= value_of(digit, base64_values);
    return value_of(digit, base64_values);
  };
  const char* from = text.data();
  for (char *to = bytes.data(), *end = to + bytes.size(); to != end; from += 4, to += 3) {
    const unsigned group =
        (value(from[0]) << 18U) | (value(from[1]) << 12U) | (value(from[2]) << 6U) | value(from[3]);
    to[0] = static_cast<char>(group >> 16U);
    to[1] = static_cast<char>(group >> 8U);
    to[2] = static_cast<char>(group);
  }
  return seen != no_digit && append_spelt(text.substr(4 * groups), 6, base64_values, bytes)
             ? std::optional(std::move(bytes))
             : std::nullopt;
}

Bytes big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

Digest Digest::from_bytes(ByteView bytes) {
  if (bytes.size() != size) {
    refuse("malformed", "expected 32 bytes");
  }
  Digest digest;
  std::ranges::copy(bytes, digest.bytes_.begin());
  return digest;
}

std::string Digest::text() const {
  std::string text;
  append_text(text);
  return text;
}

void Digest::append_text(std::string& out) const {
  // With a fixed length, the compiler writes many digits at once.
  std::array<char, 2 * size> hex{};
  for (std::size_t place = 0; place < size; ++place) {
    const auto byte = static_cast<unsigned char>(bytes_.at(place));
    hex.at(2 * place) = hex_digit(byte >> 4U);
    hex.at((2 * place) + 1) = hex_digit(byte & 0xFU);
  }
  out.append(hex.data(), hex.size());
}

Digest Digest::parse(std::string_view hex) {
  // With no table and no early exit, the compiler reads many digits at once.
  std::array<std::uint8_t, 2 * size> values{};
  std::uint8_t odd = 1;
  if (hex.size() == values.size()) {
    odd = 0;
    for (std::size_t place = 0; place < values.size(); ++place) {
      const auto number = static_cast<std::uint8_t>(hex[place] - '0');
      const auto letter = static_cast<std::uint8_t>(hex[place] - 'a');
      odd |= static_cast<std::uint8_t>(number > 9 && letter > 5);
      values.at(place) = number > 9 ? static_cast<std::uint8_t>(letter + 10) : number;
    }
  }
  if (odd != 0) {
    refuse("malformed", "expected 64 lower-case hex digits");
  }
  Digest digest;
  for (std::size_t place = 0; place < size; ++place) {
    digest.bytes_.at(place) =
        static_cast<char>((16 * values.at(2 * place)) + values.at((2 * place) + 1));
  }
  return digest;
}

Blob Blob::parse(std::string_view base64) {
  auto bytes = from_base64(base64);
  if (!bytes) {
    refuse("malformed", "expected base64");
  }
  return {std::move(*bytes)};
}

}  // namespace mwif
