#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "common/base/unicode.h"
#include "common/crypto/primitives.h"
#include "mwif_pbem/app/site.h"
#include "mwif_pbem/rpc/reference.h"

namespace mwif::app {
namespace {

constexpr int most_ports_to_try = 20;
constexpr int most_connections = 100;
constexpr std::chrono::seconds time_between_rounds(30);

struct Flags {
  std::string home;
  std::string file;
  bool only_link = false;
  bool describes = false;

  [[nodiscard]] bool opens_browser() const { return !only_link && programs::has_desktop(); }
};

/// The secret stands after the `#`, which a browser sends to nobody.
void show_link(const Flags& flags, int port, const std::string& secret) {
  std::string link = fmt::format("http://127.0.0.1:{}/#secret={}", port, secret);
  if (!flags.file.empty()) {
    link += "&open=" + to_hex(std::filesystem::absolute(flags.file).string());
  }
  fmt::print("The app is at {}\n", link);
  static_cast<void>(std::fflush(stdout));
  try {
    if (flags.opens_browser()) {
      programs::show_on_desktop(link);
    }
  } catch (const Error& error) {
    tell(fmt::format("Open that link in your browser, since {}.", error.what()));
  }
}

/// Takes `port`, or else changes it to one that is free.
std::unique_ptr<server::HttpServer> listen_on(int& port) {
  for (int tries = 0;; ++tries) {
    port = port == 0 || tries > 0 ? random_port() : port;
    try {
      return std::make_unique<server::HttpServer>(server::Listening{
          fmt::format("127.0.0.1:{}", port), {}, most_connections, time_between_rounds});
    } catch (const Error&) {
      if (tries == most_ports_to_try) {
        throw;
      }
    }
  }
}

/// The first start holds `starting` until its link is stored, so a second never reads an old one.
void serve(const Flags& flags) {
  keep_no_large_blocks();
  const auto wait_for_stop = catch_stop_signals();
  const Places places(flags.home);
  make_folder(places.own, Access::owner_only);
  std::optional<FileLock> starting(std::in_place, places.own / "starting", 60,
                                   "another start of the app");
  std::optional<FileLock> running;
  try {
    running.emplace(places.own / "running", 0, "the app");
  } catch (const Error& error) {
    if (error.code() != "busy") {
      throw;
    }
    const AppState first = AppFile(places.own / "app.json").read();
    show_link(flags, first.port, first.secret);
    return;
  }
  programs::stop_for_installer();
  App app(places);
  const AppState former = app.file.read();
  const std::string secret = random_secret().text();
  int port = former.port;
  const auto http = listen_on(port);
  app.file.change([&](AppState& state) {
    state.port = port;
    state.secret = secret;
  });
  starting.reset();
  // A new tab gives its secret to the browser's others, so those need no trade.
  Site site(app, http->url(), secret, flags.opens_browser() ? "" : former.secret);
  http->start(site.handlers());
  show_link(flags, port, secret);
  wait_for_stop();
  app.desk.close();
  http->stop();
}

int run(const Strings& words) {
  CLI::App parser(
      "The app of mwif-pbem: it serves its page on this machine, and opens your browser.",
      "mwif-pbem-app");
  parser.set_version_flag("--version", "mwif-pbem-app " MWIF_VERSION);
  Flags flags;
  parser.add_option("FILE", flags.file, "A game email or its attachment, to open there");
  parser.add_option("--home", flags.home, "Holds your identity and games")->type_name("DIR");
  parser.add_flag("--no-browser", flags.only_link, "Only print its link");
  parser.add_flag("--describe", flags.describes, "Only print its methods and types, as JSON");
  try {
    parser.parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : static_cast<int>(Fault::usage);
  }
  if (flags.describes) {
    fmt::print("{}\n", rpc::description(topics_of(nullptr)).text());
  } else {
    serve(flags);
  }
  return 0;
}

}  // namespace
}  // namespace mwif::app

int main(int argc, char** argv) {
  try {
    return mwif::app::run(mwif::start_program(argc, argv));
  } catch (const std::exception&) {
    const mwif::Error error = mwif::api::caught_error();
    mwif::tell_failure(
        mwif::printable(std::string("mwif-pbem-app: ") + error.what() + "\n" + error.hint()));
    return static_cast<int>(error.fault());
  }
}
