// The parts of the server's gate that need no server.

#include "emwif_daemon/gate/rate.h"
#include "emwif_daemon/http/doorman.h"
#include "emwif_daemon/http/network.h"
#include "tests/support/check.h"

namespace mwif::test {

using server::Doorman;
using server::IpAddress;
using server::Network;

TEST_CASE("a rate allows a burst, and then its steady flow") {
  using std::chrono::seconds;
  server::Rate rate(6, seconds(60));
  const auto start = server::Rate::Clock::now();
  CHECK(!rate.take("anna", 5, start));
  CHECK(!rate.take("anna", 1, start));
  CHECK(rate.take("anna", 1, start).value().count() == 10);
  CHECK(!rate.take("boris", 100, start));
  CHECK(rate.take("anna", 2, start + seconds(11)).value().count() == 9);
  CHECK(!rate.take("anna", 1, start + seconds(11)));
  // A long rest buys no more than one burst.
  CHECK(!rate.take("anna", 6, start + seconds(6000)));
  CHECK(rate.take("anna", 1, start + seconds(6000)).has_value());
}

TEST_CASE("a network holds its addresses, in either version") {
  const auto holds = [](const char* network, const char* address) {
    return Network::parse(network).value().holds(IpAddress::parse(address).value());
  };
  CHECK(holds("10.0.0.0/9", "10.127.255.255"));
  CHECK(!holds("10.0.0.0/9", "10.128.0.0"));
  CHECK(holds("192.0.2.1", "::ffff:192.0.2.1"));
  CHECK(holds("192.0.2.1", "192.0.2.1:4711"));
  CHECK(holds("2001:db8::/32", "[2001:db8::1]:443"));
  CHECK(!holds("0.0.0.0/0", "2001:db8::1"));
  CHECK(IpAddress::parse("::1").value().is_loopback());
  CHECK(!IpAddress::parse("::7f00:1").value().is_loopback());
  for (const char* bad :
       {"", "1", "0x7f.0.0.1", "example.org", "10.0.0.0/33", "10.0.0.0/", "1.2.3.256", "::1/129"}) {
    CHECK_MESSAGE(!Network::parse(bad), bad);
  }
}

TEST_CASE("memory is taken back from the network that holds the most") {
  Doorman doorman(1000);
  Strings out;
  const auto admit = [&](const char* network) {
    return doorman.admit(network, [&out, network] { out.emplace_back(network); }).value();
  };
  for (int count = 0; count < 96; ++count) {
    doorman.hold(admit("crowd"), Doorman::memory_bytes / 96);
  }
  doorman.hold(admit("home"), Doorman::memory_bytes / 48);
  CHECK(out == Strings{"crowd", "crowd"});
}

TEST_CASE(
    "a full server turns out the oldest of the largest crowd, and nobody who is being served") {
  Doorman doorman(3);
  Strings out;
  const auto admit = [&](const char* network, const char* name) {
    return doorman.admit(network, [&out, name] { out.emplace_back(name); });
  };
  const auto honest = admit("home", "honest").value();
  static_cast<void>(admit("crowd", "first"));
  static_cast<void>(admit("crowd", "second"));
  const auto third = admit("crowd", "third").value();
  const auto fourth = admit("crowd", "fourth").value();
  CHECK(out == Strings{"first", "second"});
  for (const auto guest : {honest, third, fourth}) {
    doorman.enter(guest, Doorman::Stage::working);
  }
  CHECK(!admit("crowd", "fifth"));
  doorman.close();
  CHECK(out.size() == 2);
  CHECK(doorman.enter(honest, Doorman::Stage::writing));
  CHECK(!doorman.enter(honest, Doorman::Stage::reading));
}

}  // namespace mwif::test
