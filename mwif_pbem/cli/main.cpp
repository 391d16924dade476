#include "common/platform/system.h"
#include "mwif_pbem/cli/commands.h"
#include "mwif_pbem/cli/progress_bar.h"

int main(int argc, char** argv) {
  using namespace mwif;
  keep_no_large_blocks();
  News news;
  cli::Output out;
  bool json = false;
  try {
    const auto options = cli::parse_options(argc, argv, json);
    if (!options) {
      return 0;
    }
    cli::ProgressBar bar;
    news.progress = bar.watcher();
    cli::run(*options, news, out);
  } catch (const Error& error) {
    news.problems.push_back(error);
  } catch (const std::bad_alloc&) {
    news.problems.emplace_back(Fault::refused, "no-memory", "there is not enough memory for this");
  } catch (const std::exception& error) {
    news.problems.emplace_back(Fault::refused, "internal",
                               std::string("internal error: ") + error.what(),
                               "This is a bug in mwif-pbem. Please report it.");
  }
  return out.print(json, news);
}
