#include "common/journal/wire.h"

namespace mwif::wire {

Submission Submission::from_bytes(std::string_view bytes) { return decode<Submission>(bytes); }

std::string Submission::bytes() const { return encode(*this); }

Page Page::from_bytes(std::string_view bytes) { return decode<Page>(bytes); }

std::string Page::bytes() const { return encode(*this); }

Json problem(const Error& error) {
  return Json::object({{"error", Json::object({{"code", error.code()},
                                               {"message", error.what()},
                                               {"hint", error.hint()}})}});
}

}  // namespace mwif::wire
