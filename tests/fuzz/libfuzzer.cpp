// What libFuzzer calls. It ignores flags that start with two hyphens, so these are ours:
//   --target=NAME  the target to run; without it, their names are printed
//   --seeds=DIR    writes the target's seeds there first

#include <fmt/core.h>

#include "common/crypto/primitives.h"
#include "common/platform/files.h"
#include "tests/fuzz/mutator.h"

namespace mwif::fuzz {
namespace {

struct Chosen {
  const Target* target = nullptr;
  std::optional<Mutator> mutator;
};

Chosen& chosen() {
  static Chosen only;
  return only;
}

std::string flag_among(std::span<char*> words, std::string_view start) {
  for (const std::string_view word : words) {
    if (word.starts_with(start)) {
      return std::string(word.substr(start.size()));
    }
  }
  return {};
}

ByteView view_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter,misc-use-internal-linkage):
// libFuzzer's
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::span words(*argv, static_cast<std::size_t>(*argc));
  const std::string name = flag_among(words, "--target=");
  if (name.empty()) {
    for (const Target& target : targets()) {
      fmt::print("{}\n", target.name);
    }
    std::exit(0);
  }
  chosen().target = &target_named(name);
  const Strings seeds = chosen().target->seeds();
  chosen().mutator.emplace(seeds);
  if (const Path folder = flag_among(words, "--seeds="); !folder.empty()) {
    make_folder(folder);
    for (const Bytes& seed : seeds) {
      write_file(folder / sha256(seed).brief(), seed);
    }
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  passes([&] { chosen().target->run(view_of(data, size)); });
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
  if (seed % 8 != 0 && chosen().mutator->has_structure(view_of(data, size))) {
    if (const Bytes next = chosen().mutator->mutated(view_of(data, size), seed);
        next.size() <= room) {
      std::ranges::copy(next, reinterpret_cast<char*>(data));
      return next.size();
    }
  }
  return LLVMFuzzerMutate(data, size, room);
}
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter,misc-use-internal-linkage)

}  // namespace mwif::fuzz
