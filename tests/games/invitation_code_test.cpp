#include "mwif_pbem/play/start/invitation_code.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <csignal>

#include "common/base/limits.h"
#include "common/crypto/bech32.h"
#include "common/crypto/primitives.h"
#include "tests/support/check.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

struct Invited {
  Daemon daemon;
  Game game{daemon.url(), cast_of(3), "setup = none", false};
  const Player& boris = game["Boris"];
  Json invitations = game["Anna"].json({"status"}).at("invitations");
  std::string code = invitations.items().at(0).at("code").string();

  [[nodiscard]] std::string wrapped(const std::string& gap) const {
    return code.substr(0, 3) + gap + code.substr(3, 60) + gap + code.substr(63, 70) + gap +
           code.substr(133);
  }
};

TEST_CASE_FIXTURE(Invited,
                  "new prints a code for each seat, and status those that are not yet used") {
  const Player& anna = game["Anna"];
  const Json made =
      anna.json({"new", anna.machine() / "game.ini", anna.machine() / "second"}).at("invitations");
  REQUIRE(made.items().size() == 2);
  CHECK(made.items()[1].at("seat").string() == "P3");
  CHECK(made.items()[1].at("name").string() == "Dana");
  check_has(anna.does({"new", anna.machine() / "game.ini", anna.machine() / "third"}),
            "Dana (P3):\nmwif1");
  check_has(boris.does({"join", code, boris.folder()}), "You are Boris");
  check_has(boris.does({"join", code, boris.folder()}), "You are Boris");
  anna.does({"fetch"});
  check_lacks(anna.does({"status"}), code);
  check_has(anna.does({"status"}), invitations.items().at(1).at("code").string());
  CHECK(boris.status("invitations") == "[]");
  check_fails(game["Dana"].tries({"join", code, game["Dana"].folder()}), 1, "already taken");
}

TEST_CASE_FIXTURE(Invited, "a code survives what chats and emails do to it") {
  std::string upper = code;
  std::ranges::transform(upper, upper.begin(),
                         [](char c) { return static_cast<char>(std::toupper(c)); });
  for (const std::string& pasted :
       {" " + code + "\n", upper, wrapped(" "), wrapped("\r\n> "), wrapped("-\n"),
        wrapped("\u00A0"), wrapped("\u200B"), wrapped("\u00AD"),
        "Here you are: \u201C" + code + "\u201D. See https://example.org for more.",
        "`mwif-pbem join " + code + " war`", code + "\n" + code}) {
    CAPTURE(pasted);
    CHECK(InvitationCode::is_meant(pasted));
    CHECK(InvitationCode::find_in(pasted).text() == code);
  }
  Strings command = {"join"};
  SUBCASE("as one word") { command.push_back(wrapped("\n> ")); }
  SUBCASE("without quotes") {
    std::ranges::copy(split(wrapped(" "), " "), std::back_inserter(command));
  }
  SUBCASE("in a file") {
    command.push_back(
        boris.machine().file("code.txt", "\xEF\xBB\xBFYour code:\r\n" + wrapped("\r\n")));
  }
  command.push_back(boris.folder());
  check_has(boris.does(command), "You are Boris");
}

TEST_CASE_FIXTURE(Invited, "every slip of one character in a code is noticed") {
  for (std::size_t at = 0; at < code.size(); ++at) {
    std::string swapped = code;
    std::swap(swapped[at], swapped[(at + 1) % code.size()]);
    for (const std::string& slipped :
         {std::string(code).erase(at, 1), std::string(code).insert(at, "x"),
          std::string(code).replace(at, 1, code[at] == 'o' ? "0" : "o"),
          std::string(code).replace(at, 1, code[at] == 'x' ? "z" : "x"), swapped}) {
      if (slipped != code) {
        CHECK(InvitationCode::is_meant(slipped));
        check_refused([&] { static_cast<void>(InvitationCode::find_in(slipped)); }, "has a typo");
      }
    }
  }
  check_fails(boris.tries({"join", code.substr(0, 80), boris.folder()}), 1,
              "a part of it is missing");
  check_fails(boris.tries({"join", code}), 2, "DIR is required");
  check_fails(boris.tries({"join", code + " " + invitations.items().at(1).at("code").string(),
                           boris.folder()}),
              1, "Give only your own");
  check_fails(boris.tries({"join", bytes_to_bech32("mwif", Bytes(100, '\2')), boris.folder()}), 1,
              "Upgrade");
  check_fails(boris.tries({"join", "mwif1.eml", boris.folder()}), 1, "mwif1.eml");
  CHECK(!path_exists(boris.folder()));
}

TEST_CASE_FIXTURE(Invited, "a code pins the server's key") {
  daemon.stop(SIGTERM);
  check_fails(boris.tries({"join", code, boris.folder()}), 75, "no answer from the dice server");
  daemon.wipe();
  daemon.start();
  check_fails(boris.tries({"join", code, boris.folder()}), 3,
              "another key than the invitation pins");
  CHECK(!path_exists(boris.folder()));
}

}  // namespace
}  // namespace mwif::test
