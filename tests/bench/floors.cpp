#include "tests/bench/floors.h"

#include <Poco/Net/ServerSocket.h>
#include <Poco/Net/StreamSocket.h>

#include <array>
#include <condition_variable>
#include <ctime>
#include <mutex>

#include "common/crypto/openssl.h"
#include "common/crypto/primitives.h"
#include "common/platform/sqlite.h"
#include "tests/bench/line.h"
#include "tests/support/process.h"

namespace mwif::test {
namespace {

constexpr int floor_samples = 200;

double processor_seconds_for(const std::function<void()>& work) {
  const auto clock = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
  };
  const double start = clock();
  work();
  return clock() - start;
}

std::pair<double, double> sample_signature(EVP_PKEY* key) {
  const Bytes message = random_bytes(128);
  Bytes signature(64, '\0');
  std::size_t size = signature.size();
  const openssl::DigestContext signer(EVP_MD_CTX_new());
  const openssl::DigestContext verifier(EVP_MD_CTX_new());
  openssl::must(EVP_DigestSignInit(signer.get(), nullptr, nullptr, nullptr, key) == 1 &&
                    EVP_DigestVerifyInit(verifier.get(), nullptr, nullptr, nullptr, key) == 1,
                "start");
  const double signing = processor_seconds_for([&] {
    openssl::must(EVP_DigestSign(signer.get(), openssl::out(signature), &size, openssl::in(message),
                                 message.size()) == 1,
                  "sign");
  });
  return {signing, processor_seconds_for([&] {
            openssl::must(EVP_DigestVerify(verifier.get(), openssl::in(signature), size,
                                           openssl::in(message), message.size()) == 1,
                          "verify");
          })};
}

double median_time_of(const std::function<void()>& work) {
  Samples times(floor_samples);
  std::ranges::generate(times, [&] { return seconds_for(work); });
  return median(times);
}

}  // namespace

SignatureCost signature_cost_during(const std::function<void()>& work) {
  Samples signing;
  Samples verifying;
  {
    const std::jthread sampler([&](const std::stop_token& stop) {
      const openssl::Key key = openssl::private_key(EVP_PKEY_ED25519, random_secret());
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any pause;
      while (signing.empty() || !stop.stop_requested()) {
        // Cold caches would lower the floor.
        static_cast<void>(sample_signature(key.get()));
        const auto [to_sign, to_verify] = sample_signature(key.get());
        signing.push_back(to_sign);
        verifying.push_back(to_verify);
        pause.wait_for(lock, stop, std::chrono::milliseconds(30), [] { return false; });
      }
    });
    work();
  }
  return {std::move(signing), std::move(verifying)};
}

double commit_time() {
  const TempFolder folder;
  const sql::Database database(folder / "floor.db");
  database.run("CREATE TABLE rows (text TEXT)");
  // A log that has been used before is quicker to sync than one that grows.
  database.run("INSERT INTO rows VALUES (zeroblob(8000000))");
  database.run("PRAGMA wal_checkpoint(RESTART)");
  return median_time_of([&] { database.run("INSERT INTO rows VALUES ('a row')"); });
}

double empty_round_trip() {
  Poco::Net::ServerSocket listener(Poco::Net::SocketAddress("127.0.0.1:0"));
  const std::jthread answerer([&] {
    constexpr std::string_view empty = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
    Poco::Net::StreamSocket socket = listener.acceptConnection();
    std::array<char, 1024> request{};
    while (socket.receiveBytes(request.data(), request.size()) > 0) {
      socket.sendBytes(empty.data(), empty.size());
    }
  });
  Line line("http://" + listener.address().toString());
  return median_time_of([&] { static_cast<void>(line.post("/", "")); });
}

}  // namespace mwif::test
