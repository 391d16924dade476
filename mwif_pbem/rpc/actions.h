#pragma once

#include "common/base/action.h"
#include "common/base/json.h"

namespace mwif::rpc {

/// A piece of a message: plain words, a call, or a parameter of the request in hand.
struct TextPart {
  std::string text;
  std::string method{};
  Json params{};
  std::string param{};
};

[[nodiscard]] TextPart part_for(const Action& action);

}  // namespace mwif::rpc
