#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "common/base/prose.h"

namespace mwif {

/// What a failure means for whoever met it. The values are both programs' exit codes.
enum class Fault : std::uint8_t {
  refused = 1,       ///< Bad input, or something that the rules do not allow now.
  usage = 2,         ///< The command line itself is wrong.
  verification = 3,  ///< Something signed is damaged or false.
  temporary = 75,    ///< Nothing is wrong with the request: try it again later.
};

/// Every failure that the project reports. `what()` names the cause, `hint()` says what to do,
/// and `code()` is a stable word for programs.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, std::string code, Prose message, Prose hint = {});

  [[nodiscard]] Fault fault() const { return fault_; }
  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const std::string& hint() const { return hint_.text(); }
  /// `what()` and `hint()`, with their facts and actions as data.
  [[nodiscard]] const Prose& message() const { return message_; }
  [[nodiscard]] const Prose& advice() const { return hint_; }

  /// Whether this machine's files or database have failed.
  [[nodiscard]] bool is_of_storage() const {
    return code_ == "storage" || code_ == "disk-full" || code_ == "file";
  }

  /// The same error with `place` ("game.ini:4") in front of its message.
  [[nodiscard]] Error at(const Prose& place) const;
  [[nodiscard]] Error with_advice(Prose advice) const;

 private:
  Fault fault_;
  std::string code_;
  Prose message_;
  Prose hint_;
};

/// The code of an error about a format that only a later release can read.
inline constexpr const char* newer_format = "newer-format";

[[noreturn]] void refuse(std::string code, Prose message, Prose hint = {});
[[noreturn]] void reject(std::string code, Prose message, Prose hint = {});
[[noreturn]] void try_later(std::string code, Prose message, Prose hint = {});
[[noreturn]] void refuse_newer_format(const std::string& what);

/// Runs `work`, and names `place` in any Error that it throws.
template <class Work>
auto within(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.at(place);
  }
}

}  // namespace mwif
