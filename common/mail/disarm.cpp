// The lines are judged wherever they stand, since messages nest.

#include "common/mail/disarm.h"

#include "common/base/limits.h"
#include "common/base/text.h"

namespace mwif::mail {
namespace {

constexpr int most_boundaries = 500;
constexpr int most_headers = 20'000;
/// The largest email has under two million.
constexpr std::size_t most_message_lines = 3'000'000;
constexpr std::size_t most_header_bytes = 4 * limits::mib;

struct Allowance {
  std::size_t bytes = 0;
  int headers = 0;

  bool spend(std::size_t size) {
    if (size > bytes || headers == 0) {
      return false;
    }
    bytes -= size;
    --headers;
    return true;
  }
};

/// "" where the line is no header.
std::string header_name(ByteView line) {
  const std::size_t colon = line.find(':');
  const ByteView name = trim(line.substr(0, colon == ByteView::npos ? 0 : colon));
  return std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; }) ? lower(name) : "";
}

std::size_t line_end(const Bytes& message, std::size_t start) {
  return std::min(message.find('\n', start), message.size());
}

/// With the lines that continue it, until it is too long anyway.
std::size_t header_end(const Bytes& message, std::size_t start) {
  std::size_t end = line_end(message, start);
  while (end + 1 < message.size() && end - start <= most_header_bytes &&
         (message[end + 1] == ' ' || message[end + 1] == '\t')) {
    end = line_end(message, end + 1);
  }
  return end;
}

}  // namespace

std::size_t disarm(Bytes& message) {
  // GMime reads nested address groups by recursion, and all address headers again for each further
  // one.
  Allowance addresses{16 * limits::kib, 200};
  Allowance contents{256 * limits::kib, most_headers};
  int boundaries = 0;
  int headers = 0;
  std::size_t lines = 0;
  std::size_t header_bytes = 0;
  std::size_t counted_to = 0;
  for (std::size_t start = 0, end = 0; start < message.size(); start = end + 1) {
    end = line_end(message, start);
    const ByteView line = ByteView(message).substr(start, end - start);
    const std::string name = header_name(line);
    boundaries += line.starts_with("--") ? 1 : 0;
    headers += name.empty() ? 0 : 1;
    if (!name.empty() && start >= counted_to) {
      counted_to = header_end(message, start);
      header_bytes += counted_to - start;
    }
    if (boundaries > most_boundaries || headers > most_headers ||
        header_bytes > most_header_bytes || ++lines > most_message_lines) {
      message.resize(start);
      break;
    }
    const bool addressed =
        contains(std::array{"from", "sender", "reply-to", "to", "cc", "bcc"}, name);
    if (addressed || name.starts_with("content-")) {
      end = header_end(message, start);
      if (!(addressed ? addresses : contents).spend(end - start)) {
        message[start + line.find_first_not_of(" \t")] = 'X';
      }
    }
  }
  return header_bytes;
}

}  // namespace mwif::mail
