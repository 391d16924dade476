#pragma once

// Asking a dice server something, and reading its answer.

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/link/http_client.h"

namespace mwif {

/// The name of the folder's secret that holds the invitation's seat key until the seat is taken.
inline constexpr std::string_view ticket_secret = "ticket";

/// The same for a `Stranger`, where there is no invitation.
inline constexpr std::string_view stranger_secret = "stranger";

/// Who is to take an open seat, or to watch.
struct Stranger {
  Format format;
  std::string name;
  std::string email;
  bool watches = false;
  MWIF_FIELDS(format, name, email, watches)
};

/// Signed by this player, or until they have their seat by the invitation.
[[nodiscard]] Signed<wire::Query> query_from(const Folder& folder, Serial from,
                                             bool uncovers = false);

/// The code of the problem that a reply reports, or "".
[[nodiscard]] std::string problem_code(const wire::Reply& reply);

/// Waits out a server's limit on the requests of a minute.
[[nodiscard]] wire::Reply post_patiently(HttpClient& http, std::string_view route,
                                         std::string_view body);

/// Throws what any other reply means.
template <class Document>
[[nodiscard]] Document body_of(const HttpClient& http, const wire::Reply& reply) {
  if (reply.status != wire::ok) {
    http.fail(reply);
  }
  try {
    return decode<Document>(reply.body);
  } catch (const Error& error) {
    if (error.code() == newer_format) {
      throw;
    }
    http.fail(reply);
  }
}

}  // namespace mwif
