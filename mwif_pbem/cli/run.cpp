#include "mwif_pbem/cli/run.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/system.h"

namespace mwif::cli {

std::optional<std::string> Run::ask(const std::string& prompt) {
  client_.acknowledge();
  return mwif::ask(printable(prompt));
}

bool Run::ask_yes_or_no(const std::string& question) {
  client_.acknowledge();
  return mwif::ask_yes_or_no(printable(question));
}

void Run::tell(const std::string& text) const { out_->console().messages(printable(text) + "\n"); }

void Run::take_outcome(api::Outcome outcome) {
  if (outcome.repeat) {
    line(fmt::format("Your earlier `{}` was cut short, but it had taken place. It is not repeated.",
                     outcome.repeat->call));
    line("If you do want another, run the command once more.");
  }
  out_->add(std::move(outcome));
}

}  // namespace mwif::cli
