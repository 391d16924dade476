#pragma once

#include "common/base/streams.h"

namespace mwif {

[[nodiscard]] Bytes gzip(ByteView data);

/// Inflates gzip or zlib data. Refuses damage, trailing bytes, and output past `max_bytes`.
[[nodiscard]] Bytes gunzip(ByteView data, std::size_t max_bytes);

/// The same two, a piece at a time. The sink must refuse what is too much.
void gzip_stream(const ByteSource& data, const ByteSink& sink);
void gunzip_stream(const ByteSource& data, const ByteSink& sink);

/// Up to `count` bytes from the start of the content, or "" if `data` is no gzip.
[[nodiscard]] Bytes gunzip_start(ByteView data, std::size_t count);

/// Whether `data` is gzip whose content starts with `prefix`. Reads no further than that.
[[nodiscard]] bool gzip_starts_with(ByteView data, ByteView prefix);

}  // namespace mwif
