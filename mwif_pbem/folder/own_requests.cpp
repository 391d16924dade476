#include "mwif_pbem/folder/own_requests.h"

namespace mwif {

Serial synced(const Folder& folder) { return folder.number(synced_name); }

std::optional<wire::Submission> pending_request(const Folder& folder) {
  const std::string bytes = folder.secret(pending_secret);
  return bytes.empty() ? std::nullopt : std::optional(decode<wire::Submission>(bytes));
}

std::optional<Request> unanswered_dice(const Folder& folder) {
  for (const std::string_view name : {std::string_view(pending_secret), refused_dice}) {
    if (const std::string bytes = folder.secret(name); !bytes.empty()) {
      Request request = decode<wire::Submission>(bytes).request.document;
      if (request.body.reveal && request.body.reveal->number == folder.me().throws + 1) {
        return request;
      }
    }
  }
  return std::nullopt;
}

bool has_own_records(const Folder& folder) { return synced(folder) >= folder.me().latest; }

}  // namespace mwif
