#include "tests/support/web.h"

#include <netinet/in.h>
#include <regex.h>
#include <sys/socket.h>

#include "tests/support/check.h"

namespace mwif::test {

WebReply curl(const std::string& url, const Strings& flags) {
  const TempFolder folder;
  Strings command = {"curl",      "-s",
                     "--noproxy", "*",
                     "-m",        "60",
                     "-D",        folder.file("headers", ""),
                     "-o",        folder.file("body", ""),
                     "-w",        "%{http_code}",
                     url};
  command.insert(command.end(), flags.begin(), flags.end());
  const int status = parse_int(run(command).out).value_or(0);
  return {status, contents(folder / "headers"), contents(folder / "body")};
}

RawClient::RawClient(const std::string& url)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(parse_int(split(url, ":").back()).value()));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (socket_.get() < 0) {
    throw std::system_error(errno, std::generic_category(), "socket");
  }
  REQUIRE(::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) ==
          0);
}

bool RawClient::send(ByteView bytes) const {
  return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

Bytes RawClient::read_to_end() const {
  Bytes all;
  Bytes piece(4096, '\0');
  for (ssize_t count = 1; count > 0;
       all.append(piece, 0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)))) {
    count = ::recv(socket_.get(), piece.data(), piece.size(), 0);
  }
  return all;
}

bool RawClient::is_closed() const {
  char byte = 0;
  const ssize_t count = ::recv(socket_.get(), &byte, 1, MSG_DONTWAIT | MSG_PEEK);
  return count == 0 || (count < 0 && errno != EAGAIN);
}

std::string found_in(const std::string& text, const std::string& pattern) {
  regex_t expression{};
  REQUIRE(regcomp(&expression, pattern.c_str(), REG_EXTENDED) == 0);
  regmatch_t match{};
  const bool found = regexec(&expression, text.c_str(), 1, &match, 0) == 0;
  regfree(&expression);
  REQUIRE_MESSAGE(found, pattern, " is not in ", text);
  return text.substr(static_cast<std::size_t>(match.rm_so),
                     static_cast<std::size_t>(match.rm_eo - match.rm_so));
}

}  // namespace mwif::test
