#pragma once

// In place of the header of this name, since RapidCheck is not built for Windows. The same
// properties run on 200 seeded cases, but a failing one is not made smaller.

#include <random>
#include <sstream>

#include "tests/support/check.h"

#define RC_ASSERT(...) REQUIRE(static_cast<bool>(__VA_ARGS__))
#define RC_PRE(...)     \
  if (!(__VA_ARGS__)) { \
    return;             \
  }
#define RC_LOG() std::ostringstream()

// NOLINTBEGIN(readability-identifier-naming): the names are RapidCheck's
namespace rc::gen {

inline std::mt19937 chance;

template <class T>
struct Gen {
  std::function<T()> make;

  T operator*() const { return make(); }
};

template <class T>
Gen<T> inRange(T least, T end) {
  return {[=] { return std::uniform_int_distribution<T>(least, end - 1)(chance); }};
}

template <class T>
Gen<T> arbitrary() {
  return {[] { return static_cast<T>(*inRange(0, 2)); }};
}

template <class List>
Gen<typename List::value_type> elementOf(List list) {
  return {[=] { return *std::next(list.begin(), *inRange<std::ptrdiff_t>(0, std::ssize(list))); }};
}

template <class T, class... More>
Gen<T> element(T first, More... more) {
  return elementOf(std::vector{first, more...});
}

template <class List, class T>
Gen<List> container(Gen<T> item) {
  return {[=] {
    List list;
    std::generate_n(std::back_inserter(list), *inRange(0, 12), item.make);
    return list;
  }};
}

template <class List>
Gen<List> nonEmpty(Gen<List> lists) {
  return {[=] {
    List list;
    while (list.empty()) {
      list = *lists;
    }
    return list;
  }};
}

}  // namespace rc::gen
// NOLINTEND(readability-identifier-naming)

namespace mwif::test {

template <class Property>
void check_property(const Property& property) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    rc::gen::chance.seed(seed);
    if constexpr (std::invocable<Property>) {
      property();
    } else if constexpr (std::invocable<Property, std::uint32_t>) {
      property(seed);
    } else {
      std::string bytes(seed / 2, '\0');
      std::ranges::generate(bytes, [] { return static_cast<char>(rc::gen::chance()); });
      property(bytes);
    }
  }
}

}  // namespace mwif::test
