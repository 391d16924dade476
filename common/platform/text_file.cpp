#include "common/platform/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <memory>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

/// As UTF-16 it is twice as large.
constexpr std::size_t longest_text = limits::text_file_bytes / 2;
constexpr std::size_t most_lines = 250'000;
constexpr std::size_t longest_line = 64 * limits::kib;

[[noreturn]] void not_text() {
  refuse("not-text", "this is not a plain text file", "Save it as plain text, best as UTF-8.");
}

std::string convert(ByteView bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    refuse("not-text", std::string("this system cannot read ") + encoding, "Save it as UTF-8.");
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  Bytes input(bytes);
  std::string output(3 * input.size(), '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  if (iconv(converter.get(), &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) {
    not_text();
  }
  output.resize(output.size() - room);
  return output;
}

std::string to_utf8(ByteView bytes) {
  const bool wide = bytes.size() >= 2 && bytes.size() % 2 == 0;
  if (bytes.starts_with("\xFF\xFE") || (wide && bytes[0] != '\0' && bytes[1] == '\0')) {
    return convert(bytes, "UTF-16LE");
  }
  if (bytes.starts_with("\xFE\xFF") || (wide && bytes[0] == '\0' && bytes[1] != '\0')) {
    return convert(bytes, "UTF-16BE");
  }
  return is_utf8(bytes) ? std::string(bytes) : convert(bytes, "WINDOWS-1252");
}

/// Every reader splits its text into lines, and those into cells or words, at a cost for each.
void check_lines(std::string_view text) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (number > most_lines) {
      refuse("too-large", fmt::format("it has more than {} lines", most_lines));
    }
    if (length > longest_line) {
      refuse("too-large",
             fmt::format("line {} is longer than {} KiB", number, longest_line / limits::kib));
    }
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

}  // namespace

std::string decode_text(ByteView bytes) {
  std::string text = to_utf8(bytes);
  if (text.ends_with('\x1A')) {  // The end-of-file mark of DOS programs.
    text.pop_back();
  }
  if (contains(text, '\0')) {
    not_text();
  }
  if (text.size() > longest_text) {
    refuse("too-large",
           fmt::format("as UTF-8 it is larger than {} MiB", longest_text / limits::mib));
  }
  text = replace_all(replace_all(text, "\xEF\xBB\xBF", ""), "\xC2\xA0", " ");
  text = replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  check_lines(text);
  return text;
}

std::string read_text_file(const Path& path) {
  const Bytes bytes = read_file(path, limits::text_file_bytes);
  return within(path.string(), [&] { return decode_text(bytes); });
}

}  // namespace mwif
