#include "emwif_daemon/http/visit.h"

#include <Poco/Net/HTTPRequest.h>
#include <Poco/Net/HTTPResponse.h>
#include <fmt/core.h>

#include <sstream>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/journal/wire.h"

namespace mwif::server {

HttpResponse HttpResponse::problem(int status, const Error& error) {
  return {status, wire::problem(error).text()};
}

namespace {

using Stage = Doorman::Stage;

constexpr std::size_t piece_size = 16 * limits::kib;

HttpResponse malformed(int status, const std::string& message) {
  return HttpResponse::problem(
      status,
      {Fault::refused, status == 400 || status == 411 ? "bad-request" : "too-large", message});
}

class Visit {
 public:
  Visit(Poco::Net::StreamSocket& socket, const Handlers& handlers, Doorman& doorman,
        Doorman::Ticket ticket)
      : socket_(&socket), handlers_(&handlers), doorman_(&doorman), ticket_(ticket) {}

  /// Returns whether another request may follow.
  bool exchange(const IpAddress& peer) {
    HttpRequest request;
    request.peer = peer;
    const std::optional<std::size_t> head = receive_head();
    if (!head) {
      return false;
    }
    std::optional<HttpResponse> refusal = read_head(*head, request);
    refusal = refusal ? refusal : handlers_->screen(request);
    if ((!refusal && !receive_body(request)) || !doorman_->enter(ticket_, Stage::working)) {
      return false;
    }
    const Doorman::Clock::time_point start = Doorman::Clock::now();
    const HttpResponse response = refusal ? *refusal : handlers_->answer(request);
    handlers_->record(
        request, response,
        std::chrono::duration_cast<std::chrono::microseconds>(Doorman::Clock::now() - start));
    request.body = Bytes();
    keep_alive_ = keep_alive_ && !refusal;
    send_response(response);
    doorman_->hold(ticket_, 0);
    if (!doorman_->enter(ticket_, Stage::reading)) {
      return false;
    }
    // To close on a client that is still sending would destroy the answer on its way.
    for (std::size_t unread = refusal ? request.length : 0; buffer_.size() < unread && receive();) {
      unread -= std::min(unread, std::exchange(buffer_, {}).size());
    }
    return keep_alive_;
  }

 private:
  /// Returns false at the connection's end.
  bool receive() {
    std::array<char, piece_size>
        piece;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled below
    const int count = socket_->receiveBytes(piece.data(), static_cast<int>(piece.size()));
    buffer_.append(piece.data(), static_cast<std::size_t>(std::max(count, 0)));
    return count > 0;
  }

  /// The length of the headers, or of as much as is too long for them.
  std::optional<std::size_t> receive_head() {
    while (true) {
      if (const std::size_t end = std::min(buffer_.find("\n\r\n"), buffer_.find("\n\n"));
          end != Bytes::npos) {
        return buffer_.find('\n', end + 1) + 1;
      }
      // A TLS handshake, sent to a plain port, has no end of that kind.
      if (buffer_.size() > limits::header_bytes || buffer_.starts_with('\x16')) {
        return buffer_.size();
      }
      if (!receive()) {
        return std::nullopt;
      }
    }
  }

  std::optional<HttpResponse> read_head(std::size_t length, HttpRequest& request) {
    std::istringstream text(buffer_.substr(0, length));
    buffer_.erase(0, length);
    head_only_ = false;
    if (length > limits::header_bytes) {
      return malformed(431, fmt::format("a request's headers are at most {} KiB",
                                        limits::header_bytes / limits::kib));
    }
    Poco::Net::HTTPRequest head;
    try {
      head.read(text);
    } catch (const Poco::Exception&) {
      return malformed(400, "this is not an HTTP request");
    }
    const std::string& target = head.getURI();
    head_only_ = head.getMethod() == "HEAD";
    keep_alive_ = head.getKeepAlive() && head.getVersion() == "HTTP/1.1";
    awaits_leave_ = head.getExpectContinue();
    request.method = head_only_ ? "GET" : head.getMethod();
    request.path = target.substr(0, target.find('?'));
    request.query = target.substr(std::min(request.path.size() + 1, target.size()));
    request.content_type = head.getContentType();
    const std::string absent;
    request.host = head.get("Host", absent);
    request.origin = head.get("Origin", absent);
    request.authorization = head.get("Authorization", absent);
    return read_fields(head, request);
  }

  static std::optional<HttpResponse> read_fields(const Poco::Net::HTTPRequest& head,
                                                 HttpRequest& request) {
    Strings lengths;
    for (const auto& [spelt, value] : head) {
      const std::string name = lower(spelt);
      if (name == "x-forwarded-for" || name == "forwarded" || name == "x-real-ip") {
        request.forwarded_for =
            request.forwarded_for.value_or("") + (name == "x-forwarded-for" ? "," + value : "");
      } else if (name == "content-length") {
        lengths.push_back(value);
      } else if (name == "transfer-encoding") {
        request.length = limits::request_bytes;
        return malformed(411, "a request's body needs a Content-Length");
      }
    }
    if (lengths.size() > 1 || !std::ranges::all_of(lengths, is_digits)) {
      return malformed(400, "the Content-Length is not one number");
    }
    request.length = lengths.empty()
                         ? 0
                         : static_cast<std::size_t>(parse_int(lengths.front()).value_or(INT32_MAX));
    if (request.length > limits::request_bytes) {
      return malformed(
          413, fmt::format("a request is at most {} MiB", limits::request_bytes / limits::mib));
    }
    return std::nullopt;
  }

  bool receive_body(HttpRequest& request) {
    if (buffer_.size() < request.length && !doorman_->enter(ticket_, Stage::reading)) {
      return false;
    }
    if (awaits_leave_) {
      send("HTTP/1.1 100 Continue\r\n\r\n");
    }
    while (buffer_.size() < request.length) {
      const std::size_t before = buffer_.size();
      if (!receive()) {
        return false;
      }
      doorman_->note_progress(ticket_, buffer_.size() - before);
      doorman_->hold(ticket_, buffer_.size());
    }
    request.body = std::exchange(buffer_, buffer_.substr(request.length));
    request.body.resize(request.length);
    return true;
  }

  void send(ByteView bytes) {
    while (!bytes.empty()) {
      const ByteView piece = bytes.substr(0, piece_size);
      const int count = socket_->sendBytes(piece.data(), static_cast<int>(piece.size()));
      if (count <= 0) {
        throw Poco::IOException("the connection has ended");
      }
      bytes.remove_prefix(static_cast<std::size_t>(count));
      doorman_->note_progress(ticket_, static_cast<std::size_t>(count));
    }
  }

  void send_response(const HttpResponse& response) {
    Poco::Net::HTTPResponse head("HTTP/1.1",
                                 static_cast<Poco::Net::HTTPResponse::HTTPStatus>(response.status));
    head.setDate(Poco::Timestamp());
    head.setKeepAlive(keep_alive_);
    head.setContentType(response.content_type);
    head.setContentLength64(static_cast<std::int64_t>(
        response.body.size() + (response.file.empty() ? 0 : size_of_file(response.file))));
    head.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) {
      head.set(name, value);
    }
    std::ostringstream text;
    head.write(text);
    doorman_->enter(ticket_, Stage::writing);
    doorman_->hold(ticket_, response.body.size());
    const ByteView body = head_only_ ? ByteView() : response.body;
    send(text.str().append(body.substr(0, piece_size)));
    send(body.substr(std::min(piece_size, body.size())));
    if (!response.file.empty() && !head_only_) {
      read_pieces(response.file, [this](ByteView piece) { send(piece); });
    }
  }

  Poco::Net::StreamSocket* socket_;
  const Handlers* handlers_;
  Doorman* doorman_;
  Doorman::Ticket ticket_;
  Bytes buffer_;
  bool keep_alive_ = false;
  bool head_only_ = false;
  bool awaits_leave_ = false;
};

}  // namespace

void serve_visit(Poco::Net::StreamSocket& socket, const IpAddress& peer, const Handlers& handlers,
                 Doorman& doorman, Doorman::Ticket ticket) {
  try {
    for (Visit visit(socket, handlers, doorman, ticket); visit.exchange(peer);) {
    }
  } catch (const std::exception&) {
    return;  // The client has gone, or was cut off.
  }
}

}  // namespace mwif::server
