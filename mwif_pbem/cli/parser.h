#pragma once

// Declares commands and their flags. It keeps CLI11's heavy header in one file.

#include <functional>
#include <memory>

#include "common/journal/event.h"
#include "common/platform/files.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace mwif::cli {

class Run;
class Parser;

// NOLINTBEGIN(modernize-use-nodiscard): their results are only for chaining

/// A flag, or an argument without one.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required() const;
  Option needs(Option other) const;
  Option excludes(Option other) const;
  Option may_stand_alone() const;
  Option within(int least, int most) const;
  [[nodiscard]] bool is_given() const;

 private:
  CLI::Option* option_;
};

/// A `name` that starts with no hyphen is an argument's. Each member must outlive the parser's
/// `parse`, as those of `request` do.
class Command {
 public:
  Command(Parser& parser, CLI::App* app) : parser_(&parser), app_(app) {}

  Command command(const char* name, const char* about) const;
  /// Says that one of its own commands follows, as in `plan add`.
  void takes_action(bool always) const;
  /// What it does, unless one of its own commands follows.
  void runs(std::function<void(Run&)> work) const;

  /// A new one, which lasts as long as the parser.
  template <class Request>
  [[nodiscard]] Request& request() const {
    const auto made = std::make_shared<Request>();
    keep(made);
    return *made;
  }

  Option flag(const char* name, bool& member, const char* about) const;
  Option text(const char* name, std::string& member, const char* type, const char* about) const;
  Option number(const char* name, int& member, const char* type, const char* about) const;
  Option number(const char* name, std::optional<int>& member, const char* type,
                const char* about) const;
  Option number(const char* name, std::int64_t& member, const char* type, const char* about) const;
  Option numbers(const char* name, std::vector<std::int64_t>& member, const char* about) const;
  Option path(const char* name, Path& member, const char* type, const char* about) const;
  /// Like git's -C, it is also looked for from the game's folder.
  Option file(const char* name, Path& member, const char* type, const char* about) const;

  // A flag of these can be given again, with one value each time.
  Option texts(const char* name, Strings& member, const char* type, const char* about) const;
  Option files(const char* name, std::vector<Path>& member, const char* type,
               const char* about) const;
  /// Each value can be a list with commas.
  Option list(const char* name, Strings& member, const char* type, const char* about) const;
  /// --set K=V.
  Option stated(Stated& member, const char* about) const;

  Option secret(std::optional<Audience>& member) const;
  Option as_is(bool& member) const;

 private:
  void keep(std::shared_ptr<void> request) const;

  Parser* parser_;
  CLI::App* app_;
};

// NOLINTEND(modernize-use-nodiscard)

class Parser {
 public:
  explicit Parser(const char* about);
  Parser(const Parser&) = delete;
  Parser(Parser&&) = delete;
  Parser& operator=(const Parser&) = delete;
  Parser& operator=(Parser&&) = delete;
  ~Parser();

  [[nodiscard]] Command program() { return {*this, app_.get()}; }

  /// Fills the members, and returns what the command does. For --help and --version it returns
  /// nothing, and fills `help`. It reads `folder` last, so that can be one of the members.
  [[nodiscard]] std::function<void(Run&)> parse(const Strings& arguments, const Path& folder,
                                                std::string& help);

  /// "mwif-pbem add --help".
  [[nodiscard]] std::string help_command() const;

 private:
  friend class Command;

  std::unique_ptr<CLI::App> app_;
  std::vector<std::shared_ptr<void>> requests_;
  std::map<const CLI::App*, std::function<void(Run&)>> works_;
  std::vector<Path*> files_;
};

[[noreturn]] void misuse(const std::string& message);

}  // namespace mwif::cli
