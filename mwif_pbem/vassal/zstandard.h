#pragma once

// The long-range compressor for a save's text. ZIP looks 32 KB back, and one piece can be longer.

#include <memory>

#include "mwif_pbem/vassal/stream.h"

struct ZSTD_CCtx_s;

namespace mwif::vassal {

class Compressor {
 public:
  Compressor();

  void add(ByteView piece) { compress(piece, false); }
  /// How many bytes it has made so far.
  [[nodiscard]] std::size_t size() const { return out_.size(); }
  [[nodiscard]] Bytes finish() &&;

 private:
  void compress(ByteView piece, bool last);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  Bytes out_;
};

/// It takes what it has read off the front of `rest`, which must outlive it.
[[nodiscard]] Source decompressed(ByteView& rest);

}  // namespace mwif::vassal
