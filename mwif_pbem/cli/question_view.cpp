#include <fmt/format.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

void show_question(const api::LiveQuestion& question, Output& out) {
  out.line(fmt::format("  Ask #{}, from {} to {}: {}", question.number, question.from,
                       in_words(question.to, "or"), question.label));
  if (!question.for_me) {
    return;
  }
  if (!question.label.ends_with(question.asks)) {
    out.line("    " + question.asks);
  }
  if (!question.stated.empty()) {
    out.line("    Stated: " + stated_text(question.stated));
  }
  for (const std::string& option : takes_options(question.kind) ? question.options : Strings()) {
    out.line("      " + option);
  }
  out.line(fmt::format("    Answer with {}: mwif-pbem answer --ask {} ANSWER", question.takes,
                       question.number));
  if (!question.has_moves) {
    out.line(
        fmt::format("    Its email, with {}'s moves so far, has not come. If it is lost, they run "
                    "`mwif-pbem resend`.",
                    question.from));
  }
}

}  // namespace

void show_questions(const api::Questions& questions, Output& out) {
  if (!questions.moves.empty()) {
    out.line(fmt::format("  {}'s moves so far, which are final{}:", questions.open.front().from,
                         questions.earlier_moves == 0
                             ? ""
                             : fmt::format(" (`mwif-pbem answer` also lists the {} before these)",
                                           questions.earlier_moves)));
  }
  for (const api::Line& line : questions.moves) {
    out.line("      " + line.words);
    show_remarks(line, "      ", out);
  }
  for (const Path& file : questions.files) {
    out.line("    To look at: " + file.string());
  }
  for (const api::LiveQuestion& question : questions.open) {
    show_question(question, out);
  }
}

}  // namespace mwif::cli
