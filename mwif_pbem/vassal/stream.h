#pragma once

// The text of a World in Flames save is hundreds of megabytes long, so nothing here holds it whole.

#include <functional>
#include <span>

#include "common/base/bytes.h"
#include "common/base/error.h"

namespace mwif::vassal {

/// Fills `room` and returns its size, or less at the end of the stream.
using Source = std::function<std::size_t(std::span<char> room)>;

/// Is handed a stream, a piece at a time.
using Sink = std::function<void(ByteView)>;

/// Is told how much of a file has been read.
using Meter = std::function<void(std::size_t done, std::size_t all)>;

inline constexpr std::size_t piece_bytes = std::size_t{128} * 1024;

inline void pour(const Source& source, const Sink& sink) {
  Bytes piece(piece_bytes, '\0');
  while (const std::size_t count = source(piece)) {
    sink(ByteView(piece).substr(0, count));
  }
}

/// The code of an error for which the file is to blame, and not this machine.
inline constexpr const char* unreadable = "bad-vassal-file";

[[noreturn]] inline void refuse_file(const std::string& cause) { refuse(unreadable, cause); }

/// Refuses a file that has `count` of `what`, if that is over `most`.
inline void check_count(std::size_t count, std::size_t most, std::string_view what) {
  if (count > most) {
    refuse_file("it has more than " + std::to_string(most) + " " + std::string(what));
  }
}

}  // namespace mwif::vassal
