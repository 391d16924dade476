#include "mwif_pbem/vassal/zstandard.h"

#include <zstd.h>
#include <zstd_errors.h>

namespace mwif::vassal {
namespace {

constexpr int zstd_level = 9;
/// It looks 64 MiB back. That is part of the packed format, since a reader allows no more.
constexpr int window_bits = 26;

std::size_t unless_out_of_memory(std::size_t result) {
  if (ZSTD_isError(result) != 0) {
    throw std::bad_alloc();
  }
  return result;
}

}  // namespace

Compressor::Compressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) {
    throw std::bad_alloc();
  }
  for (const auto& [parameter, value] :
       {std::pair(ZSTD_c_compressionLevel, zstd_level), std::pair(ZSTD_c_windowLog, window_bits),
        std::pair(ZSTD_c_enableLongDistanceMatching, 1)}) {
    unless_out_of_memory(ZSTD_CCtx_setParameter(context_.get(), parameter, value));
  }
}

void Compressor::compress(ByteView piece, bool last) {
  ZSTD_inBuffer in{piece.data(), piece.size(), 0};
  for (bool more = true; more;) {
    const std::size_t used = out_.size();
    out_.resize(used + piece_bytes);
    ZSTD_outBuffer out{out_.data(), out_.size(), used};
    const std::size_t held = unless_out_of_memory(
        ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue));
    out_.resize(out.pos);
    more = last ? held > 0 : in.pos < in.size;
  }
}

Bytes Compressor::finish() && {
  compress({}, true);
  context_.reset();
  return std::move(out_);
}

Source decompressed(ByteView& rest) {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) {
    throw std::bad_alloc();
  }
  unless_out_of_memory(ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, window_bits));
  return [&rest, context, ended = false](std::span<char> room) mutable {
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    while (!ended && out.pos < out.size) {
      ZSTD_inBuffer in{rest.data(), rest.size(), 0};
      const std::size_t wanted = ZSTD_decompressStream(context.get(), &out, &in);
      if (ZSTD_getErrorCode(wanted) == ZSTD_error_memory_allocation) {
        throw std::bad_alloc();
      }
      rest.remove_prefix(in.pos);
      ended = wanted == 0;
      if (ZSTD_isError(wanted) != 0 ||
          (ended ? !rest.empty() : rest.empty() && out.pos < out.size)) {
        refuse_file("its packed text is damaged or cut short");
      }
    }
    return out.pos;
  };
}

}  // namespace mwif::vassal
