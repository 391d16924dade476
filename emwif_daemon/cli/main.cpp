#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "common/base/error.h"
#include "common/base/unicode.h"
#include "emwif_daemon/cli/serve.h"

namespace {

using namespace mwif;

int run(int argc, char** argv) {
  CLI::App app("The dice server for mwif-pbem.", "emwif");
  app.set_version_flag("--version", "emwif " MWIF_VERSION);
  app.require_subcommand(1);
  server::Flags flags;
  CLI::App* serve = app.add_subcommand("serve", "Serve dice until stopped");
  CLI::App* key = app.add_subcommand("key", "Print the server's public key");
  CLI::App* test = app.add_subcommand("test-mail", "Send one email, to test the mail settings");
  std::string address;
  test->add_option("ADDRESS", address, "Whom to send it to")->type_name("")->required();
  for (CLI::App* command : {serve, key, test}) {
    command->add_option("--config", flags.config, "The server's INI file")->type_name("FILE");
    command->add_option("--data", flags.data, "Its key and games (default: ~/.local/share/emwif)")
        ->type_name("DIR");
  }
  serve->add_option("--listen", flags.listen, "Default: 127.0.0.1:8750. Port 0 picks a free one")
      ->type_name("HOST:PORT");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Fault::usage);
  }
  const server::Config config = server::load_config(flags);
  if (serve->parsed()) {
    server::serve(config);
  } else if (test->parsed()) {
    server::test_mail(config, address);
  } else {
    server::print_key(config);
  }
  return 0;
}

void report(const std::string& text) {
  static_cast<void>(std::fputs(printable(text).c_str(), stderr));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const Error& error) {
    report(fmt::format("emwif: {}\n{}", error.what(),
                       error.hint().empty() ? "" : error.hint() + "\n"));
    return static_cast<int>(error.fault());
  } catch (const std::exception& error) {
    report(fmt::format("emwif: {}\n", error.what()));
    return static_cast<int>(Fault::refused);
  }
}
