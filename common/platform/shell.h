#pragma once

// Commands that the user has written into their settings or on the command line.

#include <chrono>
#include <map>
#include <string>

namespace mwif::shell {

/// What the command prints. It shares this program's terminal, so that it can ask for a
/// passphrase. Fails if it does, or takes longer than `limit`. No error quotes its output.
[[nodiscard]] std::string output_of(const std::string& command, std::chrono::seconds limit);

/// Runs the command to its end, with `variables` added to its environment, and fails if it does.
/// What it prints goes to stderr, since stdout is for results.
void run(const std::string& command, const std::map<std::string, std::string>& variables);

/// Another's words, as a variable for `run` may hold them. cmd.exe reads a variable's value as part
/// of the command, so on Windows this blanks the characters that it acts on.
[[nodiscard]] std::string as_text(std::string value);

}  // namespace mwif::shell
