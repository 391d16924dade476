#pragma once

#include "mwif_pbem/api/reply.h"
#include "mwif_pbem/cli/program.h"

namespace mwif::cli {

/// What a command has to say. Nothing is printed before `flush` or `finish`.
class Output {
 public:
  Output(const Console& console, bool json) : console_(&console), json_(json) {}

  void use_json(bool json) { json_ = json; }
  [[nodiscard]] bool is_json() const { return json_; }
  [[nodiscard]] const Console& console() const { return *console_; }
  /// For a command that has printed by itself.
  void silence() { silent_ = true; }

  /// A line for people. Line feeds and control characters in it are shown, not obeyed.
  void line(std::string_view text = {});
  void set_result(Json result) { result_ = std::move(result); }

  /// Takes in all that a call has reported.
  void add(api::Outcome outcome);
  void fail(const Error& error) { outcome_.problems.push_back(error); }
  [[nodiscard]] const api::Outcome& outcome() const { return outcome_; }
  /// Gives a usage error its hint.
  void point_misuse_to(const std::string& command);

  /// The news and the standing follow a command's own lines, unless it places the news itself.
  void place_news();

  /// Prints the lines and messages so far. The rest of the JSON waits for `finish`.
  void flush();
  /// Prints all that is left, and returns the exit code.
  [[nodiscard]] int finish();
  [[nodiscard]] bool has_printed() const { return printed_; }

 private:
  [[nodiscard]] std::string messages() const;

  const Console* console_;
  bool json_;
  bool silent_ = false;
  bool printed_ = true;
  std::string text_;
  Json result_ = Json::object();
  api::Outcome outcome_;
};

}  // namespace mwif::cli
