#include "common/crypto/small_order.h"

#include <array>

#include "common/base/text.h"

namespace mwif {

bool has_small_order(const Digest& point, Curve curve) {
  // The coordinates 0, 1 and -1, and the non-canonical spellings of 0 and 1.
  constexpr std::array<std::string_view, 5> on_both = {
      "0000000000000000000000000000000000000000000000000000000000000000",
      "0100000000000000000000000000000000000000000000000000000000000000",
      "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
      "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
      "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"};
  // Those of order 8.
  constexpr std::array<std::string_view, 2> edwards = {
      "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
      "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"};
  constexpr std::array<std::string_view, 2> montgomery = {
      "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
      "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"};
  // The top bit is a sign, or is ignored.
  Bytes coordinate(point.bytes());
  coordinate.back() = static_cast<char>(static_cast<unsigned char>(coordinate.back()) & 0x7FU);
  const std::string hex = to_hex(coordinate);
  return contains(on_both, hex) || contains(curve == Curve::ed25519 ? edwards : montgomery, hex);
}

}  // namespace mwif
