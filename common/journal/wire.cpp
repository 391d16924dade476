#include "common/journal/wire.h"

namespace mwif::wire {

std::string waiting_for(const Strings& sides) {
  return "the dice server has been put back to an old copy, and the game waits until a player of "
         "the " +
         in_words(sides, "and of the") + " has run `mwif-pbem fetch`";
}

Json problem(const Error& error) {
  return Json::object({{"error", Json::object({{"code", error.code()},
                                               {"message", error.what()},
                                               {"hint", error.hint()}})}});
}

}  // namespace mwif::wire
