#include "common/platform/line_pipe.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "common/base/limits.h"

namespace mwif {

LinePipe::LinePipe()
    : input_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)),
      output_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {
  ::dup2(Descriptor("/dev/null", O_RDONLY).get(), STDIN_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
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
    const ssize_t count = ::read(input_.get(), piece.data(), piece.size());
    unread_.assign(piece.data(), count > 0 ? static_cast<std::size_t>(count) : 0);
    if (count == 0 || (count < 0 && errno != EINTR)) {
      return line.empty() ? std::nullopt : std::optional(line);
    }
  }
}

bool LinePipe::write_line(std::string line) const {
  line += '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t count = ::write(output_.get(), rest.data(), rest.size());
    if (count < 0 && errno != EINTR) {
      return false;
    }
    rest.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
  }
  return true;
}

}  // namespace mwif
