#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <ostream>

#include "tests/support/process.h"

template <>
struct doctest::StringMaker<mwif::Strings> {
  static String convert(const mwif::Strings& items) {
    return ("[" + mwif::join(items) + "]").c_str();
  }
};

namespace mwif::test {

void check_has(std::string_view text, std::string_view part);
void check_lacks(std::string_view text, std::string_view part);

/// The command exited with `code`, and said `words`.
void check_fails(const Run& run, int code, std::string_view words);

/// `work` throws an Error whose message or hint holds `words`.
void check_refused(const std::function<void()>& work, std::string_view words);

[[nodiscard]] std::string repeated(std::string_view text, std::size_t times);

/// Waits up to a minute, and then fails the test.
void wait_until(const std::function<bool()>& ready);

/// `text` with `from` replaced. The test fails if `from` is not there.
[[nodiscard]] std::string edited(std::string_view text, std::string_view from, std::string_view to);

}  // namespace mwif::test
