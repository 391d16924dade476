// The front page leads a newcomer to the app, and to a game.

#include "tests/support/web.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

TEST_CASE("the front page says where to get the app, and serves only the files that it lists") {
  check_has(curl(Daemon().url()).body, "has not said where to get it");

  const TempFolder shelf;
  const Bytes installer(3'000'000, 'x');
  static_cast<void>(shelf.file("mwif-pbem_0.2.0.deb", installer));
  static_cast<void>(shelf.file(".hidden", "x"));
  static_cast<void>(shelf.file("a\"><b.zip", "x"));
  const Daemon daemon(
      Hosting{"app = https://example.org/get?a=\"b\"\ndownloads = " + (shelf / "").string()});
  const std::string front = curl(daemon.url()).body;
  check_has(front, R"(href="https://example.org/get?a=&#34;b&#34;")");
  check_has(front, R"(href="/downloads/mwif-pbem_0.2.0.deb")");
  check_lacks(front, "hidden");
  check_lacks(front, "b.zip");
  CHECK(curl(daemon.url() + "/downloads/mwif-pbem_0.2.0.deb").body == installer);
  for (const char* name : {".hidden", "..", "%2e%2e%2fdata", "absent", ""}) {
    CHECK(curl(daemon.url() + "/downloads/" + name, {"--path-as-is"}).status == 404);
  }
}

TEST_CASE("the front page's game.ini starts a game as it is") {
  const Daemon daemon;
  const Player anna("Anna");
  const Path ini = anna.machine().file("game.ini", curl(daemon.url() + "/game.ini").body);
  anna.does({"new", ini, anna.folder()});
  CHECK(anna.status("delivery") == "server");
}

TEST_CASE("a link to the app that is no web address, or a missing folder, stops the start") {
  const TempFolder folder;
  for (const auto& [line, cause] : {std::pair("app = javascript:alert(1)", "must be a web address"),
                                    std::pair("downloads = absent", "is not a folder")}) {
    const Run result =
        run({server_program(), "serve", "--data", folder / "data", "--listen", "127.0.0.1:0",
             "--config", folder.file("emwif.ini", std::string("[server]\n") + line)});
    CHECK(result.code == 1);
    check_has(result.err, cause);
  }
}

}  // namespace
}  // namespace mwif::test
