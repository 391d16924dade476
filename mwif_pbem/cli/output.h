#pragma once

#include "mwif_pbem/folder/news.h"

namespace mwif::cli {

[[nodiscard]] inline Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

/// A path as scripts are given it.
[[nodiscard]] std::string full_path(const Path& path);

[[nodiscard]] Json emails_json(const std::vector<WrittenEmail>& emails);

/// A cheat matters more than bad input, and that more than a delay.
[[nodiscard]] const Error& gravest(const std::vector<Error>& problems);

/// What a command has to say, in both forms. Nothing is printed until `print`.
class Output {
 public:
  /// A line for people. Line feeds and control characters in it are shown, not obeyed.
  void line(std::string_view text = {});
  void set(std::string_view key, Json value) { json_.set(key, std::move(value)); }

  /// `action` runs once the result has been printed.
  void when_printed(std::function<void()> action) { when_printed_ = std::move(action); }

  /// Results go to stdout and messages to stderr. Returns the exit code.
  [[nodiscard]] int print(bool as_json, const News& news);

 private:
  std::string text_;
  Json json_ = Json::object();
  std::function<void()> when_printed_;
};

}  // namespace mwif::cli
