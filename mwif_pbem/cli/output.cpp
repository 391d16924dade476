#include "mwif_pbem/cli/output.h"

#include "common/base/unicode.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::cli {
namespace {

std::string one_line(std::string_view text) {
  return replace_all(printable(text), "\n", "\\n") + "\n";
}

std::string message_for(const char* start, const Error& error) {
  return one_line(std::string(start) + error.what()) +
         (error.hint().empty() ? "" : one_line(error.hint()));
}

}  // namespace

void Output::line(std::string_view text) {
  if (!json_) {
    text_ += one_line(text);
  }
}

void Output::add(api::Outcome outcome) {
  outcome_.news.add(std::move(outcome.news));
  std::ranges::move(outcome.problems, std::back_inserter(outcome_.problems));
  outcome_.repeat = std::move(outcome.repeat);
  if (outcome.standing) {
    outcome_.standing = std::move(outcome.standing);
  }
}

void Output::point_misuse_to(const std::string& command) {
  for (Error& problem : outcome_.problems) {
    if (problem.fault() == Fault::usage && problem.hint().empty()) {
      problem = problem.with_advice("See `" + command + "`.");
    }
  }
}

void Output::place_news() {
  if (!json_) {
    api::Report& news = outcome_.news;
    show_news(news, *this);
    news.changes.clear();
    news.chapters.clear();
    news.emails.clear();
    news.sent.clear();
    news.messages.clear();
  }
}

std::string Output::messages() const {
  std::string all;
  for (const Notice& notice : outcome_.news.notices) {
    all += one_line(notice.message.text());
  }
  for (const Error& failure : outcome_.news.unsent) {
    all += message_for("mwif-pbem: an email is not sent: ", failure);
  }
  for (const Error& problem : outcome_.problems) {
    all += message_for("mwif-pbem: ", problem);
  }
  return all;
}

void Output::flush() {
  place_news();
  printed_ = console_->results(std::exchange(text_, {})) && printed_;
  console_->messages(messages());
  outcome_.news.notices.clear();
  outcome_.news.unsent.clear();
  outcome_.problems.clear();
}

int Output::finish() {
  place_news();
  if (outcome_.standing && outcome_.problems.empty()) {
    show_standing(*outcome_.standing, *this);
  }
  if (!silent_) {
    printed_ = console_->results(
                   json_ ? rpc::command_json(outcome_, std::move(result_)).text() + "\n" : text_) &&
               printed_;
  }
  console_->messages(messages() + (printed_ ? "" : "mwif-pbem: cannot write the output\n"));
  if (!outcome_.problems.empty()) {
    return static_cast<int>(api::gravest(outcome_.problems).fault());
  }
  return printed_ ? 0 : static_cast<int>(Fault::refused);
}

}  // namespace mwif::cli
