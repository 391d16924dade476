#include "mwif_pbem/cli/meanings.h"

#include "common/journal/charter.h"
#include "common/platform/text_file.h"

namespace mwif::cli {
namespace {

std::optional<ServerSetting> named_server(const Home& home, const std::string& typed) {
  const Profile profile = home.profile_if_any().value_or(Profile());
  for (const ServerSetting& server : profile.servers) {
    if (fold(server.name) == fold(typed)) {
      return server;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string text_or_file(const std::string& given) {
  return path_exists(given) ? read_text_file(given) : given;
}

bool names_server(const Home& home, const std::string& typed) {
  return has_text(typed, "://") ||
         (!typed.empty() && !path_exists(typed) && named_server(home, typed));
}

ServerSetting server_meant(const Home& home, const std::string& typed, const Options& options) {
  const std::optional<ServerSetting> named = named_server(home, typed);
  ServerSetting server = named ? *named : ServerSetting{"emwif", parse_server_url(typed), {}};
  if (!options.server_key.empty()) {
    server.key = PublicKey::parse(text_or_file(options.server_key));
  }
  server.allow_http = options.allow_http;
  return server;
}

}  // namespace mwif::cli
