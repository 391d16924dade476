#include "common/platform/programs.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <thread>

#include "common/base/error.h"
#include "common/platform/native.h"

namespace mwif::programs {
namespace {

/// Returns false at the end of the input.
bool skip_line(int input) {
  std::array<char, 256> piece{};
  for (std::size_t count = 0; !native::read(input, piece, count) && count > 0;) {
    if (contains(std::string_view(piece.data(), count), '\n')) {
      return true;
    }
  }
  return false;
}

}  // namespace

void cannot_start(const std::string& program, std::error_code cause) {
  try_later("command-failed", fmt::format("{} could not be started: {}", program, cause.message()));
}

void launch(const Strings& words) {
  const Descriptor nowhere(native::nowhere(), O_RDWR);
  std::thread(wait_for, spawn(words, {{}, nowhere.get(), nowhere.get(), nowhere.get(), true}))
      .detach();
}

void stop_with_input() {
  std::thread([] {
    while (skip_line(0)) {
    }
    ask_to_stop();
  }).detach();
}

Companion::Companion(const Strings& words, const Path& log) {
  {
    const std::array<int, 2> input = new_pipe();
    const Descriptor its_input(input[0]);
    input_ = std::make_unique<Descriptor>(input[1]);
    const std::array<int, 2> output = new_pipe();
    const Descriptor its_output(output[1]);
    output_ = std::make_unique<Descriptor>(output[0]);
    const Descriptor errors(log, O_WRONLY | O_CREAT | O_TRUNC, Access::owner_only);
    process_ = spawn(words, {{}, its_input.get(), its_output.get(), errors.get(), true});
  }
  has_spoken_ = skip_line(output_->get());
}

Companion::~Companion() {
  input_.reset();
  wait_for(process_);
}

}  // namespace mwif::programs
