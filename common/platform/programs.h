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

/// A program that has been started. Each must be waited for, once.
enum class Process : int {};  // NOLINT(performance-enum-size): it holds an id or a handle

struct Ending {
  int code = 0;
  int signal = 0;  ///< If one has ended it.
};

[[nodiscard]] Process spawn(Strings words, const Surroundings& surroundings);
/// Gives a command that the user has written to /bin/sh or cmd.exe.
[[nodiscard]] Process spawn_shell(const std::string& command, const Surroundings& surroundings);
[[nodiscard]] bool has_ended(Process process);
void kill(Process process);
Ending wait_for(Process process);
/// The end to read, and the end to write.
[[nodiscard]] std::array<int, 2> new_pipe();
[[noreturn]] void cannot_start(const std::string& program, std::error_code cause);

/// The program of that name in this one's folder.
[[nodiscard]] Path beside_this(const std::string& name);
/// Runs in place of this program.
[[noreturn]] void become(Strings words);
/// Starts one that can outlive this program.
void launch(const Strings& words);

/// Where installers put programs, each in a folder of its own.
[[nodiscard]] std::vector<Path> usual_folders();
/// The command line with which Windows opens files that end in `extension`, or else "".
[[nodiscard]] std::string command_that_opens(const std::string& extension);

[[nodiscard]] bool has_desktop();
/// Shows a web address in the user's browser, or a folder in their file manager.
void show_on_desktop(const std::string& place);

/// Acts as a stop signal to this program would.
void ask_to_stop();
/// Does that once the standard input has ended.
void stop_with_input();
/// Does that when Windows' installer asks for it, since it cannot replace a running program.
void stop_for_installer();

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

  [[nodiscard]] bool is_running() const { return has_spoken_ && !has_ended(process_); }

 private:
  std::unique_ptr<Descriptor> input_;
  std::unique_ptr<Descriptor> output_;
  Process process_{};
  bool has_spoken_ = false;
};

}  // namespace mwif::programs
