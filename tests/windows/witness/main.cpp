// Prints its arguments, each on a line, and writes the same into a file beside itself.

#include <cstdio>

#include "common/platform/programs.h"
#include "common/platform/system.h"

int main(int argc, char** argv) {
  const std::string lines = mwif::join(mwif::start_program(argc, argv), "\n") + "\n";
  mwif::write_file(mwif::programs::beside_this("arguments").replace_extension(".txt"), lines);
  return std::fputs(lines.c_str(), stdout) < 0 ? 1 : 0;
}
