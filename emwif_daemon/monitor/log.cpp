#include "emwif_daemon/monitor/log.h"

#include <cstdio>

#include "common/base/text.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"

namespace mwif::server {

void log_line(const std::string& text) {
  const std::string line = now().text() + " " + printable(squeeze(text)) + "\n";
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

}  // namespace mwif::server
