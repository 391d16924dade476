#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "mwif_pbem/link/http_client.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

struct Impulse {
  Daemon daemon{};
  Game game{daemon.url(), cast_of(2)};
  Player* anna = &game["Anna"];
  Player* boris = &game["Boris"];
  TempFolder files;
};

/// The command fails, in both its forms, and leaves the folder byte for byte as it was.
void check_harmless(const Player& player, Strings command, int code, std::string_view words) {
  const std::string before = player.snapshot();
  check_fails(player.tries(command), code, words);
  command.insert(command.begin(), "--json");
  const Json error = player.tries(command).json().at("error");
  CHECK(error.keys() == Strings{"code", "hint", "message"});
  CHECK(player.snapshot() == before);
}

TEST_CASE_FIXTURE(Impulse, "a bad command changes nothing") {
  check_harmless(*anna, {"done"}, 1, "W1 needs its roll first");
  check_harmless(*anna, {"roll", "7.1.1"}, 1, "step 6 Weather must be rolled first");
  check_harmless(*anna, {"roll", "weather", "--for", "again"}, 1, "is rolled once");
  check_harmless(*boris, {"add", "Note, me too"}, 1, "it is not Boris's move: Anna is due");
  game.begin_impulse();
  anna->does({"add", "Note, keep me"});
  const Path save = files.file("war.sav", "panzers");
  check_harmless(*anna, {"add", "Note, fine", "ULMv, P1, U199"}, 1, "ULMv takes 4 fields, not 2");
  check_harmless(*anna,
                 {"add", "--file", files.file("moves.csv", "Note, fine\n\nULMv, P9, U1, H1, H2\n")},
                 1, "moves.csv:3: ULMv, Player");
  check_harmless(*anna, {"add", "LCRo, MWIF, Assault, 0, 0, 3:1, 10, 0"}, 1,
                 "no unreported roll for step 11.7.9.2");
  check_harmless(*anna, {"attach", save, files / "absent"}, 1, "No such file");
  check_harmless(*anna, {"attach", anna->home() / "identity.txt"}, 1, "holds your secret identity");
  check_harmless(*anna, {"attach", files.file("failed.sav", "")}, 1, "is empty");
  check_harmless(*anna, {"add", "Note,", "no", "quotes"}, 2, "add \"Note, no quotes\"");
  check_harmless(*anna, {"attach", files / ""}, 1, "Is a directory");
  check_harmless(*anna, {"roll", "land-combat", "--dice", "2x10"}, 1, "is not dice");
  check_harmless(*anna, {"roll", "land-combat", "--dice", "1000d10"}, 1, "1 to 100 dice");
  check_harmless(*anna, {"roll", "land-combat", "--round", "0", "--attach", save}, 1,
                 "a round is from 1");
  check_harmless(*anna, {"roll", "land-combat", "--for", "\x1b[2J"}, 1, "\\u{1b}[2J");
  check_harmless(*anna, {"roll", "land-combat", "--set", "odds"}, 1, "not NAME=VALUE");
  check_harmless(*anna, {"roll", "free"}, 1, "must say what it is for");
  check_harmless(*anna, {"draw", "free", "--for", "x", "--from", "a,b", "--count", "3"}, 1,
                 "cannot draw 3 from a list of 2");
  check_harmless(*anna, {"done", "--choose", "peace", "-m", "lost?"}, 1,
                 "L1 has no choice \"peace\"");
  check_harmless(*anna, {"done", "-m", "\x07"}, 1, "control characters");
  check_harmless(*anna, {"rol"}, 2, "Did you mean roll?");
  check_harmless(*anna, {"roll"}, 2, "STEP is required");
  anna->does({"done"});
  check_harmless(*anna, {"roll", "12"}, 1, "needs --set needs=N");
  check_harmless(*anna, {"roll", "12", "--set", "needs=11"}, 1, "from 0 to 10");
  check_harmless(*anna, {"roll", "12", "--set", "needs=3", "--dice", "1d2"}, 1, "is always 1d10");
  check_harmless(*anna, {"add", "Note, late"}, 1, "takes no entries");
}

TEST_CASE_FIXTURE(Impulse, "a bad email changes nothing and stops no other") {
  game.begin_impulse("pass");
  anna->does({"done"});
  anna->does({"roll", "12", "--set", "needs=0"});
  const Path good = anna->new_emails().at(0);
  const Bytes email = contents(good);
  const auto refused = [&](const char* name, const Bytes& bytes, int code, const char* words) {
    check_harmless(*boris, {"receive", files.file(name, bytes)}, code, words);
  };
  refused("empty.eml", "", 1, "not a game email");
  refused("letter.eml", "From: a@example.org\n\nHello", 1, "not a game email");
  refused("noise.eml", Bytes(5000, '\xfe'), 1, "not a game email");
  refused("cut.eml", email.substr(0, email.size() - 400), 3, "changed or cut short");
  refused("stripped.eml", email.substr(0, email.find("application/octet-stream")), 3,
          "attachment is missing");
  refused("bomb.mwif", gzip("mwif-bundle 1\n" + Bytes(limits::bundle_bytes, '\0')), 3,
          "unpacks to more than");
  refused("newer.mwif", gzip("mwif-bundle 9\n"), 1, "Upgrade mwif-pbem");
  const Game other(daemon.url(), cast_of(2), "", false);
  refused("other.eml", contents(other.invitation("Boris")), 1, "It is an invitation");

  check_fails(boris->tries({"receive", files / "cut.eml", good, files / "absent.eml"}), 3,
              "cut.eml");
  game.check_same_log();
}

TEST_CASE_FIXTURE(Impulse, "a bad request gets its cause and changes nothing") {
  const DishonestClient client(*anna);
  const wire::Submission roll = client.roll({.step = "6"});
  const std::string good = encode(roll);
  HttpClient http(daemon.url());
  const auto refused = [&](const std::string& body, int status, const char* words) {
    const wire::Reply reply = http.post(wire::events_route, body);
    CHECK(reply.status == status);
    check_has(reply.body, words);
  };
  refused("", 400, "bad JSON");
  refused("[]", 400, "expected an object");
  refused(std::string(10'000, '['), 400, "nested too deeply");
  refused(" " + good, 400, "not canonical");
  refused(edited(good, "\"format\":1", "\"format\":2"), 400, "newer format");
  refused(edited(good, "\"roll\"", "\"cheat\""), 400, "is not register, join");
  refused(edited(good, R"("1d10")", R"("1d20")"), 403, "signature");
  refused(edited(good, "\"P1\"", "\"P9\""), 400, "no seat P9");
  refused(edited(good, roll.request.document.game.text(), Digest().text()), 404, "no game");
  wire::Submission wrong = roll;
  wrong.lodged = Blob{"something else"};
  refused(encode(wrong), 400, "lodged entries");
  wrong = roll;
  wrong.request.document.body.reveal.reset();
  refused(encode(client.signed_again(wrong)), 409, "needs");
  CHECK(http.get("/v1/events").status == 405);
  CHECK(http.get("/nowhere").status == 404);
  CHECK(http.get("/healthz").status == 200);
  CHECK(client.journal().newest == 2);
  CHECK(event_in(http.post(wire::events_route, good)).serial() == 3);
}

TEST_CASE_FIXTURE(Impulse, "a game that cannot start leaves no folder") {
  const Path folder = files / "new";
  const auto start = [&](const std::string& text) {
    return anna->tries({"new", files.file("game.ini", text), folder});
  };
  const std::string good = game_ini(daemon.url(), cast_of(2), "");
  check_fails(start(edited(good, "Axis", "Axes")), 1, "game.ini:9: \"Axes\" is not a power");
  check_fails(start(game_ini(daemon.url(), {{"Zoe", "Axis"}, {"Boris", "Allies"}}, "")), 1,
              "not among the players");
  check_fails(start(game_ini(daemon.url(), {{"Anna", "Germany"}, {"Boris", "Italy"}}, "")), 1,
              "nobody plays the Allies");
  check_fails(start(edited(good, daemon.url(), daemon.url() + "/wrong")), 75,
              "did not answer as a dice server does (HTTP 404)");
  check_fails(
      start(edited(good, "[emwif]", "[emwif]\nkey = " + SigningKey(Digest()).public_key().text())),
      3, "not the one that you gave");
  check_fails(boris->tries({"join", files / "game.ini", folder}), 1, "not a game email");
  CHECK(!path_exists(folder));
  check_harmless(*anna, {"new", files.file("game.ini", good), anna->folder()}, 1,
                 "already holds a game");
  const Bytes identity = contents(anna->home() / "identity.txt");
  check_fails(anna->tries({"init", "--name", "Eve", "--email", "eve@example.org"}), 1,
              "already have an identity");
  CHECK(contents(anna->home() / "identity.txt") == identity);
  check_fails(run({player_program(), "--home", boris->home(), "-C", anna->folder(), "status"}), 1,
              "this is Anna's folder");
}

}  // namespace
}  // namespace mwif::test
