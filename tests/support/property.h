#pragma once

#include <rapidcheck.h>

#include <sstream>

#include "tests/support/check.h"

namespace mwif::test {

/// Checks a RapidCheck property on 200 cases from a fixed seed.
template <class Property>
void check_property(const Property& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1939;
  parameters.maxSuccess = 200;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace mwif::test
