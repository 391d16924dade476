// Clients that are slow, idle, many or malformed.

#include <csignal>
#include <list>
#include <thread>

#include "common/platform/system.h"
#include "tests/support/web.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

constexpr const char* long_post = "POST /v1/events HTTP/1.1\r\nContent-Length: 12000000\r\n\r\n";

std::string raw_answer(const Daemon& daemon, const std::string& request) {
  const RawClient client(daemon.url());
  client.send(request);
  return client.read_to_end();
}

}  // namespace

TEST_CASE("500 idle and 500 trickling connections do not stop a roll, and are cut off") {
  REQUIRE(allow_open_files(1200) >= 1200);
  Hosting hosting;
  SUBCASE("with the usual number of places") { hosting.speed = 2; }
  SUBCASE("with far fewer places than that") { hosting.sections = "[limits]\nconnections = 50"; }
  const Daemon daemon(hosting);
  const Game game(daemon.url(), cast_of(2));
  std::list<RawClient> idle;
  std::list<RawClient> trickling;
  for (int count = 0; count < 500; ++count) {
    idle.emplace_back(daemon.url());
    trickling.emplace_back(daemon.url())
        .send(count % 2 == 0 ? "GET / HTTP/1.1\r\nSlow: " : long_post);
  }
  const std::jthread trickle([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (const RawClient& client : trickling) {
        client.send("x");
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  });
  game.begin_impulse();
  CHECK(game["Anna"].json({"roll", "land-combat"}).at("total").integer() >= 1);
  if (hosting.sections.empty()) {
    wait_until([&] {
      return std::ranges::all_of(idle, &RawClient::is_closed) &&
             std::ranges::all_of(trickling, &RawClient::is_closed);
    });
    check_has(curl(daemon.url() + "/metrics").body, "\nemwif_connections 1\n");
  } else {
    CHECK(std::ranges::count_if(idle, &RawClient::is_closed) >= 450);
  }
}

TEST_CASE("large bodies that never end use bounded memory, and do not stop a roll") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  std::list<RawClient> hoarders;
  const Bytes most = repeated("x", 11'000'000);
  for (int count = 0; count < 20; ++count) {
    hoarders.emplace_back(daemon.url()).send(long_post + most);
  }
  game.begin_impulse();
  // 96 MiB hold nine of them.
  CHECK(std::ranges::count_if(hoarders, &RawClient::is_closed) >= 10);
}

TEST_CASE("what is not a proper request gets a clear refusal") {
  const Daemon daemon;
  const std::map<std::string, std::string> cases = {
      {"NONSENSE\r\n\r\n", "400 Bad Request"},
      {"\x16\x03\x01", "this is not an HTTP request"},
      {"GET / HTTP/1.1\r\nLong: " + std::string(17'000, 'x') + "\r\n\r\n",
       "headers are at most 16 KiB"},
      {"POST /v1/events HTTP/1.1\r\nContent-Length: -1\r\n\r\n", "is not one number"},
      {"POST /v1/events HTTP/1.1\r\nContent-Length: 0\r\nContent-Length: 5\r\n\r\n",
       "is not one number"},
      {"GET /%2e%2e/server.key HTTP/1.0\r\n\r\n", "404 Not Found"},
      {"GET /v1/events HTTP/1.0\r\n\r\n", "\r\nAllow: POST\r\n"},
      {"POST /healthz HTTP/1.0\r\n\r\n", "\r\nAllow: GET, HEAD\r\n"},
      {"PUT /check HTTP/1.0\r\n\r\n", "\r\nAllow: GET, HEAD, POST\r\n"},
      {"DELETE /games HTTP/1.0\r\n\r\n", "405 Method Not Allowed"}};
  for (const auto& [request, words] : cases) {
    check_has(raw_answer(daemon, request), words);
  }
  const TempFolder folder;
  const Path large = folder.file("large", repeated("x", 13'000'000));
  for (const char* expect : {"Expect:", "Expect: 100-continue"}) {
    const WebReply reply =
        curl(daemon.url() + "/v1/events", {"-H", expect, "--data-binary", "@" + large.string()});
    CHECK(reply.status == 413);
    check_has(reply.body, "a request is at most 12 MiB");
  }
  CHECK(curl(daemon.url() + "/check",
             {"--data-binary", "@" + folder.file("some", repeated("x", 3'000'000)).string()})
            .status == 413);
  CHECK(curl(daemon.url() + "/v1/journal", {"-d", repeated("[]", 3000)}).status == 413);
  CHECK(
      curl(daemon.url() + "/v1/events", {"-H", "Transfer-Encoding: chunked", "-d", "{}"}).status ==
      411);

  // Requests can follow each other on one connection, and HEAD gets no body.
  const std::string answers = raw_answer(
      daemon,
      "POST /v1/journal HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}HEAD /healthz HTTP/1.1\r\n\r\n"
      "GET /v1/server HTTP/1.1\r\nConnection: close\r\n\r\n");
  check_has(answers, "400 Bad Request");
  check_lacks(answers, R"({"status")");
  check_has(answers, daemon.key());
}

TEST_CASE("a stop waits for no idle client, and loses no answered roll") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const RawClient idle(daemon.url());
  std::map<std::string, std::string> answered;
  std::jthread player([&] {
    for (int hex = 0;; ++hex) {
      const Run roll =
          game["Anna"].tries({"--json", "roll", "land-combat", "--for", std::to_string(hex)});
      if (roll.code != 0) {
        return;
      }
      answered[std::to_string(hex)] = roll.json().at("serial").text();
    }
  });
  wait_until([&] { return split(daemon.log(), "\n").size() > 40; });
  daemon.stop(SIGTERM);
  player.join();
  CHECK(daemon.log().ends_with(" stopped\n"));
  CHECK(!path_exists(daemon.data() / "emwif.db-wal"));
  daemon.start();
  REQUIRE(!answered.empty());
  for (const auto& [hex, serial] : answered) {
    CHECK(game["Anna"].json({"roll", "land-combat", "--for", hex}).at("serial").text() == serial);
  }
}

}  // namespace mwif::test
