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
  Mailer mailer(store, secrets.signing, config.route, config.schedule);
  Service service(store, secrets, [&] { mailer.wake(); });
  const HttpServer http(config.listen,
                        [&](std::string_view method, std::string_view path, std::string_view body) {
                          return route(service, method, path, body);
                        });
  fmt::print("listening on {}\n", http.url());
  static_cast<void>(std::fflush(stdout));
  fmt::print(stderr, "Server key: {}\nResult emails are {}. Ctrl-C stops the server.\n",
             service.key().text(), config.route.description());
  wait_for_stop();
}

void test_mail(const Config& config, const std::string& address) {
  check_email_address(address);
  if (!config.route.smtp) {
    refuse("no-smtp",
           "no SMTP server is set up, so result emails are " + config.route.description(),
           "Add [smtp] to the server's INI file, and name that with --config.");
  }
  mail::Message message;
  message.to = {{"", address}};
  message.subject = "A test from " + config.route.from.name;
  message.kind = LetterKind::dice;
  message.text =
      "The operator of this dice server has sent this with `emwif test-mail`.\nResult emails will "
      "come the same way.\n";
  if (const auto refusal = Carrier(config.route).carry(std::move(message), {}, "")) {
    throw Error(*refusal);
  }
  fmt::print("A test email for {} was {}. Look in Junk too.\n", address,
             config.route.description());
}

void print_key(const Config& config) {
  if (!path_exists(config.data)) {
    fmt::print(stderr, "{} is new, so a new key is made there.\n", config.data.string());
  }
  fmt::print("{}\n", load_secrets(config.data).signing.public_key().text());
}

}  // namespace mwif::server
