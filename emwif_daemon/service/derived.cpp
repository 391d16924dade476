#include "emwif_daemon/service/derived.h"

#include <fmt/core.h>

namespace mwif::server::derived {
namespace {

Digest value_named(const Digest& secret, const Digest& request, std::string_view name) {
  return hmac_sha256(secret.bytes(), fmt::format("mwif-pbem/1 server {} {}", request.text(), name));
}

Opening salted(const Digest& secret, const Digest& request, Json value) {
  return {value_named(secret, request, "salt"), std::move(value)};
}

}  // namespace

Opening result(const Digest& secret, const Request& request, const Result& result) {
  return salted(secret, hash_of(request), to_json(result));
}

Opening salts(const Digest& secret, const Request& request) {
  const Digest hash = hash_of(request);
  std::vector<Digest> all;
  while (all.size() < request.body.purpose.value().from.size()) {
    all.push_back(value_named(secret, hash, fmt::format("chit {}", all.size())));
  }
  return salted(secret, hash, to_json(all));
}

Opening seed(const Digest& secret, const Request& request) {
  const Digest hash = hash_of(request);
  return salted(secret, hash, to_json(value_named(secret, hash, "seed")));
}

}  // namespace mwif::server::derived
