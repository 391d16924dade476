#pragma once

#include <sys/types.h>

#include "common/base/json.h"
#include "common/base/text.h"
#include "common/platform/files.h"

namespace mwif::test {

[[nodiscard]] Path player_program();
[[nodiscard]] Path server_program();
[[nodiscard]] Path source_folder();
[[nodiscard]] Path age_vectors_folder();
[[nodiscard]] Path vassal_files_folder();

/// The command for a script of tests/support. It uses Debian's Python, which sees Debian's
/// packages.
[[nodiscard]] Strings python_script(const char* name);

/// The settings of the environment that move a program's clock. None for 0 days.
[[nodiscard]] Strings clock_ahead_by(int days);

/// The same for a clock that runs so many `times` as fast, and so shortens its waits. It does not
/// shorten those on a condition variable, such as the mailer's. None for 1.
[[nodiscard]] Strings clock_faster_by(int times);

/// The number in that variable of the environment.
[[nodiscard]] int number_in(const char* variable, int otherwise);

/// A folder that is removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder(TempFolder&&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  TempFolder& operator=(TempFolder&&) = delete;
  ~TempFolder();

  [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }
  /// Writes a file there, and returns its path.
  [[nodiscard]] Path file(const std::string& name, ByteView content) const;

 private:
  Path path_;
};

struct Run {
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

/// A child process. It is killed if it still runs when this is destroyed.
class Child {
 public:
  explicit Child(const Strings& command, const Path& input = "/dev/null");
  Child(const Child&) = delete;
  Child(Child&&) = delete;
  Child& operator=(const Child&) = delete;
  Child& operator=(Child&&) = delete;
  ~Child();

  [[nodiscard]] std::string output_so_far() const;
  [[nodiscard]] std::string messages_so_far() const;
  [[nodiscard]] bool has_ended() const;
  [[nodiscard]] pid_t id() const { return id_; }
  /// Sends `signal` first, unless it is 0.
  Run wait(int signal = 0);
  /// Sends `signal` and waits for the end, unless the child was already waited for.
  void stop(int signal) noexcept;

 private:
  TempFolder captures_;
  pid_t id_ = 0;
};

Run run(const Strings& command, const Path& input = "/dev/null");

/// Runs a command that must succeed, and returns the most memory that it held, in bytes.
[[nodiscard]] std::size_t peak_memory_of(Strings command);

[[nodiscard]] Bytes contents(const Path& file);
/// Every file under `folder`, sorted.
[[nodiscard]] std::vector<Path> files_in(const Path& folder);
void copy_folder(const Path& from, const Path& to);

}  // namespace mwif::test
