#include "tests/support/browser.h"

#include <unistd.h>

#include "tests/support/check.h"

namespace mwif::test {

std::string page_in_chromium(const std::string& url) {
  const TempFolder profile;
  Strings command = {"chromium",
                     "--headless",
                     "--disable-gpu",
                     "--disable-quic",
                     "--no-first-run",
                     "--disable-background-networking",
                     "--disable-component-update",
                     "--disable-sync",
                     "--user-data-dir=" + (profile / "data").string(),
                     "--dump-dom",
                     url};
  if (geteuid() == 0) {
    command.emplace_back("--no-sandbox");
  }
  const Run shown = run(command);
  REQUIRE_MESSAGE(shown.code == 0, shown.err);
  return shown.out;
}

std::map<std::string, std::string> browse(const Strings& actions) {
  Strings command = python_script("browse.py");
  command.insert(command.end(), actions.begin(), actions.end());
  const Run browsed = run(command);
  REQUIRE_MESSAGE(browsed.code == 0, browsed.err);
  std::map<std::string, std::string> pages;
  std::string name;
  for (const std::string& line : split(browsed.out, "\n")) {
    name = line.starts_with("== ") ? line.substr(3) : name;
    pages[name] += line + "\n";
  }
  return pages;
}

}  // namespace mwif::test
