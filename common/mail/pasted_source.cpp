// What is undone here, and where it comes from:
//
// - A summary above the headers: Gmail's "Show original" page, copied whole.
// - No-break spaces, spaces at the ends of lines, and folded headers that have lost their indent:
//   a source that is shown as a web page, as by Outlook.com's "View message source".
// - A blank line after each line, or CR CR LF: a CRLF that is taken for two line ends.
// - A margin of spaces or ">": a forum's code block, or a quotation.
// - UTF-16: Notepad's "Unicode", and ">" in Windows PowerShell.

#include "common/mail/pasted_source.h"

#include <utility>

#include "common/base/spaces.h"
#include "common/platform/text_file.h"

namespace mwif::mail {
namespace {

constexpr ByteView utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view margin_signs = " \t>";
constexpr std::string_view type_header = "content-type:";

bool is_utf16(ByteView bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// With line feeds and plain spaces.
std::string plain_lines(ByteView text) {
  text.remove_prefix(text.starts_with(utf8_mark) ? utf8_mark.size() : 0);
  std::string plain = replace_all(plain_spaces(text), "\u200B", "");
  plain = replace_all(replace_all(plain, "\r\r\n", "\n"), "\r\n", "\n");
  std::ranges::replace(plain, '\r', '\n');
  return plain;
}

/// Takes the first line off `text`.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

bool is_header(std::string_view line) {
  const std::size_t end =
      line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
  return end > 0 && end != std::string_view::npos && line[end] == ':' && line.front() != '-';
}

bool is_indented(std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); }

/// The line with the type of a whole email that can have an attachment.
struct TypeLine {
  std::size_t start = 0;
  std::string margin;
};

std::optional<TypeLine> find_type_line(std::string_view text) {
  const std::string head = lower(text.substr(0, source_head_bytes));
  for (std::string_view rest = head; !rest.empty();) {
    const std::size_t start = head.size() - rest.size();
    const std::string_view line = take_line(rest);
    const std::size_t indent = std::min(line.find_first_not_of(margin_signs), line.size());
    if (contains(line, '\0')) {
      break;
    }
    if (line.substr(indent).starts_with(type_header)) {
      const std::string_view type =
          trim(std::string_view(head).substr(start + indent + type_header.size(), 100));
      if (type.starts_with("multipart/") || type.starts_with("application/")) {
        return TypeLine{start, std::string(line.substr(0, indent))};
      }
    }
  }
  return std::nullopt;
}

/// What the lines before the first empty one are.
struct FirstLines {
  int count = 0;
  bool sound = true;       ///< All are headers, as a mail program writes them.
  bool typed = false;      ///< One is a Content-Type, so a mail program shows parts and no source.
  bool delivered = false;  ///< No summary has such a header.
};

FirstLines first_lines_of(ByteView bytes) {
  const std::string head = replace_all(lower(bytes.substr(0, source_head_bytes)), "\r\n", "\n");
  std::string_view rest = head;
  rest.remove_prefix(rest.starts_with(utf8_mark) ? utf8_mark.size() : 0);
  rest.remove_prefix(std::min(rest.find_first_not_of('\n'), rest.size()));
  // An mbox has a line before each message, and so has Apple Mail's .emlx.
  if (rest.starts_with("from ") || is_digits(trim(rest.substr(0, rest.find('\n'))))) {
    take_line(rest);
  }
  FirstLines first;
  for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
    const bool continues =
        first.count++ > 0 && is_indented(line) && !trim(line).empty() && !find_type_line(line);
    first.sound = first.sound && (is_header(line) || continues) && !contains(line, '\r') &&
                  plain_spaces(line) == line;
    first.typed = first.typed || line.starts_with(type_header);
    first.delivered = first.delivered || line.starts_with("received:") ||
                      line.starts_with("return-path:") ||
                      (line.starts_with("from:") && has_text(line, "mailer-daemon"));
  }
  return first;
}

/// Without as much of `margin` as it has, and without spaces at its end.
std::string_view bare(std::string_view line, std::string_view margin) {
  line = {std::ranges::mismatch(line, margin).in1, line.end()};
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

/// A true source has two lines in a row within the next few.
bool is_double_spaced(std::string_view text, std::string_view margin) {
  constexpr int lines_seen = 12;
  bool after_text = false;
  for (int line = 0; line < lines_seen; ++line) {
    const bool is_text = !bare(take_line(text), margin).empty();
    if (std::exchange(after_text, is_text) && is_text) {
      return false;
    }
  }
  return true;
}

std::string without_layout(std::string_view text, std::string_view margin, bool double_spaced) {
  std::string lines;
  for (std::size_t blanks = 0; !text.empty();) {
    const std::string_view line = bare(take_line(text), margin);
    blanks = line.empty() ? blanks + 1 : 0;
    if (!double_spaced || blanks == 0 || blanks == 2) {
      lines.append(line) += '\n';
    }
  }
  return lines;
}

/// The first header among the lines that stand together with the one at `type_line`.
std::size_t start_of_headers(std::string_view text, std::size_t type_line) {
  const std::size_t gap = text.substr(0, type_line).rfind("\n\n");
  std::string_view rest = text.substr(gap == std::string_view::npos ? 0 : gap + 2);
  for (std::string_view next = rest; !next.empty() && !is_header(trim(take_line(next)));) {
    rest = next;
  }
  return text.size() - rest.size();
}

/// Indents each line among headers that is none.
Bytes refolded(std::string_view text) {
  Bytes source;
  bool after_boundary = true;
  for (bool in_headers = false; !text.empty();) {
    const std::string_view line = take_line(text);
    in_headers = !line.empty() && (in_headers || (after_boundary && is_header(line)));
    source += in_headers && !is_header(line) && !is_indented(line) ? " " : "";
    source.append(line) += '\n';
    after_boundary = line.starts_with("--");
  }
  return source;
}

std::string plain_head(ByteView bytes) {
  Bytes head(bytes.substr(0, source_head_bytes));
  if (is_utf16(head)) {
    std::erase(head.erase(0, 2), '\0');
  }
  return plain_lines(head);
}

/// Each line takes time, and most of a true source is long lines of base64.
bool is_worth_mending(ByteView bytes) {
  constexpr std::size_t free_line_ends = 10'000;
  constexpr std::size_t bytes_a_line_end = 8;
  return bytes.size() <= limits::text_file_bytes && holds_source(bytes) &&
         std::cmp_less(std::ranges::count(bytes, '\n') + std::ranges::count(bytes, '\r'),
                       free_line_ends + (bytes.size() / bytes_a_line_end));
}

}  // namespace

bool holds_source(ByteView bytes) {
  const std::string head = plain_head(bytes);
  return find_type_line(head) && has_text(lower(head), "from:");
}

std::optional<PastedSource> mend_source(ByteView bytes) {
  const FirstLines first = first_lines_of(bytes);
  const bool needs_none = first.sound && (first.typed || (first.delivered && first.count > 1));
  if (needs_none || !is_worth_mending(bytes)) {
    return std::nullopt;
  }
  std::string text = plain_lines(is_utf16(bytes) ? decode_text(bytes) : Bytes(bytes));
  const std::optional<TypeLine> found = find_type_line(text);
  if (!found) {
    return std::nullopt;
  }
  // What a mail program shows as a part's text must not become a header here.
  const bool double_spaced =
      !first.typed && is_double_spaced(std::string_view(text).substr(found->start), found->margin);
  text = without_layout(text, found->margin, double_spaced);
  const std::size_t start = start_of_headers(text, find_type_line(text).value_or(TypeLine()).start);
  return PastedSource{std::string(trim(std::string_view(text).substr(0, start))),
                      refolded(trim(std::string_view(text).substr(start)))};
}

}  // namespace mwif::mail
