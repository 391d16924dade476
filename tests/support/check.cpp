#include "tests/support/check.h"

#include <thread>

#include "common/base/error.h"
#include "common/base/unicode.h"

namespace mwif::test {
namespace {

std::string shown(std::string_view text) { return printable(text.substr(0, 3000)); }

}  // namespace

void check_has(std::string_view text, std::string_view part) {
  const bool found = text.find(part) != std::string_view::npos;
  CHECK_MESSAGE(found, "expected \"", shown(part), "\" in:\n", shown(text));
}

void check_lacks(std::string_view text, std::string_view part) {
  const bool found = text.find(part) != std::string_view::npos;
  CHECK_MESSAGE(!found, "did not expect \"", shown(part), "\" in:\n", shown(text));
}

void check_fails(const Run& run, int code, std::string_view words) {
  CHECK_MESSAGE(run.code == code, "while expecting \"", shown(words), "\":\n",
                shown(run.out + run.err));
  check_has(run.err, words);
}

void check_refused(const std::function<void()>& work, std::string_view words) {
  std::string said = "(nothing was thrown)";
  try {
    work();
  } catch (const Error& error) {
    said = error.what() + ("\n" + error.hint());
  }
  check_has(said, words);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t count = 0; count < times; ++count) {
    all += text;
  }
  return all;
}

void wait_until(const std::function<bool()>& ready) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!ready()) {
    if (std::chrono::steady_clock::now() > deadline) {
      FAIL("it did not happen within a minute");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

std::string edited(std::string_view text, std::string_view from, std::string_view to) {
  check_has(text, from);
  return replace_all(text, from, to);
}

}  // namespace mwif::test
