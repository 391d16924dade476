// Reaching the server safely: TLS, plain HTTP, and the server's key.

#include <csignal>
#include <list>

#include "tests/support/web.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

/// An authority, and the certificates that it issues for 127.0.0.1.
class Authority {
 public:
  Authority() { request("ca", {"-subj", "/CN=test authority"}); }

  void issue(const std::string& name) const {
    request(name,
            {"-subj", "/CN=" + name, "-CA", folder / "ca.pem", "-CAkey", folder / "ca.key",
             "-addext", "basicConstraints=CA:FALSE", "-addext", "subjectAltName=IP:127.0.0.1"});
  }

  /// Puts one of an issued certificate's two files where the server looks.
  void install(const std::string& name, const std::string& ending) const {
    write_file(folder / ("live" + ending), contents(folder / (name + ending)));
  }

  [[nodiscard]] std::string settings() const {
    return "[tls]\ncertificate = " + (folder / "live.pem").string() +
           "\nkey = " + (folder / "live.key").string() + "\n";
  }

  [[nodiscard]] std::string name_served(const std::string& url) const {
    const Run shown = run({"curl", "-sS", "--noproxy", "*", "--cacert", folder / "ca.pem", "-w",
                           "%{certs}", url + "/healthz"});
    return found_in(shown.out + shown.err, "Subject:CN = [a-z]+").substr(13);
  }

  TempFolder folder;

 private:
  void request(const std::string& name, Strings flags) const {
    flags.insert(flags.begin(), {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                                 "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-keyout",
                                 folder / (name + ".key"), "-out", folder / (name + ".pem")});
    REQUIRE(run(flags).code == 0);
  }
};

}  // namespace

TEST_CASE("a game is played over HTTPS, and a renewed certificate loads without a restart") {
  const Authority authority;
  for (const char* name : {"first", "second"}) {
    authority.issue(name);
  }
  authority.install("first", ".pem");
  authority.install("first", ".key");
  Daemon daemon(Hosting{"", authority.settings()});
  REQUIRE(daemon.url().starts_with("https://"));
  const Player stranger("Anna");
  check_fails(
      stranger.tries({"new",
                      stranger.machine().file("game.ini", game_ini(daemon.url(), cast_of(2), "")),
                      "war"}),
      75, "cannot be trusted");

  setenv("SSL_CERT_FILE", (authority.folder / "ca.pem").c_str(), 1);
  const Game game(daemon.url(), cast_of(2));
  CHECK(authority.name_served(daemon.url()) == "first");
  // Half way through the renewal the two files do not fit.
  authority.install("second", ".pem");
  CHECK(authority.name_served(daemon.url()) == "first");
  check_has(daemon.log(), "the old certificate stays in use");
  authority.install("second", ".key");
  CHECK(authority.name_served(daemon.url()) == "second");
  std::filesystem::remove(authority.folder / "live.key");

  // Handshakes that never end, and a client that speaks no TLS, harm nobody.
  std::list<RawClient> stalled;
  for (int count = 0; count < 500; ++count) {
    stalled.emplace_back(daemon.url()).send("\x16\x03\x01\x02");
  }
  CHECK(curl(edited(daemon.url(), "https", "http")).status == 0);
  game.begin_impulse();
  CHECK(curl(daemon.url(), {"-k", "--tls-max", "1.1", "--ciphers", "DEFAULT@SECLEVEL=0"}).status ==
        0);
  CHECK(curl(daemon.url(), {"-k", "--tls-max", "1.2"}).status == 200);
  unsetenv("SSL_CERT_FILE");

  daemon.stop(SIGTERM);
  check_fails(daemon.tries({"serve"}), 1, "live.key: No such file");
  authority.install("first", ".key");
  check_fails(daemon.tries({"serve"}), 1, "does not hold the key of");
}

TEST_CASE("the player's tool refuses plain HTTP beyond loopback, unless game.ini allows it") {
  const Daemon daemon;
  // To libcurl 127.1 is this machine. The tool takes only the usual spellings for that.
  const std::string ini = game_ini(edited(daemon.url(), "127.0.0.1", "127.1"), cast_of(2), "");
  Player anna("Anna");
  const Player boris("Boris");
  setenv("no_proxy", "*", 1);
  check_fails(anna.tries({"new", anna.machine().file("game.ini", ini), anna.folder()}), 1,
              "is plain HTTP");
  check_lacks(daemon.log(), " GET ");
  anna.does({"new",
             anna.machine().file("game.ini", edited(ini, "[emwif]", "[emwif]\nallow_http = yes")),
             anna.folder()});
  check_fails(boris.tries({"join", anna.new_emails().at(0), boris.folder()}), 0,
              "Warning: this game reaches its dice server over plain HTTP");
}

TEST_CASE("the player's tool stops when the server's key changes") {
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  daemon.stop(SIGTERM);
  daemon.wipe();
  daemon.start();
  for (const Strings& command : {Strings{"fetch"}, Strings{"roll", "weather"}}) {
    check_fails(game["Anna"].tries(command), 3, "has changed from SHA256:");
  }
  check_lacks(daemon.log(), "/v1/events");
}

}  // namespace mwif::test
