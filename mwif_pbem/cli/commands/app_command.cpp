#include "common/platform/programs.h"
#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {

void add_app_command(Command program) {
  const Command command = program.command("app", "Open the app, to play in your browser");
  auto& file = command.request<Path>();
  auto& only_link = command.request<bool>();
  command.file("FILE", file, "", "A game email or its attachment, to open there");
  command.flag("--no-browser", only_link, "Only print its link");
  command.runs([&file, &only_link](Run& run) {
    Strings words = {programs::beside_this("mwif-pbem-app").string()};
    if (!run.settings().home.empty()) {
      words.push_back("--home=" + run.settings().home.string());
    }
    if (only_link) {
      words.emplace_back("--no-browser");
    }
    if (!file.empty()) {
      words.push_back(std::filesystem::absolute(file).string());
    }
    programs::become(words);
  });
}

}  // namespace mwif::cli
