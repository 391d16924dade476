#include "tests/support/sizes.h"

#include "common/base/limits.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

TEST_CASE("an email of 500 entries and 21 events is under 32 KiB") {
  CHECK(size_of_busy_email() < 32 * limits::kib);
}

TEST_CASE("an attachment of 18 MiB needs under 128 MiB of memory") {
  const bool sanitized = number_in("MWIF_TEST_SANITIZED", 0) != 0;
  for (const auto& peak : memory_for_large_attachment()) {
    INFO(peak.first);
    CHECK(peak.second > 18 * limits::mib);
    CHECK((sanitized || peak.second < 128 * limits::mib));
  }
}

}  // namespace
}  // namespace mwif::test
