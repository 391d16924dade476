#include "common/journal/checked_event.h"

#include <fmt/core.h>

#include "common/journal/throw_text.h"

namespace mwif {
namespace {

void check_alone(const Event& event, ByteView answered, const PublicKey& server_key) {
  const Request& request = event.request.document;
  const Receipt& receipt = event.receipt.document;
  if (receipt.server_key != server_key) {
    reject("wrong-server", fmt::format("its receipt is signed with key {}, not the server's {}",
                                       receipt.server_key.fingerprint(), server_key.fingerprint()));
  }
  if (!server_key.verifies(Receipt::name_space, answered, event.receipt.signature.bytes)) {
    reject("bad-signature", "its receipt was changed after the server signed it");
  }
  const Bytes asked = encode(request);
  if (sha256(asked) != receipt.request || request.game != receipt.game) {
    reject("bad-signature", "its request is not the one that the server answered");
  }
  if (!receipt.player_key.verifies(Request::name_space, asked, event.request.signature.bytes)) {
    reject("bad-signature", "its request does not bear " + receipt.player + "'s signature");
  }
  if (is_throw(request.kind)) {
    static_cast<void>(throw_of(event, {}));
  }
}

}  // namespace

CheckedEvent CheckedEvent::check(Event event, const PublicKey& server_key) {
  const Bytes answered = encode(event.receipt.document);
  try {
    check_alone(event, answered, server_key);
  } catch (const Error& error) {
    reject(error.code(),
           fmt::format("{} #{}: {}", is_throw(event.kind()) ? name_of(event.kind()) : "event",
                       event.serial(), error.what()));
  }
  const Mark mark{event.serial(), sha256(answered)};
  return {std::move(event), mark};
}

}  // namespace mwif
