#include "common/base/gzip.h"

#include <algorithm>
#include <new>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/zlib_stream.h"

namespace mwif {
namespace {

constexpr int gzip_window = 15 + 16;
constexpr int either_window = 15 + 32;
constexpr std::size_t chunk_bytes = 64 * limits::kib;

zlib::Closer start_inflating(z_stream& stream) {
  if (inflateInit2(&stream, either_window) != Z_OK) {
    throw std::bad_alloc();
  }
  return {&stream, inflateEnd};
}

}  // namespace

Bytes gzip(ByteView data) {
  z_stream stream = zlib::reading(data);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const zlib::Closer closer(&stream, deflateEnd);
  Bytes out;
  if (zlib::pump(stream, deflate, Z_FINISH, out,
                 deflateBound(&stream, static_cast<uLong>(data.size()))) != Z_STREAM_END) {
    throw std::logic_error("zlib wrote more than its own bound");
  }
  return out;
}

Bytes gunzip(ByteView data, std::size_t max_bytes) {
  z_stream stream = zlib::reading(data);
  const zlib::Closer closer = start_inflating(stream);
  Bytes out;
  int status = Z_OK;
  while (status == Z_OK) {
    if (out.size() > 4 * limits::mib) {
      out.reserve(max_bytes + chunk_bytes);  // Growing by doubling would take twice the memory.
    }
    status = zlib::pump(stream, inflate, Z_NO_FLUSH, out,
                        std::min(chunk_bytes, out.size() + (4 * data.size()) + limits::kib));
    if (out.size() > max_bytes) {
      refuse("too-large",
             "it unpacks to more than " + std::to_string(max_bytes / limits::mib) + " MiB");
    }
  }
  if (status != Z_STREAM_END || stream.avail_in != 0) {
    refuse("malformed", status == Z_BUF_ERROR ? "the compressed data is cut short"
                                              : "the compressed data fails its checksum");
  }
  return out;
}

Bytes gunzip_start(ByteView data, std::size_t count) {
  if (!data.starts_with("\x1f\x8b")) {
    return {};
  }
  z_stream stream = zlib::reading(data);
  const zlib::Closer closer = start_inflating(stream);
  Bytes out;
  zlib::pump(stream, inflate, Z_NO_FLUSH, out, count);
  return out;
}

bool gzip_starts_with(ByteView data, ByteView prefix) {
  return data.starts_with("\x1f\x8b") && gunzip_start(data, prefix.size()) == prefix;
}

}  // namespace mwif
