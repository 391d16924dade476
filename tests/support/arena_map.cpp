#include <fmt/core.h>

#include "tests/support/arena.h"

namespace mwif::test {

void write_arena(const Path& folder) {
  write_file(folder / "arena.armies",
             "1, infantry, A2\n1, armor, A1\n2, infantry, H3\n2, armor, G1\n3, artillery, D3\n");
  write_file(folder / "arena.map",
             "[terrain]\n........\n...~~...\n.f......\n[regions]\nAAA..BBB\nAAA..BBB\nAAA..BBB\n"
             "[names]\nA, West, 5\nB, East, 5\n");
}

std::string with_arena(const TempFolder& folder) {
  write_arena(folder / ".");
  return fmt::format("rules = skirmish\nmap = {}\n", (folder / "arena.map").string());
}

}  // namespace mwif::test
