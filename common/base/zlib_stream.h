#pragma once

// What the users of zlib share. Only source files include this.

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "common/base/bytes.h"

namespace mwif::zlib {

using Closer = std::unique_ptr<z_stream, int (*)(z_stream*)>;

inline z_stream reading(ByteView data) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(data.data());
  stream.avail_in = static_cast<uInt>(data.size());
  return stream;
}

/// Lets `step` write up to `room` more bytes to the end of `out`, and returns its status.
inline int pump(z_stream& stream, int (*step)(z_stream*, int), int flush, Bytes& out,
                std::size_t room) {
  const std::size_t used = out.size();
  out.resize(used + room);
  stream.next_out = reinterpret_cast<Bytef*>(&out[used]);
  stream.avail_out = static_cast<uInt>(room);
  const int status = step(&stream, flush);
  out.resize(out.size() - stream.avail_out);
  return status;
}

}  // namespace mwif::zlib
