#include "mwif_pbem/cli/parser.h"

#include <CLI/CLI.hpp>

#include "common/base/spaces.h"
#include "common/base/unicode.h"

namespace mwif::cli {
namespace {

/// Some texts can be a file's name too, which must stay as it is.
std::string typed_text(const std::string& given) {
  std::string plain = plain_spaces(given);
  return plain == given || !path_exists(given) ? plain : given;
}

/// A number that is copied from a page can bring a space with it.
std::string typed_number(const std::string& given) { return squeeze(plain_spaces(given)); }

Option many(CLI::App* app, const char* name, const char* type, const char* about,
            const std::function<void(const Strings&)>& take) {
  CLI::Option* option = app->add_option_function<Strings>(name, take, about)->type_name(type);
  return Option(*name == '-' ? option->allow_extra_args(false) : option);
}

[[noreturn]] void refuse_arguments(const CLI::App& app, const std::string& message) {
  const Strings extra = app.remaining();
  if (!app.get_subcommands().empty() || extra.empty() || extra.front().starts_with('-')) {
    misuse(message);
  }
  Strings known;
  for (const CLI::App* command : app.get_subcommands({})) {
    known.push_back(command->get_name());
  }
  misuse("there is no command " + in_quotes(extra.front()) + "." +
         did_you_mean(extra.front(), known));
}

}  // namespace

void misuse(const std::string& message) { throw Error(Fault::usage, "usage", message); }

Option Option::required() const { return Option(option_->required()); }

Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }

Option Option::excludes(Option other) const { return Option(option_->excludes(other.option_)); }

Option Option::may_stand_alone() const { return Option(option_->expected(0, 1)); }

Option Option::within(int least, int most) const {
  return Option(option_->check(CLI::Range(least, most).description("")));
}

bool Option::is_given() const { return option_->count() > 0; }

Command Command::command(const char* name, const char* about) const {
  return {*parser_, app_->add_subcommand(name, about)};
}

void Command::takes_action(bool always) const { app_->require_subcommand(always ? 1 : 0, 1); }

void Command::runs(std::function<void(Run&)> work) const {
  parser_->works_[app_] = std::move(work);
}

void Command::keep(std::shared_ptr<void> request) const {
  parser_->requests_.push_back(std::move(request));
}

Option Command::flag(const char* name, bool& member, const char* about) const {
  return Option(app_->add_flag(name, member, about));
}

Option Command::text(const char* name, std::string& member, const char* type,
                     const char* about) const {
  return Option(app_->add_option(name, member, about)->type_name(type)->transform(typed_text));
}

Option Command::number(const char* name, int& member, const char* type, const char* about) const {
  return Option(app_->add_option(name, member, about)->type_name(type)->transform(typed_number));
}

Option Command::number(const char* name, std::optional<int>& member, const char* type,
                       const char* about) const {
  return Option(app_->add_option(name, member, about)->type_name(type)->transform(typed_number));
}

Option Command::number(const char* name, std::int64_t& member, const char* type,
                       const char* about) const {
  return Option(app_->add_option(name, member, about)->type_name(type)->transform(typed_number));
}

Option Command::numbers(const char* name, std::vector<std::int64_t>& member,
                        const char* about) const {
  return Option(app_->add_option(name, member, about)->type_name("")->transform(typed_number));
}

Option Command::path(const char* name, Path& member, const char* type, const char* about) const {
  return Option(app_->add_option_function<std::string>(
                        name, [&member](const std::string& given) { member = given; }, about)
                    ->type_name(type));
}

Option Command::file(const char* name, Path& member, const char* type, const char* about) const {
  parser_->files_.push_back(&member);
  return path(name, member, type, about);
}

Option Command::texts(const char* name, Strings& member, const char* type,
                      const char* about) const {
  return many(app_, name, type, about, [&member](const Strings& given) {
    member.resize(given.size());
    std::ranges::transform(given, member.begin(), typed_text);
  });
}

Option Command::files(const char* name, std::vector<Path>& member, const char* type,
                      const char* about) const {
  return many(app_, name, type, about, [&member, parser = parser_](const Strings& given) {
    member.assign(given.begin(), given.end());
    for (Path& each : member) {
      parser->files_.push_back(&each);
    }
  });
}

Option Command::list(const char* name, Strings& member, const char* type, const char* about) const {
  return many(app_, name, type, about,
              [&member](const Strings& given) { member = split_list(plain_spaces(join(given))); });
}

Option Command::stated(Stated& member, const char* about) const {
  return many(app_, "--set", "K=V", about, [&member](Strings given) {
    std::ranges::transform(given, given.begin(), plain_spaces);
    member = read_stated(given);
  });
}

Option Command::secret(std::optional<Audience>& member) const {
  const auto take = [&member](const std::string& who) { member = from_json<Audience>(lower(who)); };
  const auto check = [](const std::string& who) {
    return lower(who) == "me" || lower(who) == "side" ? "" : "write --secret=me or --secret=side";
  };
  return Option(
      app_->add_option_function<std::string>("--secret", take,
                                             "Keep it from the other players, or from the other "
                                             "side, until you disclose it or the game ends")
          ->type_name("me|side")
          ->check(CLI::Validator(check, "")));
}

Option Command::as_is(bool& member) const {
  return flag("--as-is", member, "Send a large VASSAL file byte for byte, and do not pack it");
}

Parser::Parser(const char* about) : app_(std::make_unique<CLI::App>(about, "mwif-pbem")) {
  app_->set_version_flag("--version", "mwif-pbem " MWIF_VERSION);
  app_->require_subcommand(1)->fallthrough();
}

Parser::~Parser() = default;

std::function<void(Run&)> Parser::parse(const Strings& arguments, const Path& folder,
                                        std::string& help) {
  Strings reversed(arguments.rbegin(), arguments.rend());
  if (!arguments.empty() && arguments.size() <= 2 && arguments.front() == "help") {
    reversed.pop_back();
    reversed.insert(reversed.begin(), "--help");
  }
  try {
    app_->parse(reversed);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app_->exit(request, text);
    help = text.str();
    return {};
  } catch (const CLI::ExtrasError& error) {
    refuse_arguments(*app_, std::string(error.what()) + ". Put text that has spaces in quotes.");
  } catch (const CLI::ParseError& error) {
    refuse_arguments(*app_, error.what());
  }
  for (Path* file : files_) {
    if (!file->empty() && !path_exists(*file) && path_exists(folder / *file)) {
      *file = folder / *file;
    }
  }
  const CLI::App* chosen = app_.get();
  while (!chosen->get_subcommands().empty()) {
    chosen = chosen->get_subcommands().front();
  }
  return works_.at(chosen);
}

std::string Parser::help_command() const {
  const auto chosen = app_->get_subcommands();
  return "mwif-pbem " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help";
}

}  // namespace mwif::cli
