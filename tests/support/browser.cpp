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

}  // namespace mwif::test
