// All that a client sends on one connection, to the daemon's reader of HTTP.

#include <Poco/Net/StreamSocketImpl.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <thread>

#include "common/base/limits.h"
#include "emwif_daemon/http/visit.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

/// The most that the daemon reads at once.
constexpr std::size_t largest_packet = 16 * limits::kib;

struct Heard {
  Strings requests;  ///< Those that reached the site.
  std::vector<int> statuses;

  bool operator==(const Heard&) const = default;
};

server::Handlers handlers_into(Heard& heard, Strings& bodies) {
  return {
      [&heard, &bodies](const server::HttpRequest& request) {
        bodies.push_back(request.body);
        heard.requests.push_back(join({request.method, request.path, request.query, request.host,
                                       request.forwarded_for.value_or("-"), request.body},
                                      "\n"));
        return server::HttpResponse{request.body.size() == request.length ? 200 : 500};
      },
      [](const server::HttpRequest& request) {
        return request.path == "/shut" ? std::optional(server::HttpResponse{403}) : std::nullopt;
      },
      [&heard](const server::HttpRequest& /*request*/, const server::HttpResponse& response,
               std::chrono::microseconds /*took*/) { heard.statuses.push_back(response.status); }};
}

/// This kind of socket gives the daemon one packet for each read.
Heard hear_in_packets(ByteView input, std::size_t packet) {
  std::array<int, 2> ends{};
  expect(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0,
         "there is a pair of sockets");
  const Descriptor client(ends[0]);
  Poco::Net::StreamSocket socket(new Poco::Net::StreamSocketImpl(ends[1]));
  Heard heard;
  Strings bodies;
  std::size_t answers = 0;
  {
    const std::jthread sender([&] {
      for (std::size_t start = 0; start < input.size(); start += packet) {
        const Bytes piece(input.substr(start, packet));
        ::send(client.get(), piece.data(), piece.size(), MSG_NOSIGNAL);
      }
      ::shutdown(client.get(), SHUT_WR);
    });
    const std::jthread listener([&] {
      for (Bytes answer(largest_packet, '\0');
           ::recv(client.get(), answer.data(), answer.size(), 0) > 0;) {
        answers += answer.starts_with("HTTP/1.1 ") && !answer.starts_with("HTTP/1.1 100") ? 1U : 0U;
      }
    });
    server::Doorman doorman(1);
    serve_visit(socket, {}, handlers_into(heard, bodies), doorman,
                doorman.admit("", [] {}).value());
    // What it has left unread must not keep the sender waiting.
    for (Bytes rest(largest_packet, '\0'); ::recv(ends[1], rest.data(), rest.size(), 0) > 0;) {
    }
    ::shutdown(ends[1], SHUT_WR);
  }
  expect(answers == heard.statuses.size(), "each request that is logged gets one answer");
  expect(!contains(heard.statuses, 500), "a body has its declared length");
  std::size_t used = 0;
  for (const Bytes& body : bodies) {
    used = input.find(body, used);
    expect(used != ByteView::npos, "no byte is in two bodies");
    used += body.size();
  }
  return heard;
}

Strings http_seeds() {
  const std::string get = "GET /v1/games?page=2 HTTP/1.1\r\nHost: dice.example.org\r\n\r\n";
  const auto post = [](const char* fields, const std::string& body) {
    return fmt::format("POST /v1/events HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", fields,
                       body.size(), body);
  };
  return {get,
          "HEAD / HTTP/1.0\n\n",
          post("Content-Type: application/json\r\n", R"({"format":1})") + get,
          post("Expect: 100-continue\r\nX-Forwarded-For: 192.0.2.1,\r\n ::1\r\n", get) + get,
          get + post("Forwarded: for=a\r\nConnection: close\r\nOrigin: null\r\n", "a=b") + get,
          post("X-Transfer-Encoding: chunked\r\nX-Content-Length: 1\r\n", "0\r\n\r\n"),
          post("", Bytes(largest_packet + 1, 'x')) + "GET /shutter HTTP/1.1\r\n\r\n"};
}

void run_http(ByteView input) {
  const Heard heard = hear_in_packets(input, largest_packet);
  // A request that starts as TLS does is refused as soon as that is seen.
  expect(contains(input, '\x16') ||
             hear_in_packets(input, 1 + (input.size() % 7) + (input.size() / 100)) == heard,
         "how the bytes arrive changes nothing");
  if (heard.statuses.empty() || heard.statuses.back() != 200) {
    refuse("bad-request", "it is refused, or cut short");
  }
}

}  // namespace

Target http_target() { return {"http", http_seeds, run_http}; }

}  // namespace mwif::fuzz
