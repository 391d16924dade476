#pragma once

// A server's other clients: curl, and a bare socket.

#include "tests/support/process.h"

namespace mwif::test {

struct WebReply {
  int status = 0;  ///< 0 where there was none.
  std::string headers;
  std::string body;
};

[[nodiscard]] WebReply curl(const std::string& url, const Strings& flags = {});

/// A connection to a daemon on loopback.
class RawClient {
 public:
  explicit RawClient(const std::string& url);

  /// Returns whether the connection took it.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  bool send(ByteView bytes) const;
  /// All that comes until the server closes.
  [[nodiscard]] Bytes read_to_end() const;
  [[nodiscard]] bool is_closed() const;

 private:
  Descriptor socket_;
};

/// The first match of a regular expression. The test fails if there is none.
[[nodiscard]] std::string found_in(const std::string& text, const std::string& pattern);

}  // namespace mwif::test
