#include "tests/bench/line.h"

#include <Poco/Net/StreamSocket.h>
#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace mwif::test {

struct Line::Socket {
  Poco::Net::StreamSocket stream;
  std::array<char, 16384> piece{};

  void read_more(Bytes& bytes) {
    const int count = stream.receiveBytes(piece.data(), static_cast<int>(piece.size()));
    if (count <= 0) {
      throw std::runtime_error("the server has hung up");
    }
    bytes.append(piece.data(), static_cast<std::size_t>(count));
  }
};

Line::Line(const std::string& url) : socket_(std::make_shared<Socket>()) {
  socket_->stream.connect(Poco::Net::SocketAddress(replace_all(url, "http://", "")));
  socket_->stream.setNoDelay(true);
  socket_->stream.setReceiveTimeout(Poco::Timespan(60, 0));
}

wire::Reply Line::post(std::string_view route, std::string_view body) {
  const std::string request = fmt::format(
      "POST {} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
      "{}\r\n\r\n{}",
      route, body.size(), body);
  socket_->stream.sendBytes(request.data(), static_cast<int>(request.size()));

  constexpr std::string_view blank_line = "\r\n\r\n";
  Bytes reply;
  while (reply.find(blank_line) == Bytes::npos) {
    socket_->read_more(reply);
  }
  const auto number_after = [&](std::string_view words) {
    return std::stoi(reply.substr(reply.find(words) + words.size(), 10));
  };
  const std::size_t start = reply.find(blank_line) + blank_line.size();
  const auto length = static_cast<std::size_t>(number_after("Content-Length: "));
  while (reply.size() < start + length) {
    socket_->read_more(reply);
  }
  return {number_after("HTTP/1.1 "), reply.substr(start)};
}

}  // namespace mwif::test
