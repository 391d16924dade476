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

void show_news(const api::Report& news, Output& out) {
  for (const Prose& change : news.changes) {
    out.line(change.text());
  }
  show_chapters(news.chapters, out);
  for (const WrittenEmail& email : news.sent) {
    out.line(fmt::format("Sent to {}: {}", in_words(email.to), email.subject));
  }
  show_unsent(news.emails, out);
}

void show_unsent(const std::vector<WrittenEmail>& emails, Output& out) {
  for (const WrittenEmail& email : emails) {
    if (email.sent) {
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
