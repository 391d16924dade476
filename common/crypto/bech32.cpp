#include "common/crypto/bech32.h"

#include <array>

namespace mwif {
namespace {

constexpr std::string_view digits = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
constexpr unsigned checksum_digits = 6;

/// For each value of the five bits that leave the checksum, the generators that they pick.
constexpr std::array<unsigned, 32> feedback = [] {
  constexpr std::array<unsigned, 5> generator = {0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD,
                                                 0x2A1462B3};
  std::array<unsigned, 32> sums{};
  for (unsigned top = 0; top < sums.size(); ++top) {
    for (unsigned bit = 0; bit < generator.size(); ++bit) {
      sums.at(top) ^= ((top >> bit) & 1U) != 0 ? generator.at(bit) : 0;
    }
  }
  return sums;
}();

class Checksum {
 public:
  void add(unsigned value) {
    sum_ = ((sum_ & 0x1FFFFFFU) << 5U) ^ value ^ feedback.at(sum_ >> 25U);
  }

  [[nodiscard]] unsigned digit(unsigned place) const {
    return ((sum_ ^ 1U) >> (5 * (checksum_digits - 1 - place))) & 31U;
  }

 private:
  unsigned sum_ = 1;
};

std::string checksum_of(std::string_view prefix, std::string_view data) {
  Checksum sum;
  for (const char c : prefix) {
    sum.add(static_cast<unsigned>(c) >> 5U);
  }
  sum.add(0);
  for (const char c : prefix) {
    sum.add(static_cast<unsigned>(c) & 31U);
  }
  for (const char c : data) {
    sum.add(static_cast<unsigned>(digits.find(c)));
  }
  for (unsigned place = 0; place < checksum_digits; ++place) {
    sum.add(0);
  }
  std::string text;
  for (unsigned place = 0; place < checksum_digits; ++place) {
    text += digits[sum.digit(place)];
  }
  return text;
}

}  // namespace

std::string bytes_to_bech32(std::string_view prefix, ByteView bytes) {
  const std::string data = to_digits(bytes, digits);
  return std::string(prefix) + "1" + data + checksum_of(prefix, data);
}

std::optional<Bytes> bytes_from_bech32(std::string_view prefix, std::string_view text) {
  const std::size_t framing = prefix.size() + 1 + checksum_digits;
  if (text.size() < framing) {
    return std::nullopt;
  }
  auto bytes = from_digits(text.substr(prefix.size() + 1, text.size() - framing), digits);
  return bytes && bytes_to_bech32(prefix, *bytes) == text ? bytes : std::nullopt;
}

std::string to_bech32(std::string_view prefix, const Digest& key) {
  return bytes_to_bech32(prefix, key.bytes());
}

std::optional<Digest> from_bech32(std::string_view prefix, std::string_view text) {
  const auto bytes = bytes_from_bech32(prefix, text);
  return bytes && bytes->size() == Digest::size ? std::optional(Digest::from_bytes(*bytes))
                                                : std::nullopt;
}

}  // namespace mwif
