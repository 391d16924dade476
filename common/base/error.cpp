#include "common/base/error.h"

#include <utility>

namespace mwif {

Error::Error(Fault fault, std::string code, const std::string& message, std::string hint)
    : std::runtime_error(message), fault_(fault), code_(std::move(code)), hint_(std::move(hint)) {}

Error Error::at(const std::string& place) const {
  return {fault_, code_, place + ": " + what(), hint_};
}

void refuse(std::string code, const std::string& message, std::string hint) {
  throw Error(Fault::refused, std::move(code), message, std::move(hint));
}

void reject(std::string code, const std::string& message, std::string hint) {
  throw Error(Fault::verification, std::move(code), message, std::move(hint));
}

void try_later(std::string code, const std::string& message, std::string hint) {
  throw Error(Fault::temporary, std::move(code), message, std::move(hint));
}

void refuse_newer_format(const std::string& what) {
  refuse(newer_format, what + " has a newer format than this release reads",
         "Upgrade mwif-pbem. The same package holds emwif.");
}

}  // namespace mwif
