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

zlib::Closer start_deflating(z_stream& stream) {
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, 8,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  return {&stream, deflateEnd};
}

void check_inflated(int status, std::size_t unread) {
  if (status != Z_STREAM_END || unread != 0) {
    refuse("malformed", status == Z_BUF_ERROR ? "the compressed data is cut short"
                                              : "the compressed data fails its checksum");
  }
}

/// Runs `step` on `piece` until it needs more or ends, and returns its status.
int drain(z_stream& stream, int (*step)(z_stream*, int), int flush, ByteView piece,
          const ByteSink& sink) {
  stream.next_in = zlib::reading(piece).next_in;
  stream.avail_in = static_cast<uInt>(piece.size());
  const std::size_t room = std::min(chunk_bytes, (4 * piece.size()) + limits::kib);
  int status = Z_OK;
  for (bool full = true; status == Z_OK && (full || stream.avail_in != 0);) {
    Bytes out;
    status = zlib::pump(stream, step, flush, out, room);
    full = out.size() == room;
    if (!out.empty()) {
      sink(out);
    }
  }
  return status;
}

}  // namespace

Bytes gzip(ByteView data) {
  z_stream stream = zlib::reading(data);
  const zlib::Closer closer = start_deflating(stream);
  Bytes out;
  if (zlib::pump(stream, deflate, Z_FINISH, out,
                 deflateBound(&stream, static_cast<uLong>(data.size()))) != Z_STREAM_END) {
    throw std::logic_error("zlib wrote more than its own bound");
  }
  return out;
}

Bytes gunzip(ByteView data, std::size_t max_bytes) {
  Bytes out;
  gunzip_stream([&](const ByteSink& sink) { sink(data); },
                [&](ByteView piece) {
                  if (out.size() + piece.size() > max_bytes) {
                    refuse("too-large", "it unpacks to more than " +
                                            std::to_string(max_bytes / limits::mib) + " MiB");
                  }
                  if (out.size() > 4 * limits::mib) {
                    out.reserve(max_bytes);  // Growing by doubling would take twice the memory.
                  }
                  out += piece;
                });
  return out;
}

void gzip_stream(const ByteSource& data, const ByteSink& sink) {
  z_stream stream{};
  const zlib::Closer closer = start_deflating(stream);
  data([&](ByteView piece) { drain(stream, deflate, Z_NO_FLUSH, piece, sink); });
  if (drain(stream, deflate, Z_FINISH, {}, sink) != Z_STREAM_END) {
    throw std::logic_error("zlib did not finish");
  }
}

void gunzip_stream(const ByteSource& data, const ByteSink& sink) {
  z_stream stream{};
  const zlib::Closer closer = start_inflating(stream);
  int status = Z_OK;
  data([&](ByteView piece) {
    status = drain(stream, inflate, Z_NO_FLUSH, piece, sink);
    if (status != Z_OK && status != Z_BUF_ERROR) {
      check_inflated(status, stream.avail_in);
    }
  });
  check_inflated(status == Z_OK ? Z_BUF_ERROR : status, 0);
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
