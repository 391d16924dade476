#include "mwif_pbem/link/server_queries.h"

#include <chrono>
#include <thread>

namespace mwif {

Signed<wire::Query> query_from(const Folder& folder, Serial from, bool uncovers) {
  const wire::Query query{
      {},      folder.terms().id(), folder.seat(),
      from,    folder.state().head, !folder.is_seated() && !folder.text(stranger_secret).empty(),
      uncovers};
  return sign(query, folder.is_seated() || folder.is_retired() || folder.text(ticket_secret).empty()
                         ? folder.identity().signing()
                         : SigningKey(Digest::parse(folder.secret(ticket_secret))));
}

std::string problem_code(const wire::Reply& reply) {
  try {
    return reply.status == wire::ok ? "" : Json::parse(reply.body).at("error").at("code").string();
  } catch (const Error&) {
    return "";
  }
}

wire::Reply post_patiently(HttpClient& http, std::string_view route, std::string_view body) {
  // Together they outlast the minute in which a server forgets an address's requests.
  constexpr std::chrono::seconds pause(5);
  constexpr int most_pauses = 13;
  wire::Reply reply = http.post(route, body);
  for (int pauses = 0; problem_code(reply) == "rate-limit" && pauses < most_pauses; ++pauses) {
    std::this_thread::sleep_for(pause);
    reply = http.post(route, body);
  }
  return reply;
}

}  // namespace mwif
