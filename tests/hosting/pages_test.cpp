// The web pages, the log and the metrics.

#include <fmt/core.h>

#include "common/base/gzip.h"
#include "common/mail/mime.h"
#include "tests/support/browser.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

constexpr const char* club =
    "name = Tuesday Club dice\ncontact = Ask for Pat at https://club.example.org/contact";

std::string page_of(const Game& game) { return game["Anna"].status("page"); }

}  // namespace

TEST_CASE("in Chromium, the pages lead from the front to a game's rolls") {
  const Daemon daemon(Hosting{club, ""});
  const Game waiting(daemon.url(), cast_of(4), "public = yes", false);
  const Game unlisted(daemon.url(), {{"Anna", "Axis"}, {"Hidden", "Allies"}});
  const Game game(daemon.url(), {{"Anna", "Axis"}, {"<b>Boris & co", "Allies"}},
                  "setup = none\npublic = yes");
  game.begin_impulse();
  const Json roll = game["Anna"].json(
      {"roll", "land-combat", "--for", "<img src=x onerror=alert(1)> Lodz", "--dice", "40d10"});
  for (int hex = 1; hex <= 50; ++hex) {
    game["Anna"].does({"roll", "land-combat", "--for",
                       hex == 50 ? std::string(100, 'W') : fmt::format("H20{}", hex), "--dice",
                       "2d10"});
  }
  auto pages = browse(
      {"open",  daemon.url(), "show", "front",           "click", "Games",   "show",  "games",
       "click", "Winter War", "open", page_of(game),     "show",  "game",    "click", "Older rolls",
       "show",  "older",      "open", page_of(unlisted), "show",  "unlisted"});
  for (const std::string& words :
       Strings{"Tuesday Club dice", "Ask for Pat", "url = " + daemon.url(), "key = " + daemon.key(),
               "600 requests a minute"}) {
    check_has(pages["front"], words);
  }
  for (const char* words : {"Sep/Oct 1939 impulse 1 (turn 1 of 36) · L1 Land action", "Due: Anna",
                            "Playing", "Boris, Chen and Dana have yet to join", "<b>Boris & co"}) {
    check_has(pages["games"], words);
  }
  check_lacks(pages["games"], "Hidden");
  for (const char* words :
       {"current: L1 Land action", "Axis: 141 dice with 10 faces", "Anna: Land combat, H2049"}) {
    check_has(pages["game"], words);
  }
  check_lacks(pages["game"], "Lodz");
  check_has(pages["older"], "<img src=x onerror=alert(1)> Lodz");
  check_has(pages["older"], "= " + roll.at("total").text());
  check_has(pages["unlisted"], "This game is not listed");
  // Its id is in its emails, and opens nothing.
  for (const std::size_t length : {32U, 64U}) {
    CHECK(
        curl(daemon.url() + "/games/" + unlisted["Anna"].status("game").substr(0, length)).status ==
        404);
  }
}

TEST_CASE("in Chromium, a dice email is checked, and mail is stopped") {
  const Daemon daemon(Hosting{club, ""});
  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const Json roll = game["Anna"].json({"roll", "land-combat", "--for", "Lodz", "--dice", "1d1000"});
  const Path email = daemon.dice_email(roll.at("serial").integer(), 2);
  const std::string result = "1d1000 gave " + roll.at("total").text() + ".";
  const TempFolder saved;
  const Path altered =
      saved.file("altered.eml", edited(contents(email), result, "1d1000 gave 1001."));
  auto pages = browse({"open",   daemon.url() + "/check",
                       "show",   "check",
                       "paste",  email,
                       "click",  "Check",
                       "show",   "pasted",
                       "upload", email,
                       "click",  "Check",
                       "show",   "uploaded",
                       "upload", saved.file("a.mwif", payload_of(email)),
                       "click",  "Check",
                       "show",   "attachment",
                       "paste",  altered,
                       "click",  "Check",
                       "show",   "altered",
                       "paste",  saved.file("text", "Roll #6: Anna, 1d10 gave 10."),
                       "click",  "Check",
                       "show",   "text",
                       "open",   found_in(contents(email), "http://[0-9.:]+/mail/[0-9a-f]+/stop"),
                       "show",   "mail",
                       "click",  "Stop all email",
                       "show",   "stopped"});
  for (const char* name : {"pasted", "uploaded", "attachment"}) {
    CAPTURE(name);
    check_has(pages[name], "Genuine");
    check_has(pages[name], result);
    check_has(pages[name], "It agrees with this server's journal.");
    check_has(pages[name], name == std::string("attachment") ? "It came without its text"
                                                             : "text agrees with what was signed");
  }
  check_has(pages["altered"], "The attachment is genuine, but its text is false");
  check_has(pages["text"], "the text alone proves nothing");
  check_has(pages["stopped"], "This server sends you no more email.");
}

TEST_CASE("in Chromium, the pages claim no more than is so") {
  const Daemon daemon;
  const Daemon other;
  const Game game(daemon.url(), cast_of(2), "setup = none\nturns = 1\npublic = yes");
  Player& anna = game["Anna"];
  game.begin_impulse();
  const Json roll = anna.json({"roll", "land-combat", "--for", "Lodz", "--dice", "1d1000"});
  const Path email = daemon.dice_email(roll.at("serial").integer(), 2);
  const TempFolder saved;
  const Path corrected = saved.file("corrected.eml", edited(contents(email), "After this",
                                                            "Correction: it was 18\r\nAfter this"));
  const Path text =
      saved.file("text", edited(mail::read(contents(email)).deliveries.at(0).texts.at(0),
                                "gave " + roll.at("total").text(), "gave 1001"));
  check_lacks(curl(daemon.url() + "/check", {"-F", "file=@" + corrected.string()}).body,
              "card good");
  game.agree("Boris", {"rewind", "L1"});
  const Json secret =
      anna.json({"roll", "free", "--for", "spies", "--dice", "3d999", "--secret=me"});
  anna.does({"roll", "free", "--for", "plans", "--secret=me"});
  anna.does({"disclose", secret.at("serial").text()});
  game["Boris"].does({"receive", game.end_impulse("Anna")});
  const std::string link = page_of(game);
  auto pages = browse({"open",   daemon.url() + "/check",
                       "upload", corrected,
                       "click",  "Check",
                       "show",   "corrected",
                       "upload", email,
                       "click",  "Check",
                       "show",   "undone",
                       "paste",  text,
                       "click",  "Check",
                       "show",   "text-alone",
                       "open",   link,
                       "show",   "rewound"});
  check_has(pages["corrected"], "Only the attachment is genuine");
  check_has(pages["corrected"], "Do not take their word:\nCorrection: it was 18\n");
  check_has(pages["undone"], "Genuine, but undone");
  check_has(pages["text-alone"], "Anna: Land combat, Lodz");
  check_has(pages["text-alone"], roll.at("total").text() + " undone by the rewind #8");
  for (const std::string& words :
       Strings{"undone by the rewind #8", "impulse 1, 12 Last impulse test",
               "spies (secret, and disclosed later)", "= " + secret.at("total").text()}) {
    check_has(pages["rewound"], words);
  }
  check_has(curl(link).body, "plans</td><td>secret");

  game.agree("Anna", {"move", other.url()});
  anna.does({"fetch"});
  check_has(curl(link).body, R"(Its page is now <a href=")" + page_of(game));
  game.play_to_end();
  check_has(curl(page_of(game)).body, "states that the Axis has won.");
}

TEST_CASE("a game's page shows open seats as open, and an unlisted game is not found by its id") {
  const Daemon daemon;
  const Player anna("Anna");
  anna.does({"new",
             anna.machine().file("game.ini", game_ini(daemon.url(), {{"Anna", "Axis"}}, "") +
                                                 "\n[open Vacancy]\nside = Allies\n"),
             anna.folder()});
  const std::string pages = curl(anna.status("page")).body + curl(daemon.url() + "/games").body;
  check_has(pages, "Open seat</th>");
  check_lacks(pages, "Vacancy");

  const Game game(daemon.url(), cast_of(2));
  game.begin_impulse();
  const Path text = anna.machine().file(
      "text", mail::read(contents(daemon.dice_email(3, 1))).deliveries.at(0).texts.at(0));
  check_lacks(curl(daemon.url() + "/check", {"-F", "pasted=<" + text.string()}).body, "/games/");
}

TEST_CASE("the check page refuses what is forged, damaged or no dice email") {
  const Daemon daemon;
  const Daemon other;
  const Game game(daemon.url(), cast_of(2));
  const Game elsewhere(other.url(), cast_of(2));
  game.begin_impulse();
  elsewhere.begin_impulse();
  const Bytes payload = payload_of(daemon.dice_email(3, 1));
  const std::string nested = "From:" + repeated(" a:a:a:a:a:a:a:a:a:a:\r\n", 10'000);
  const TempFolder folder;
  const std::vector<std::pair<Bytes, std::string>> cases = {
      {contents(other.dice_email(3, 1)), "It was not signed by this server"},
      {payload.substr(0, payload.size() - 50), "Its attachment cannot be read"},
      {gzip(edited(gunzip(payload, 100'000), R"("Anna")", R"("Anne")")),
       "was changed after it was signed"},
      {gzip("mwif-bundle 1\n" + repeated(" ", 50'000'000)), "Its attachment cannot be read"},
      {contents(game.end_impulse("Anna")), "only the game&#39;s players can open"},
      {contents(game.invitation("Boris")), "This is not a dice email."},
      {nested + "Content-Type: text/plain\r\n\r\n", "Not checked"}};
  for (const auto& [upload, words] : cases) {
    const std::string page =
        curl(daemon.url() + "/check", {"-F", "file=@" + folder.file("upload", upload).string()})
            .body;
    check_has(page, words);
    check_lacks(page, "Genuine");
  }
}

TEST_CASE("a message of endless parts or headers is read only as far as any real one goes") {
  const std::string start = "Content-Type: multipart/mixed; boundary=b\n\n";
  const std::string payload = "--b\n\nage-encryption.org/v1\n--b--\n";
  CHECK(mail::read(start + repeated("--b\n\n", 400) + payload).deliveries.size() == 1);
  CHECK(mail::read(start + repeated("--b\n\n", 400'000) + payload).deliveries.empty());
  CHECK(mail::read(repeated("A: b\n", 400'000) + start + payload).deliveries.empty());
  CHECK(mail::read(edited(start, "=b", "=b" + repeated("; a=b", 400'000)) + payload)
            .deliveries.empty());
}

TEST_CASE("no page, log or metric shows an address or a secret") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\npublic = yes");
  const Player& anna = game["Anna"];
  game.reach_production();
  anna.does({"draw", "building-units", "--for", "sealed-purpose", "--from", "sealed-item"});
  check_lacks(curl(page_of(game)).body, "sealed-");
  anna.does(
      {"roll", "free", "--for", "ask @b:boris@example.org", "--dice", "3d9999", "--secret=me"});
  anna.does({"done"});
  game["Boris"].does({"done"});
  // The server's own address is in the command for spectators.
  const std::string page = replace_all(curl(page_of(game)).body, "join " + daemon.url(), "");
  check_has(page, "sealed-purpose</td><td>sealed-item");
  check_has(page, "ask (address)</td><td>secret");
  check_lacks(replace_all(page, anna.status("game").substr(0, 12), ""), "9999");

  CHECK(curl(daemon.url() + "/anna@example.org?boris@example.org", {"-X", "anna@example.org"})
            .status == 404);
  const std::string metrics = curl(daemon.url() + "/metrics").body;
  for (const std::string& text :
       {page, metrics, daemon.log(), curl(daemon.url() + "/games").body}) {
    check_lacks(text, "example.org");
    check_lacks(text, "127.0.0.1");
  }
  check_lacks(metrics + daemon.log(), found_in(page_of(game), "[0-9a-f]{32}"));
  static_cast<void>(found_in(
      daemon.log(), "\n[-0-9T:]+Z client-[0-9a-f]{12} GET /games/PAGE 200 [0-9]+B [0-9.]+ms\n"));

  // Prometheus's own library reads the metrics, and they count what the log shows.
  const TempFolder folder;
  const Run parsed = run(
      {"/usr/bin/python3", "-c",
       "import sys; from prometheus_client.parser import text_string_to_metric_families as parse\n"
       "for f in parse(sys.stdin.read()): print(f.name, f.type, round(sum(s.value for s in "
       "f.samples if s.labels.get('route') == '/v1/events')))"},
      folder.file("metrics", metrics));
  const std::size_t logged =
      split(replace_all(daemon.log(), "POST /v1/events", "\1"), "\1").size() - 1;
  check_has(parsed.out, fmt::format("emwif_requests counter {}\n", logged));
  check_has(parsed.out, "emwif_request_seconds histogram");
  check_has(metrics, R"(emwif_games{status="playing"} 1)");
}

}  // namespace mwif::test
