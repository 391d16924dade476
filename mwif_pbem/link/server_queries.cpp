#include "mwif_pbem/link/server_queries.h"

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

}  // namespace mwif
