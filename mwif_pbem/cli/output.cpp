#include "mwif_pbem/cli/output.h"

#include <fmt/core.h>

#include <cstdio>

#include "common/base/unicode.h"
#include "common/journal/wire.h"
#include "common/platform/system.h"

namespace mwif::cli {
namespace {

std::string one_line(std::string_view text) {
  return replace_all(printable(text), "\n", "\\n") + "\n";
}

bool write(std::FILE* stream, const std::string& text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::string message_for(const char* start, const Error& error) {
  return one_line(std::string(start) + error.what()) +
         (error.hint().empty() ? "" : one_line(error.hint()));
}

}  // namespace

std::string full_path(const Path& path) {
  return std::filesystem::absolute(path).lexically_normal().string();
}

Json emails_json(const std::vector<WrittenEmail>& emails) {
  Json list = Json::array();
  for (const WrittenEmail& email : emails) {
    list.push(Json::object({{"file", full_path(email.message)},
                            {"to", to_json(email.to)},
                            {"subject", email.subject},
                            {"problem", text_or_null(email.problem)}}));
  }
  return list;
}

const Error& gravest(const std::vector<Error>& problems) {
  return *std::ranges::max_element(problems, {}, [](const Error& error) {
    return error.fault() == Fault::temporary ? 0 : static_cast<int>(error.fault());
  });
}

void Output::line(std::string_view text) { text_ += one_line(text); }

int Output::print(bool as_json, const News& news) {
  std::string messages;
  for (const std::string& notice : news.notices) {
    messages += one_line(notice);
  }
  for (const Error& failure : news.unsent) {
    messages += message_for("mwif-pbem: an email is not sent: ", failure);
  }
  for (const Error& problem : news.problems) {
    messages += message_for("mwif-pbem: ", problem);
  }
  if (!news.sent.empty()) {
    set("sent", emails_json(news.sent));
  }
  if (!news.unsent.empty()) {
    set("send_error", wire::problem(gravest(news.unsent)).at("error"));
  }
  if (!news.notices.empty()) {
    set("notices", to_json(news.notices));
  }
  if (!news.emails.empty()) {
    Json paths = Json::array();
    for (const WrittenEmail& email : news.emails) {
      paths.push(full_path(email.message));
    }
    set("emails", std::move(paths));
  }
  if (!news.problems.empty()) {
    set("error", wire::problem(gravest(news.problems)).at("error"));
  }
  const bool printed = write(stdout, as_json ? json_.text() + "\n" : text_);
  write(stderr, messages + (printed ? "" : "mwif-pbem: cannot write the output\n"));
  if (printed && when_printed_) {
    try {
      when_printed_();
    } catch (const Error& error) {
      // The command has succeeded. A note that stays only makes its next run a repeat.
      tell(printable(error.what()));
    }
  }
  if (!news.problems.empty()) {
    return static_cast<int>(gravest(news.problems).fault());
  }
  return printed ? 0 : static_cast<int>(Fault::refused);
}

}  // namespace mwif::cli
