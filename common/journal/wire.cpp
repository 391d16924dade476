#include "common/journal/wire.h"

namespace mwif::wire {

Json problem(const Error& error) {
  return Json::object({{"error", Json::object({{"code", error.code()},
                                               {"message", error.what()},
                                               {"hint", error.hint()}})}});
}

}  // namespace mwif::wire
