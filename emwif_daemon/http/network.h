#pragma once

#include <optional>

#include "common/base/bytes.h"

namespace mwif::server {

/// An IP address. One of version 4 is held as ::ffff:a.b.c.d.
class IpAddress {
 public:
  [[nodiscard]] static std::optional<IpAddress> parse(std::string_view text);

  [[nodiscard]] ByteView bytes() const { return bytes_; }
  [[nodiscard]] bool is_loopback() const;
  /// What one customer of a provider controls: the address, or in version 6 its /64.
  [[nodiscard]] Bytes customer() const;

 private:
  Bytes bytes_ = Bytes(16, '\0');
};

/// An address, or a range such as 10.0.0.0/8.
class Network {
 public:
  [[nodiscard]] static std::optional<Network> parse(std::string_view text);

  [[nodiscard]] bool holds(const IpAddress& address) const;

 private:
  IpAddress base_;
  std::size_t bits_ = 0;
};

}  // namespace mwif::server
