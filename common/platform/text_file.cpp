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

constexpr const char* usual_guess = "Windows-1252";

Prose name_it() {
  return prose("Save it as UTF-8, or name its encoding, as in {}.",
               Action{Act::with_encoding, {"Windows-1251"}});
}

enum class Privacy : std::uint8_t { quotable, secret };

const TextReading*& present_reading() {
  thread_local const TextReading* reading = nullptr;
  return reading;
}

std::string named_encoding() {
  return present_reading() == nullptr ? "" : present_reading()->encoding();
}

void tell_reader(const Prose& notice) {
  if (present_reading() != nullptr) {
    present_reading()->tell(notice);
  }
}

std::unique_ptr<void, int (*)(iconv_t)> converter_from(const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    refuse("not-text", "this system knows no encoding " + in_quotes(encoding),
           "Usual ones are Windows-1250 to Windows-1258, KOI8-R, Shift_JIS and GBK.");
  }
  return {opened, iconv_close};
}

std::size_t line_at(ByteView bytes, std::size_t offset) {
  const ByteView before = bytes.substr(0, offset);
  return static_cast<std::size_t>(std::ranges::count(before, contains(bytes, '\n') ? '\n' : '\r')) +
         1;
}

/// The offset of the first byte that is not UTF-8.
std::size_t first_stray(ByteView bytes) {
  const std::string valid = valid_utf8(bytes);
  return static_cast<std::size_t>(std::ranges::mismatch(bytes, valid).in1 - bytes.begin());
}

std::string convert(ByteView bytes, const std::string& encoding) {
  const auto converter = converter_from(encoding);
  Bytes input(bytes);
  std::string output(3 * input.size(), '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  if (iconv(converter.get(), &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) {
    if (contains(bytes, '\0')) {
      not_text();
    }
    const std::size_t failed = bytes.size() - unread;
    refuse("not-text",
           fmt::format("this is not a plain text file in {}, as line {} shows",
                       encoding == usual_guess ? "UTF-8 or " + encoding : encoding,
                       line_at(bytes, encoding == usual_guess && !is_utf8(bytes)
                                          ? std::max(failed, first_stray(bytes))
                                          : failed)),
           name_it());
  }
  output.resize(output.size() - room);
  return output;
}

/// Nothing where it is not UTF-16.
std::optional<std::string> from_wide(ByteView bytes) {
  const bool wide = bytes.size() >= 2 && bytes.size() % 2 == 0;
  if (bytes.starts_with("\xFF\xFE") || (wide && bytes[0] != '\0' && bytes[1] == '\0')) {
    return convert(bytes, "UTF-16LE");
  }
  if (bytes.starts_with("\xFE\xFF") || (wide && bytes[0] == '\0' && bytes[1] != '\0')) {
    return convert(bytes, "UTF-16BE");
  }
  return std::nullopt;
}

std::string line_as_guessed(ByteView bytes, std::size_t offset) {
  constexpr std::size_t lead = 30;
  const std::size_t first =
      std::max(bytes.find_last_of("\r\n", offset) + 1, offset - std::min(offset, lead));
  return in_quotes(
      convert(bytes.substr(first, bytes.find_first_of("\r\n", offset) - first), usual_guess));
}

Prose guess_notice(ByteView bytes, const std::string& name, Privacy privacy) {
  const std::size_t stray = first_stray(bytes);
  std::string notice = fmt::format("Warning: {} is not UTF-8, so it is read as {}. Line {}", name,
                                   usual_guess, line_at(bytes, stray));
  if (privacy == Privacy::secret) {
    return notice + " is the first that could be misread. Save the file as UTF-8.";
  }
  notice += " then has " + line_as_guessed(bytes, stray);
  // One stray byte garbles the lines that were sound UTF-8.
  const char line_end = contains(bytes, '\n') ? '\n' : '\r';
  for (std::size_t start = 0; start < bytes.size();) {
    const ByteView line = bytes.substr(start, bytes.find(line_end, start) - start);
    const auto* wide = std::ranges::find_if(line, [](unsigned char byte) { return byte > 0x7F; });
    if (wide != line.end() && is_utf8(line)) {
      notice += fmt::format(", and line {} has {}", line_at(bytes, start),
                            line_as_guessed(bytes, static_cast<std::size_t>(wide - bytes.begin())));
      break;
    }
    start += line.size() + 1;
  }
  return notice + ". Is that wrong? Then take back what this has done. " + name_it();
}

std::string to_utf8(ByteView bytes, const std::string& name, Privacy privacy) {
  if (auto text = from_wide(bytes)) {
    return std::move(*text);
  }
  const std::string named = privacy == Privacy::secret ? "" : named_encoding();
  if (is_utf8(bytes) && (named.empty() || !contains(bytes, '\0'))) {
    return std::string(bytes);
  }
  std::string text = convert(bytes, named.empty() ? usual_guess : named);
  if (named.empty() && !contains(bytes, '\0')) {
    tell_reader(guess_notice(bytes, name, privacy));
  }
  return text;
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

std::string decoded(ByteView bytes, const std::string& name, Privacy privacy) {
  std::string text = to_utf8(bytes, name, privacy);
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

}  // namespace

std::string decode_text(ByteView bytes) { return decoded(bytes, "the text", Privacy::quotable); }

std::string decode_named_text(ByteView bytes, const std::string& name) {
  return within(name, [&] { return decoded(bytes, name, Privacy::quotable); });
}

std::string read_text_file(const Path& path) {
  return decode_named_text(read_file(path, limits::text_file_bytes), path.string());
}

std::string read_private_text_file(const Path& path) {
  const Bytes bytes = read_file(path, limits::text_file_bytes);
  return within(path.string(), [&] { return decoded(bytes, path.string(), Privacy::secret); });
}

std::string read_line_as_typed(const Path& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const Bytes bytes = read_file(path, limits::text_file_bytes);
  return within(path.string(), [&] {
    std::string line = from_wide(bytes).value_or(bytes);
    line.erase(std::min(line.find_first_of("\r\n"), line.size()));
    line.erase(0, line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (contains(line, '\0')) {
      not_text();
    }
    check_lines(line);
    if (is_utf8(line)) {
      return line;
    }
    if (!named_encoding().empty()) {
      return convert(line, named_encoding());
    }
    tell_reader(prose(
        "Warning: {} is not UTF-8, so its bytes are taken as they are, and typing the same words "
        "would give others. {}",
        path.string(), name_it()));
    return line;
  });
}

TextReading::TextReading(std::string encoding, Listener listener)
    : encoding_(std::move(encoding)), listener_(std::move(listener)), outer_(present_reading()) {
  if (!encoding_.empty()) {
    converter_from(encoding_);
  }
  present_reading() = this;
}

TextReading::~TextReading() { present_reading() = outer_; }

}  // namespace mwif
