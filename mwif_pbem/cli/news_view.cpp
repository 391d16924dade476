#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

void show_chapters(const std::vector<api::Chapter>& chapters, Output& out) {
  std::string title;
  for (const api::Chapter& chapter : chapters) {
    if ((!chapter.own || !chapter.lines.empty()) &&
        chapter.title != std::exchange(title, chapter.title)) {
      out.line(title + (chapter.lines.empty() ? ": no entries" : ":"));
    }
    for (const auto& [text, line] : chapter.lines) {
      if (!text.empty()) {
        out.line("  " + text.text());
      }
      if (line) {
        show_remarks(*line, "  ", out);
      }
    }
    for (const std::string& announcement : chapter.announcements) {
      out.line(announcement);
    }
  }
}

}  // namespace

void show_message(const ShownMessage& message, Output& out) {
  const std::string time = replace_all(
      message.time.text().substr(0, std::string_view("1939-09-01T04:45").size()), "T", " ");
  out.line(fmt::format("{} to {}, {} UTC{}:", message.from,
                       message.to == "side" ? "the side" : message.to, time,
                       message.phase.empty() ? "" : ", with " + message.phase));
  // The bar keeps another player's text from passing for a line of this program's.
  for (const std::string& line : message.text.empty() ? Strings() : split(message.text, "\n")) {
    out.line("  | " + line);
  }
  for (const Path& file : message.files) {
    out.line("  Attachment: " + file.string());
  }
}

void show_news(const api::Report& news, Output& out) {
  for (const Prose& change : news.changes) {
    out.line(change.text());
  }
  show_chapters(news.chapters, out);
  for (const ShownMessage& message : news.messages) {
    // A note is in its chapter.
    if (message.phase.empty()) {
      show_message(message, out);
    }
  }
  for (const WrittenEmail& email : news.sent) {
    out.line(fmt::format("{} {}: {}", email.by_server ? "Handed to the dice server for" : "Sent to",
                         in_words(email.to), email.subject));
  }
  show_unsent(news.emails, out);
}

void show_unsent(const std::vector<WrittenEmail>& emails, Output& out) {
  for (const WrittenEmail& email : emails) {
    if (email.sent) {
      continue;
    }
    if (email.spare && email.problem.empty()) {
      out.line(fmt::format("In place of the code, you can send {} this email: {}",
                           in_words(email.to), email.message.string()));
      continue;
    }
    out.line((email.problem.empty() ? "Send this email: " : "NOT SENT, and kept: ") +
             email.message.string());
    out.line("  To:      " + join(email.to));
    out.line("  Subject: " + email.subject);
    out.line("  In webmail, attach " + email.attachment.string());
    if (!email.problem.empty()) {
      out.line(
          "  `mwif-pbem send` tries again. If you send it by hand, run `mwif-pbem send --mark`.");
    }
  }
}

void show_passed_over(std::size_t count, Output& out) {
  if (count > 0) {
    out.line(fmt::format("Passed over {}.", counted(count, "other message")));
  }
}

}  // namespace mwif::cli
