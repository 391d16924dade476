#include <cstdio>

#include "common/platform/system.h"
#include "mwif_pbem/cli/program.h"

namespace {

bool write_to(std::FILE* stream, const std::string& text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

}  // namespace

int main(int argc, char** argv) {
  mwif::keep_no_large_blocks();
  const mwif::Strings arguments = mwif::start_program(argc, argv);
  return mwif::cli::run_program(
      arguments, {std::bind_front(write_to, stdout), std::bind_front(write_to, stderr),
                  mwif::is_watched(), mwif::can_ask()});
}
