#pragma once

#include <functional>
#include <optional>

#include "common/base/time.h"
#include "common/platform/files.h"

namespace mwif {

/// A program calls it first. Returns its arguments as UTF-8, without its own name. From then on the
/// standard streams carry bytes as they are, and a console shows them as UTF-8.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

[[nodiscard]] Time now();

/// The value of a variable of the environment, or "".
[[nodiscard]] std::string variable_named(const char* name);

/// It is empty where the system names none.
[[nodiscard]] Path home_folder();
/// The user's XDG folders: ~/.config and ~/.local/share unless the environment moves them. On
/// Windows they are AppData's Roaming and Local.
[[nodiscard]] Path config_folder();
[[nodiscard]] Path data_folder();

/// A path as a settings file gives it: from that file's folder, or after `~/` from the user's.
[[nodiscard]] Path path_from(const Path& file, const std::string& given);

/// The file of certificate authorities that SSL_CERT_FILE names, or an empty path.
[[nodiscard]] Path own_authorities();

/// Raises this program's limit on open files towards `wanted`, and returns what it then is.
[[nodiscard]] int allow_open_files(int wanted);

/// Has large blocks go back to the system once they are freed. By itself glibc learns to keep them,
/// for each of many threads. Call it before any other thread starts.
void keep_no_large_blocks();

/// Whether a person is at the terminal, to be asked.
[[nodiscard]] bool can_ask();

/// Whether messages go to a terminal.
[[nodiscard]] bool is_watched();
/// Prints a line for them at once.
void tell(const std::string& line);
/// The same for a program's last words. With no terminal, Windows shows them in a window.
void tell_failure(const std::string& line);
/// The line that they type, as it is, or nothing at the end of their input.
[[nodiscard]] std::optional<std::string> typed_line();
/// The line that they type, trimmed, or nothing at the end of their input.
[[nodiscard]] std::optional<std::string> ask(const std::string& prompt);
/// The same, untrimmed, and not shown as it is typed.
[[nodiscard]] std::optional<std::string> ask_unseen(const std::string& prompt);

/// Anything but a yes is a no.
[[nodiscard]] bool ask_yes_or_no(const std::string& question);

/// Holds back SIGINT and SIGTERM in this thread and in all that it starts later, and ignores
/// SIGPIPE. Returns a function that waits for one of the two. On Windows it waits for Ctrl-C, or
/// for the console to be closed.
[[nodiscard]] std::function<void()> catch_stop_signals();

}  // namespace mwif
