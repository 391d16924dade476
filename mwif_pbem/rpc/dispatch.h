#pragma once

// JSON-RPC 2.0, whatever carries it.

#include "mwif_pbem/rpc/methods.h"

namespace mwif::rpc {

enum class Refusal : std::int16_t {
  not_json = -32700,
  no_request = -32600,
  no_method = -32601,
  bad_params = -32602,
};

/// Writes a message to the caller, and returns whether it has gone.
using Send = std::function<bool(const Json&)>;

/// Carries out a request or a batch of them, and sends its notifications and its response.
void dispatch(const Json& message, const std::vector<Topic>& offered, const api::Settings& defaults,
              const Send& send);

[[nodiscard]] Json response(const Json& id, Json result);
[[nodiscard]] Json refusal(const Json& id, Refusal kind, const Error& cause);

/// "" for what is no request.
[[nodiscard]] std::string method_in(const Json& message);

}  // namespace mwif::rpc
