#pragma once

// Starting other programs. Each gets a list of arguments, and no shell reads those.

#include <map>
#include <memory>

#include "common/base/text.h"
#include "common/platform/files.h"

namespace mwif::programs {

/// A descriptor of -1 is this program's own.
struct Surroundings {
  std::map<std::string, std::string> variables{};
  int input = -1;
  int output = -1;
  int errors = -1;
  bool apart = false;  ///< Ctrl-C in this program's terminal does not reach it.
};

/// Returns its process id, for the caller to wait for. A bare name is looked for on the PATH.
[[nodiscard]] int spawn(Strings words, const Surroundings& surroundings);
/// The end to read, and the end to write.
[[nodiscard]] std::array<int, 2> new_pipe();

/// The file of that name in this program's own folder.
[[nodiscard]] Path beside_this(const std::string& name);
/// Runs in place of this program.
[[noreturn]] void become(Strings words);
/// Starts one that can outlive this program.
void launch(const Strings& words);

[[nodiscard]] bool has_desktop();
/// Shows a web address in the user's browser, or a folder in their file manager.
void show_on_desktop(const std::string& place);

/// Acts as a stop signal to this program would.
void ask_to_stop();
/// Does that once the standard input has ended.
void stop_with_input();

/// A program whose standard input ends when this one does, even by a kill.
class Companion {
 public:
  /// Waits for its first line. What it writes to the standard error goes into `log`.
  Companion(const Strings& words, const Path& log);
  Companion(const Companion&) = delete;
  Companion(Companion&&) = delete;
  Companion& operator=(const Companion&) = delete;
  Companion& operator=(Companion&&) = delete;
  /// Ends its input, and waits for it.
  ~Companion();

  [[nodiscard]] bool is_running() const;

 private:
  std::unique_ptr<Descriptor> input_;
  std::unique_ptr<Descriptor> output_;
  int process_ = 0;
};

}  // namespace mwif::programs
