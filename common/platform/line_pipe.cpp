#include "common/platform/line_pipe.h"

#include <fcntl.h>

#include <array>

#include "common/base/limits.h"
#include "common/platform/native.h"

namespace mwif {

LinePipe::LinePipe() : input_(native::duplicate(0)), output_(native::duplicate(1)) {
  native::redirect(0, Descriptor(native::nowhere(), O_RDONLY).get());
  native::redirect(1, 2);
}

std::optional<std::string> LinePipe::read_line(std::size_t most) {
  std::string line;
  std::array<char, 16 * limits::kib> piece{};
  while (true) {
    const std::size_t end = unread_.find('\n');
    line.append(unread_, 0, std::min(end, most - line.size()));
    if (end != std::string::npos) {
      unread_.erase(0, end + 1);
      return line;
    }
    std::size_t count = 0;
    const std::error_code failure = native::read(input_.get(), piece, count);
    unread_.assign(piece.data(), count);
    if (failure || count == 0) {
      return line.empty() ? std::nullopt : std::optional(line);
    }
  }
}

bool LinePipe::write_line(std::string line) const {
  return !native::write(output_.get(), line += '\n');
}

}  // namespace mwif
