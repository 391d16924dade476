// Finding an address's servers, and signing in with a code. provider_web.py imitates the provider.

#include <fmt/core.h>

#include <csignal>

#include "tests/mail/desktop.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

class ProviderWeb {
 public:
  ProviderWeb() {
    wait_until([&] { return child_.output_so_far().ends_with('\n'); });
    const Json started = Json::parse(child_.output_so_far());
    folder_ = started.at("folder").string();
    url_ = fmt::format("http://127.0.0.1:{}", started.at("port").integer());
  }
  ProviderWeb(const ProviderWeb&) = delete;
  ProviderWeb(ProviderWeb&&) = delete;
  ProviderWeb& operator=(const ProviderWeb&) = delete;
  ProviderWeb& operator=(ProviderWeb&&) = delete;
  ~ProviderWeb() { child_.stop(SIGTERM); }

  [[nodiscard]] const std::string& url() const { return url_; }

  void steer(const std::string& name, std::string_view text) const {
    make_folder((folder_ / name).parent_path());
    write_file(folder_ / name, text);
  }

  [[nodiscard]] std::string requests() const { return contents(folder_ / "requests"); }

  /// `command`, with all its HTTPS going here.
  [[nodiscard]] Strings behind(Strings command) const {
    command.insert(command.begin(), {"env", "-i", "https_proxy=" + url_,
                                     "SSL_CERT_FILE=" + (folder_ / "ca.pem").string()});
    return command;
  }

 private:
  Child child_{python_script("provider_web.py")};
  Path folder_;
  std::string url_;
};

std::string server_xml(const char* type, const std::string& host, int port, const char* socket,
                       const char* user = "%EMAILADDRESS%") {
  return fmt::format(
      "<{0}Server type='{1}'><hostname>{2}</hostname><port>{3}</port><socketType>{4}</socketType>"
      "<username>{5}</username><authentication>password-cleartext</authentication></{0}Server>\n",
      std::string_view(type) == "smtp" ? "outgoing" : "incoming", type, host, port, socket, user);
}

std::string autoconfig_xml(const std::string& servers) {
  return "\xEF\xBB\xBF<?xml version='1.0'?>\n<!-- Caf\xE9 -->\n<clientConfig version='1.1'>"
         "<emailProvider id='post'>" +
         servers + "</emailProvider></clientConfig>\n";
}

struct Searching {
  Searching() { use_directory(web.url() + "/list"); }

  void use_directory(const std::string& url) const {
    write_file(ini,
               "[player]\nname = Anna\nemail = anna+war@post.localhost\n[mail]\n"
               "autoconfig_directory = " +
                   url + "\n[pop3]\nhost = old.localhost\n",
               Access::owner_only);
  }

  [[nodiscard]] Run find(Strings flags = {}) const {
    flags.insert(flags.begin(), "find-servers");
    return run(web.behind(anna.command(flags)));
  }

  ProviderWeb web;
  Player anna{"Anna"};
  Path ini = anna.home() / "player.ini";
  std::string own_file = "site/autoconfig.post.localhost/mail/config-v1.1.xml";
  std::string smtp = server_xml("smtp", "out.%EMAILDOMAIN%", 587, "STARTTLS");
  std::string imap = server_xml("imap", "in.post.localhost", 993, "SSL", "%EMAILLOCALPART%");
};

struct SigningIn {
  SigningIn() {
    rig.set_up(anna, rig.server("smtps") + rig.server("imaps"),
               rig.authority() + "oauth_url = " + web.url() + "\n");
  }

  [[nodiscard]] Strings command(const Strings& arguments) const {
    return with_no_bus(anna.command(arguments));
  }

  [[nodiscard]] std::size_t count_of(std::string_view request) const {
    const Strings lines = split(web.requests(), "\n");
    return static_cast<std::size_t>(std::ranges::count_if(
        lines, [&](const std::string& line) { return has_text(line, request); }));
  }

  MailRig rig;
  ProviderWeb web;
  Player anna{"Anna"};
  Path ini = anna.home() / "player.ini";
  Strings sign_in = {"sign-in", "--client-id", "club-client"};
};

}  // namespace

TEST_CASE_FIXTURE(Searching, "servers are found in each place where Thunderbird looks") {
  const std::string xml =
      autoconfig_xml(server_xml("pop3", "pop.post.localhost", 995, "SSL") +
                     server_xml("imap", "clear.post.localhost", 143, "plain") + imap + smtp);
  std::string source;
  SUBCASE("the autoconfig host, which passes it on to a hoster") {
    web.steer(own_file, "Location: https://hoster.localhost/a.xml");
    web.steer("site/hoster.localhost/a.xml", xml);
    source = "https://autoconfig.post.localhost/mail/config-v1.1.xml names";
  }
  SUBCASE("the domain itself, when that host has some other page") {
    web.steer(own_file, "<!DOCTYPE html><html><p>For sale</html>");
    web.steer("site/post.localhost/.well-known/autoconfig/mail/config-v1.1.xml", xml);
    source = "https://post.localhost/.well-known/";
  }
  SUBCASE("the directory") {
    web.steer("site/127.0.0.1/list/post.localhost", xml);
    source = web.url() + "/list/post.localhost names";
  }
  const Bytes before = contents(ini);
  const Run shown = find();
  check_has(shown.out, source);
  check_has(shown.out,
            "smtp  out.post.localhost, port 587, starttls, as anna+war@post.localhost\n");
  check_has(shown.out, "imap  in.post.localhost, port 993, tls, as anna+war\n");
  CHECK(contents(ini) == before);
  check_has(web.requests(), "?emailaddress=anna%2Bwar%40post.localhost mwif-pbem/");
  check_lacks(web.requests(), "/list/post.localhost?");

  CHECK(find({"--save"}).code == 0);
  for (const char* line : {"\"out.post.localhost\"", "\"in.post.localhost\"", "\"anna+war\""}) {
    check_has(contents(ini), line);
  }
  check_lacks(contents(ini), "old.localhost");
  check_has(anna.does({"doctor"}), "there is no password");
}

TEST_CASE_FIXTURE(Searching, "an autoconfig file that cannot be trusted or used changes nothing") {
  use_directory("none");
  const Bytes before = contents(ini);
  const std::map<std::string, std::string> files = {
      {"no SMTP server that is encrypted",
       autoconfig_xml(imap + server_xml("smtp", "out.localhost", 25, "plain"))},
      {"as the smtp server",
       autoconfig_xml(imap + server_xml("smtp", "a&#10;password_command = x", 465, "SSL"))},
      {":70000", autoconfig_xml(imap + server_xml("smtp", "out.localhost", 70'000, "SSL"))},
      {"its user name", autoconfig_xml(imap + server_xml("smtp", "a", 465, "SSL", "a&#10;[x]"))},
      {"it is no autoconfig file", autoconfig_xml(imap + smtp).substr(0, 300)},
      {"too large", autoconfig_xml(repeated(imap + smtp, 2000))},
      {"\"http\"", "Location: " + web.url() + "/plain.xml"}};
  for (const auto& [words, file] : files) {
    web.steer(own_file, file);
    check_fails(find({"--save"}), 1, words);
  }
  check_lacks(web.requests(), "plain.xml");
  check_lacks(web.requests(), "/list");

  web.steer(own_file, autoconfig_xml(imap + smtp));
  Strings distrustful = web.behind(anna.command({"find-servers", "--save"}));
  std::erase_if(distrustful, [](const std::string& word) { return word.starts_with("SSL_CERT"); });
  check_fails(run(distrustful), 75, "certificate");
  CHECK(contents(ini) == before);

  use_directory("http://hoster.localhost");
  check_fails(find(), 1, "autoconfig_directory must start with https://");
}

TEST_CASE_FIXTURE(SigningIn, "a sign-in waits for the player, and then renews itself") {
  web.steer("answer", "authorization_pending");
  Child waiting(command(sign_in));
  wait_until([&] { return count_of("device_code") >= 2; });
  check_has(waiting.messages_so_far(), "https://post.localhost/link in any browser");
  check_has(waiting.messages_so_far(), "B7K4-WIF");
  check_has(web.requests(), "SMTP.Send offline_access");
  web.steer("answer", "");
  check_has(waiting.wait().out, "You are signed in. That is kept in player.ini");
  check_has(contents(ini), "refresh*1!");

  // One token serves both servers, and each refresh token is good once.
  check_has(run(command({"doctor"})).out, "ok     mailbox");
  CHECK(count_of("refresh_token") == 1);
  check_has(contents(ini), "refresh*2!");
  web.steer("stale", "yes");
  CHECK(run(command({"doctor"})).code == 0);
  CHECK(count_of("refresh_token") == 3);
  std::array<Child, 3> racers = {Child(command({"doctor"})), Child(command({"doctor"})),
                                 Child(command({"doctor"}))};
  for (Child& racer : racers) {
    CHECK(racer.wait().code == 0);
  }

  web.steer("answer", "temporarily_unavailable");
  CHECK(run(command({"doctor"})).code == 75);
  web.steer("answer", "invalid_grant");
  const Run revoked = run(command({"doctor"}));
  CHECK(revoked.code == 1);
  check_has(revoked.out, "Sign in again with `mwif-pbem sign-in`");
  check_lacks(revoked.out + revoked.err, "refresh*");
  web.steer("answer", "");
  CHECK(run(command({"doctor"})).code == 0);

  CHECK(run(command({"password", "--forget"})).code == 0);
  check_lacks(contents(ini), "refresh*");
}

TEST_CASE_FIXTURE(SigningIn, "a sign-in is kept in the keyring where there is one") {
  const Desktop desktop;
  check_has(run(desktop.with(anna.command(sign_in))).out, "kept in your desktop's keyring");
  const Bytes before = contents(ini);
  CHECK(run(desktop.with(anna.command({"doctor"}))).code == 0);
  CHECK(contents(ini) == before);
  check_lacks(before, "refresh*");
  check_has(desktop.secrets(), "refresh*2!");
  check_lacks(desktop.secrets(), "refresh*1!");
  check_has(run(command({"doctor"})).out, "keyring did not give your sign-in");
  CHECK(run(desktop.with(anna.command({"password", "--forget"}))).code == 0);
  CHECK(desktop.secrets().empty());
}

TEST_CASE_FIXTURE(SigningIn, "a sign-in that fails says why, and leaves the old login") {
  CHECK(run(command({"password"}), anna.machine().file("typed", MailRig::password)).code == 0);
  check_fails(run(command({"sign-in"})), 1, "takes the client id");
  const Run unknown = run(command({"sign-in", "--client-id", "slip"}));
  check_fails(unknown, 1, "unauthorized_client: AADSTS700016");
  check_lacks(unknown.err, "\x1b");
  check_lacks(contents(ini), "slip");
  web.steer("page", "javascript:alert(1)");
  check_fails(run(command(sign_in)), 75, "no usable verification_uri");
  web.steer("page", "");
  for (const char* error : {"authorization_declined", "expired_token"}) {
    web.steer("answer", error);
    check_fails(run(command(sign_in)), 1, error);
  }
  CHECK(run(command({"doctor"})).code == 0);

  for (const char* error : {"slow_down", "temporarily_unavailable"}) {
    web.steer("answer", error);
    const Path call = anna.machine().file(
        "call",
        R"({"jsonrpc":"2.0","id":1,"method":"finish_sign_in","params":{"ticket":"t","pause":2}})"
        "\n");
    check_has(run(command({"rpc"}), call).out, R"("pause":7,"player":null)");
  }

  write_file(ini, edited(contents(ini), web.url(), "http://hoster.localhost"));
  check_fails(run(command(sign_in)), 1, "oauth_url must start with https://");
}

}  // namespace mwif::test
