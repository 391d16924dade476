#include "common/base/bytes.h"

#include <algorithm>
#include <bit>

#include "common/base/error.h"

namespace mwif {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char hex_digit(unsigned value) { return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10)); }

void append_hex(ByteView bytes, std::string& out) {
  out.resize(out.size() + (2 * bytes.size()));
  auto next = out.end() - (2 * std::ssize(bytes));
  for (const char byte : bytes) {
    *next++ = hex_digit(static_cast<unsigned char>(byte) >> 4U);
    *next++ = hex_digit(static_cast<unsigned char>(byte) & 0xFU);
  }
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
  std::array<std::uint8_t, 256> ranks{};  // One more than each digit's value.
  for (std::size_t value = 0; value < digits.size(); ++value) {
    ranks.at(static_cast<unsigned char>(digits[value])) = static_cast<std::uint8_t>(value + 1);
  }
  Bytes bytes(text.size() * width / 8, '\0');
  auto next = bytes.begin();
  unsigned buffer = 0;
  unsigned bits = 0;
  for (const char digit : text) {
    const unsigned rank = ranks.at(static_cast<unsigned char>(digit));
    if (rank == 0) {
      return std::nullopt;
    }
    buffer = (buffer << width) | (rank - 1);
    bits += width;
    if (bits >= 8) {
      bits -= 8;
      *next++ = static_cast<char>((buffer >> bits) & 0xFFU);
    }
  }
  if (bits >= width || (buffer & ((1U << bits) - 1)) != 0) {
    return std::nullopt;
  }
  return bytes;
}

std::string to_hex(ByteView bytes) {
  std::string text;
  append_hex(bytes, text);
  return text;
}

std::optional<Bytes> from_hex(std::string_view text) { return from_digits(text, hex_digits); }

std::string to_base64(ByteView bytes, Padding padding) {
  // Three bytes at a time, as far as they go.
  const std::size_t groups = bytes.size() / 3;
  std::string text;
  text.reserve(4 * (groups + 1));
  text.resize(4 * groups);
  const auto* from = bytes.begin();
  for (auto next = text.begin(); next != text.end();) {
    unsigned group = 0;
    for (int count = 0; count < 3; ++count) {
      group = (group << 8U) | static_cast<unsigned char>(*from++);
    }
    for (const unsigned shift : {18U, 12U, 6U, 0U}) {
      *next++ = base64_digits[(group >> shift) & 63U];
    }
  }
  text += to_digits(bytes.substr(3 * groups), base64_digits);
  while (padding == Padding::padded && text.size() % 4 != 0) {
    text += '=';
  }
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
  return from_digits(text, base64_digits);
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

void Digest::append_text(std::string& out) const { append_hex(bytes(), out); }

Digest Digest::parse(std::string_view hex) {
  const auto bytes = from_hex(hex);
  if (!bytes || bytes->size() != size) {
    refuse("malformed", "expected 64 lower-case hex digits");
  }
  return from_bytes(*bytes);
}

Blob Blob::parse(std::string_view base64) {
  auto bytes = from_base64(base64);
  if (!bytes) {
    refuse("malformed", "expected base64");
  }
  return {std::move(*bytes)};
}

}  // namespace mwif
