#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mwif {

/// Binary data. It shares std::string's type so that it passes to and from text without a copy.
using Bytes = std::string;
using ByteView = std::string_view;

enum class Padding : std::uint8_t { padded, unpadded };

/// `bytes` in an alphabet of 16, 32 or 64 `digits`, the last digit filled up with zero bits.
[[nodiscard]] std::string to_digits(ByteView bytes, std::string_view digits);
[[nodiscard]] std::string to_hex(ByteView bytes);
[[nodiscard]] std::string to_base64(ByteView bytes, Padding padding = Padding::padded);
void append_base64(ByteView bytes, std::string& out, Padding padding = Padding::padded);

/// The decoders accept only what the encoders write, so a value has one spelling.
[[nodiscard]] std::optional<Bytes> from_digits(std::string_view text, std::string_view digits);
[[nodiscard]] std::optional<Bytes> from_hex(std::string_view text);
[[nodiscard]] std::optional<Bytes> from_base64(std::string_view text,
                                               Padding padding = Padding::padded);

/// Four bytes, most significant first.
[[nodiscard]] Bytes big_endian(std::uint32_t value);

/// 32 bytes: a SHA-256 hash, or a secret value of that size. Written as lower-case hex.
class Digest {
 public:
  static constexpr std::size_t size = 32;

  [[nodiscard]] static Digest from_bytes(ByteView bytes);
  [[nodiscard]] static Digest parse(std::string_view hex);

  [[nodiscard]] ByteView bytes() const { return {bytes_.data(), bytes_.size()}; }
  [[nodiscard]] std::string text() const;
  /// For the codec, which writes many. The text needs no escapes.
  void append_text(std::string& out) const;
  /// The first 12 hex digits, for people and file names.
  [[nodiscard]] std::string brief() const { return text().substr(0, 12); }

  auto operator<=>(const Digest&) const = default;

 private:
  std::array<char, size> bytes_{};
};

/// Binary data inside a JSON document, written as base64.
struct Blob {
  Bytes bytes;

  [[nodiscard]] static Blob parse(std::string_view base64);
  [[nodiscard]] std::string text() const { return to_base64(bytes); }
  void append_text(std::string& out) const { append_base64(bytes, out); }

  bool operator==(const Blob&) const = default;
};

}  // namespace mwif
