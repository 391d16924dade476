// The unit tests compare with stock tools such as `age`, which here are Linux's. Wine starts a
// Linux program but cannot wait for it, so a script leaves the results in files.

#include <fmt/core.h>

#include "common/platform/windows/win32.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

/// The tests' files are on Wine's drive Z, which is the Linux root.
std::string for_linux(const std::string& word) {
  return word.starts_with("Z:") ? replace_all(word.substr(2), "\\", "/") : word;
}

}  // namespace

Run run(const Strings& command, const Path& input) {
  const TempFolder folder;
  Strings words;
  std::ranges::transform(command, std::back_inserter(words), for_linux);
  const Path script = folder.file(
      "script", fmt::format("cd '{}'\n'{}' <'{}' >out 2>err\necho $? >ending && mv ending code\n",
                            for_linux((folder / "").string()), join(words, "' '"),
                            for_linux(input.string())));
  STARTUPINFOW startup{};
  PROCESS_INFORMATION started{};
  REQUIRE(CreateProcessW(LR"(Z:\bin\sh)", win32::widen("sh " + for_linux(script.string())).data(),
                         nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup, &started) != 0);
  wait_until([&] { return path_exists(folder / "code"); });
  return {parse_int(trim(contents(folder / "code"))).value(), contents(folder / "out"),
          contents(folder / "err")};
}

}  // namespace mwif::test
