#include "mwif_pbem/vassal/chat.h"

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/unicode.h"
#include "common/mail/html_text.h"

namespace mwif::vassal {
namespace {

constexpr std::size_t longest_raw_line = 8 * limits::vassal_line_bytes;
constexpr std::size_t longest_tag_name = 12;
constexpr std::size_t first_lines_shown = 8;
constexpr std::size_t last_lines_shown = 16;
constexpr std::size_t most_picked_lines = 16;
/// Fewer take no more room than to say that they are folded.
constexpr std::size_t least_folded_lines = 3;

/// `text` is what follows a "<". Older files have "<Anna>" and "a < b" unescaped.
bool starts_tag(std::string_view text) {
  static const Strings tags = split(
      "a b big body br center code div em font h1 h2 h3 h4 h5 h6 head hr html i img li ol p pre s "
      "small span strike strong sub sup table tbody td th thead tr tt u ul",
      " ");
  const std::string_view name = text.substr(text.starts_with('/') ? 1 : 0, longest_tag_name);
  return text.starts_with("!--") ||
         contains(tags, lower(name.substr(0, name.find_first_of(" />"))));
}

std::string without_html(std::string_view raw) {
  if (raw.find_first_of("<&") == std::string_view::npos) {
    return std::string(raw);
  }
  std::string html;
  const std::size_t last_close = raw.rfind('>');
  for (std::size_t at = 0; at < raw.size(); ++at) {
    // At the start it can only be a name, also one such as "B".
    const bool tag = at > 0 && last_close != std::string_view::npos && at < last_close &&
                     raw[at] == '<' && starts_tag(raw.substr(at + 1));
    html += raw[at] == '<' && !tag ? "&lt;" : raw.substr(at, 1);
  }
  return mail::html_text(html);
}

/// A report starts with "*" and a system line with "-". A sign after that picks its colour.
std::string without_colour(std::string line) {
  const std::size_t sign = line.size() > 1 && line[1] == ' ' ? 2 : 1;
  if ((line.starts_with('*') || line.starts_with('-')) && sign < line.size() &&
      contains(std::string_view("|!?~`"), line[sign])) {
    line[sign] = ' ';
  }
  return line;
}

}  // namespace

std::string chat_text(std::string_view raw) {
  const std::string whole = without_colour(std::string(trim(raw.substr(0, longest_raw_line))));
  std::string text = printable(squeeze(valid_utf8(without_html(whole))));
  if (text.size() <= limits::vassal_line_bytes && raw.size() <= longest_raw_line) {
    return text;
  }
  text.resize(std::min(text.size(), limits::vassal_line_bytes));
  while (!is_utf8(text)) {
    text.pop_back();
  }
  return text + "…";
}

bool reports_dice(std::string_view line) {
  const std::size_t end = line.find("*** <");
  if (!line.starts_with("**") || end == std::string_view::npos) {
    return false;
  }
  const std::string_view report = trim(line.substr(0, end));
  const std::size_t label_end = report.find_last_of("=)");
  return label_end != std::string_view::npos && is_digits(fold(report.substr(label_end + 1)));
}

std::vector<ChatRun> fold_chat(const ChatSteps& steps) {
  std::vector<ChatLine> lines;
  for (const ChatStep& step : steps) {
    for (const std::string& text : step.lines) {
      lines.push_back({step.step, &text});
    }
  }
  std::vector<bool> shown(lines.size());
  std::size_t picked = 0;
  for (std::size_t at = lines.size(); at-- > 0;) {
    const std::string& text = *lines[at].text;
    shown[at] = at < first_lines_shown || at + last_lines_shown >= lines.size() ||
                ((text.starts_with('<') || reports_dice(text)) && picked++ < most_picked_lines);
  }
  std::vector<ChatRun> runs;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (runs.empty() || runs.back().folded == shown[at]) {
      runs.push_back({!shown[at], {}});
    }
    runs.back().lines.push_back(lines[at]);
  }
  for (ChatRun& run : runs) {
    run.folded = run.folded && run.lines.size() >= least_folded_lines;
  }
  return runs;
}

}  // namespace mwif::vassal
