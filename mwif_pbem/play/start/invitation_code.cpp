#include "mwif_pbem/play/start/invitation_code.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/crypto/bech32.h"
#include "mwif_pbem/link/http_client.h"
#include "mwif_pbem/link/server_queries.h"
#include "mwif_pbem/post/out/due_emails.h"

namespace mwif {
namespace {

constexpr std::string_view code_prefix = "mwif";
constexpr std::string_view code_start = "mwif1";
constexpr char code_version = 1;
constexpr std::size_t key_mark_bytes = 6;
/// The version, whether plain HTTP is accepted, and the seat. Then come the mark, the game, the
/// secret and the URL.
constexpr std::size_t heading_bytes = 3;
constexpr std::size_t fixed_bytes = heading_bytes + key_mark_bytes + (2 * Digest::size);
constexpr std::size_t shortest_code = fixed_bytes * 8 / 5;
constexpr std::size_t longest_code = 600;
constexpr std::size_t most_searched = 16 * std::size_t{1024};

Bytes mark_of(const PublicKey& key) {
  return Bytes(sha256(key.text()).bytes().substr(0, key_mark_bytes));
}

/// The runs of ASCII letters and digits, in lower case. All else is what mail and chat programs
/// add.
Strings runs_in(std::string_view typed) {
  std::string plain = lower(typed.substr(0, most_searched));
  std::ranges::replace_if(
      plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
  return split_list(plain, " ");
}

InvitationCode code_from(ByteView bytes) {
  if (!bytes.empty() && bytes.front() > code_version) {
    refuse_newer_format("this invitation");
  }
  if (bytes.size() <= fixed_bytes || bytes[0] != code_version ||
      static_cast<unsigned char>(bytes[2]) >= limits::max_players) {
    refuse("bad-code", "this is no invitation that mwif-pbem has written");
  }
  const auto digest_at = [&](std::size_t index) {
    return Digest::from_bytes(
        bytes.substr(heading_bytes + key_mark_bytes + (index * Digest::size), Digest::size));
  };
  InvitationCode code{std::string(bytes.substr(fixed_bytes)),
                      bytes[1] != 0,
                      Bytes(bytes.substr(heading_bytes, key_mark_bytes)),
                      {digest_at(0)},
                      {Seat(static_cast<std::size_t>(bytes[2])), digest_at(1)}};
  check_server_url(code.url);
  return code;
}

}  // namespace

bool InvitationCode::is_meant(std::string_view typed) {
  const std::string letters = join(runs_in(typed), "");
  const bool pathless = typed.find_first_of("/\\.") == std::string_view::npos;
  const std::size_t start = letters.find(code_start);
  return start == std::string::npos
             ? pathless && letters.size() >= shortest_code
             : letters.size() - start >= (pathless ? shortest_code / 4 : shortest_code);
}

InvitationCode InvitationCode::find_in(std::string_view typed) {
  const Strings runs = runs_in(typed);
  std::vector<InvitationCode> found;
  for (auto first = runs.begin(); first != runs.end(); ++first) {
    std::string code;
    for (auto run = first; run != runs.end() && code.size() < longest_code &&
                           code_start.starts_with(code.substr(0, code_start.size()));
         ++run) {
      code += *run;
      if (const auto bytes =
              code.size() < shortest_code ? std::nullopt : bytes_from_bech32(code_prefix, code)) {
        found.push_back(code_from(*bytes));
        break;
      }
    }
  }
  if (found.empty()) {
    refuse("bad-code", "the invitation's code has a typo, or a part of it is missing",
           fmt::format("Copy all of it again. It starts with {}, and can span several lines.",
                       code_start));
  }
  if (std::ranges::any_of(
          found, [&](const InvitationCode& each) { return each.text() != found.front().text(); })) {
    refuse("which-invitation", fmt::format("these are the codes of {} invitations", found.size()),
           "Give only your own.");
  }
  return found.front();
}

std::string InvitationCode::text() const {
  Bytes bytes = {code_version, static_cast<char>(allow_http),
                 static_cast<char>(ticket.seat.index())};
  return bytes_to_bech32(
      code_prefix,
      bytes.append(key_mark).append(game.digest.bytes()).append(ticket.secret.bytes()).append(url));
}

Signed<Charter> InvitationCode::fetch_charter() const {
  if (const PublicKey key = fetch_server_key(url, allow_http); mark_of(key) != key_mark) {
    reject("wrong-server",
           fmt::format("the dice server at {} has another key than the invitation pins, {}", url,
                       key.fingerprint()),
           "It is another server, or has lost its key. Ask whoever has invited you.");
  }
  HttpClient http(url, allow_http);
  // The seat's key only signs: its secret stays here.
  const wire::Reply reply =
      http.post(wire::charter_route,
                encode(sign(wire::Query{{}, game, ticket.seat}, SigningKey(ticket.secret))));
  auto charter = body_of<Signed<Charter>>(http, reply);
  if (hash_of(charter.document) != game.digest) {
    reject("wrong-game", url + " has sent another game's charter");
  }
  return charter;
}

std::vector<OpenInvitation> open_invitations(const Folder& folder) {
  std::vector<OpenInvitation> all;
  const ServerPin& server = folder.server();
  for (const Seat seat : folder.state().status == Status::awaiting ? folder.now().due() : Seats()) {
    if (const std::string secret = folder.secret(outbox::invitation_secret(seat));
        !secret.empty()) {
      const InvitationCode code{server.url,
                                server.allow_http,
                                mark_of(server.key),
                                folder.terms().id(),
                                {seat, Digest::parse(secret)}};
      all.push_back({seat, folder.name_of(seat), code.text()});
    }
  }
  return all;
}

}  // namespace mwif
