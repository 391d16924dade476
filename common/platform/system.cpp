#include "common/platform/system.h"

#include <ctime>
#include <iostream>

#include "common/base/spaces.h"

namespace mwif {

Time now() { return {std::time(nullptr)}; }

Path path_from(const Path& file, const std::string& given) {
  // The file may have been written on Windows.
  const std::string path = replace_all(given, "\\", "/");
  return (path.starts_with("~/") ? home_folder() / path.substr(2) : file.parent_path() / path)
      .make_preferred();
}

Path own_authorities() { return variable_named("SSL_CERT_FILE"); }

void tell(const std::string& line) { std::cerr << line << '\n'; }

std::optional<std::string> ask(const std::string& prompt) {
  std::cerr << prompt << std::flush;
  const std::optional<std::string> answer = typed_line();
  return answer ? std::optional(std::string(trim(plain_spaces(*answer)))) : std::nullopt;
}

bool ask_yes_or_no(const std::string& question) {
  return contains(Strings{"y", "yes"}, lower(ask(question + " [y/N] ").value_or("")));
}

}  // namespace mwif
