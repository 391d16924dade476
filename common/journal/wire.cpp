#include "common/journal/wire.h"

#include "common/base/unicode.h"

namespace mwif::wire {

Prose wait_in_words(const Strings& sides) {
  return prose(
      "the dice server has been put back to an old copy, and the game waits until a player of the "
      "{sides} has run {}",
      printable(squeeze(in_words(sides, "and of the"))), Act::fetch);
}

std::string waiting_for(const Strings& sides) { return wait_in_words(sides).text(); }

Json problem(const Error& error) {
  return Json::object({{"error", Json::object({{"code", error.code()},
                                               {"message", error.what()},
                                               {"hint", error.hint()}})}});
}

}  // namespace mwif::wire
