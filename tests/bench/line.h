#pragma once

#include <memory>

#include "common/journal/wire.h"

namespace mwif::test {

/// One HTTP connection to a daemon on this machine. It takes less of the processor than libcurl.
class Line {
 public:
  explicit Line(const std::string& url);

  [[nodiscard]] wire::Reply post(std::string_view route, std::string_view body);

 private:
  struct Socket;

  std::shared_ptr<Socket> socket_;
};

}  // namespace mwif::test
