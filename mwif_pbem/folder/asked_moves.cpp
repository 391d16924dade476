#include "mwif_pbem/folder/asked_moves.h"

namespace mwif::asked_moves {
namespace {

constexpr std::string_view asked_name = "asked moves";

}  // namespace

bool keep(Folder& folder, const Packet& draft) {
  const std::optional<Packet> held = newest(folder);
  if (held && held->items.size() >= draft.items.size()) {
    return false;
  }
  folder.set_secret(asked_name, encode(draft));
  return true;
}

std::optional<Packet> newest(const Folder& folder) {
  const PhaseState& phase = folder.state().phase;
  const std::string stored = phase.questions.empty() ? "" : folder.secret(asked_name);
  if (stored.empty()) {
    return std::nullopt;
  }
  auto draft = decode<Packet>(stored);
  const bool current =
      draft.phase == phase.id &&
      contains(folder.state().member(draft.seat).unbound, draft.items.back().event);
  return current ? std::optional(std::move(draft)) : std::nullopt;
}

}  // namespace mwif::asked_moves
