#include "common/base/error.h"

#include <utility>

namespace mwif {

Error::Error(Fault fault, std::string code, Prose message, Prose hint)
    : std::runtime_error(message.text()),
      fault_(fault),
      code_(std::move(code)),
      message_(std::move(message)),
      hint_(std::move(hint)) {}

Error Error::at(const Prose& place) const {
  return {fault_, code_, prose("{place}: {}", place, message_), hint_};
}

Error Error::with_advice(Prose advice) const {
  return {fault_, code_, message_, std::move(advice)};
}

void refuse(std::string code, Prose message, Prose hint) {
  throw Error(Fault::refused, std::move(code), std::move(message), std::move(hint));
}

void reject(std::string code, Prose message, Prose hint) {
  throw Error(Fault::verification, std::move(code), std::move(message), std::move(hint));
}

void try_later(std::string code, Prose message, Prose hint) {
  throw Error(Fault::temporary, std::move(code), std::move(message), std::move(hint));
}

void refuse_newer_format(const std::string& what) {
  refuse(newer_format, what + " has a newer format than this release reads",
         "Upgrade mwif-pbem. The same package holds emwif.");
}

}  // namespace mwif
