#include "emwif_daemon/http/network.h"

#include <Poco/Net/IPAddress.h>

#include "common/base/text.h"

namespace mwif::server {
namespace {

constexpr ByteView version_4_prefix("\0\0\0\0\0\0\0\0\0\0\xff\xff", 12);

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  // Some proxies add the client's port, and then put version 6 in brackets.
  Strings parts = split(trim(text), "[]%");
  std::string host = parts.size() > 1 && parts.front().empty() ? parts[1] : parts.front();
  if (std::ranges::count(host, ':') == 1) {
    host.resize(host.find(':'));
  }
  Poco::Net::IPAddress parsed;
  // Poco would also take "1" and "0x7f.1".
  const bool dotted =
      split(host, ".").size() == 4 && host.find_first_not_of("0123456789.") == std::string::npos;
  if ((!dotted && !contains(host, ':')) || !Poco::Net::IPAddress::tryParse(host, parsed)) {
    return std::nullopt;
  }
  IpAddress address;
  address.bytes_.assign(static_cast<const char*>(parsed.addr()), parsed.length());
  address.bytes_.insert(0, address.bytes_.size() == 4 ? version_4_prefix : "");
  return address;
}

bool IpAddress::is_loopback() const {
  return bytes_.starts_with(version_4_prefix) ? bytes_[version_4_prefix.size()] == 127
                                              : bytes_ == Bytes(15, '\0') + '\1';
}

Bytes IpAddress::customer() const {
  return bytes_.starts_with(version_4_prefix) ? bytes_ : bytes_.substr(0, 8);
}

std::optional<Network> Network::parse(std::string_view text) {
  const Strings parts = split(text, "/");
  const auto base = IpAddress::parse(parts.front());
  const int width = contains(parts.front(), ':') && !contains(parts.front(), '.') ? 128 : 32;
  const int bits = parts.size() == 1 ? width : parse_int(parts.back()).value_or(-1);
  if (!base || parts.size() > 2 || bits < 0 || bits > width) {
    return std::nullopt;
  }
  Network network;
  network.base_ = *base;
  network.bits_ = static_cast<std::size_t>(bits) + static_cast<std::size_t>(128 - width);
  return network;
}

bool Network::holds(const IpAddress& address) const {
  const std::size_t whole = bits_ / 8;
  const auto differing = [&] {
    return static_cast<unsigned char>(address.bytes()[whole] ^ base_.bytes()[whole]);
  };
  return address.bytes().substr(0, whole) == base_.bytes().substr(0, whole) &&
         (bits_ % 8 == 0 || (differing() >> (8 - (bits_ % 8))) == 0);
}

}  // namespace mwif::server
