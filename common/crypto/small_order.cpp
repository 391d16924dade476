#include "common/crypto/small_order.h"

#include <array>

#include "common/base/text.h"

namespace mwif {

bool has_small_order(const Digest& point, Curve curve) {
  // The coordinates 0, 1 and -1, and the non-canonical spellings of 0 and 1.
  static const std::array on_both = {
      Digest::parse("0000000000000000000000000000000000000000000000000000000000000000"),
      Digest::parse("0100000000000000000000000000000000000000000000000000000000000000"),
      Digest::parse("ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"),
      Digest::parse("edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"),
      Digest::parse("eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f")};
  // Those of order 8.
  static const std::array edwards = {
      Digest::parse("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"),
      Digest::parse("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")};
  static const std::array montgomery = {
      Digest::parse("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
      Digest::parse("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157")};
  // The top bit is a sign, or is ignored.
  Bytes bytes(point.bytes());
  bytes.back() = static_cast<char>(static_cast<unsigned char>(bytes.back()) & 0x7FU);
  const Digest coordinate = Digest::from_bytes(bytes);
  return contains(on_both, coordinate) ||
         contains(curve == Curve::ed25519 ? edwards : montgomery, coordinate);
}

}  // namespace mwif
