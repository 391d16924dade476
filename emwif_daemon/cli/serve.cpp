#include "emwif_daemon/cli/serve.h"

#include <fmt/core.h>

#include "common/platform/system.h"
#include "emwif_daemon/http/http_server.h"
#include "emwif_daemon/mailer/mailer.h"
#include "emwif_daemon/service/routes.h"

namespace mwif::server {

void serve(const Config& config) {
  const auto wait_for_stop = catch_stop_signals();
  const Secrets secrets = load_secrets(config.data);
  const FileLock lock(config.data / "lock", 0, "another emwif");
  Store store(database_path(config.data), secrets.signing.public_key());
  const Path outbox = config.data / "outbox";
  Mailer mailer(store, secrets.signing, config.from, outbox);
  Service service(store, secrets, [&] { mailer.wake(); });
  const HttpServer http(config.listen,
                        [&](std::string_view method, std::string_view path, std::string_view body) {
                          return route(service, method, path, body);
                        });
  fmt::print("listening on {}\n", http.url());
  static_cast<void>(std::fflush(stdout));
  fmt::print(stderr, "Server key: {}\nResult emails are written to {}. Ctrl-C stops the server.\n",
             service.key().text(), outbox.string());
  wait_for_stop();
}

void print_key(const Config& config) {
  if (!path_exists(config.data)) {
    fmt::print(stderr, "{} is new, so a new key is made there.\n", config.data.string());
  }
  fmt::print("{}\n", load_secrets(config.data).signing.public_key().text());
}

}  // namespace mwif::server
