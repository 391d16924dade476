// Games played on VASSAL, with the real programs.

#include <fmt/core.h>

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/platform/sqlite.h"
#include "tests/support/browser.h"
#include "tests/support/dishonest_client.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

std::size_t times_in(std::string_view text, std::string_view part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

void check_in_order(std::string_view text, const Strings& parts) {
  std::size_t at = 0;
  for (const std::string& part : parts) {
    at = text.find(part, at);
    REQUIRE_MESSAGE(at != std::string_view::npos, part, " is missing or too early in:\n", text);
  }
}

/// For each VASSAL file in a player's log, its flags, or else "follows" or "not checked".
Strings verdicts(const Player& player) {
  Strings found;
  const Json log = player.json({"log", "--code", "File"});
  for (const Json& line : log.at("lines").items()) {
    const Json& note = line.at("vassal");
    Strings flags;
    for (const Json& flag : line.at("flags").items()) {
      flags.push_back(flag.at("kind").string());
    }
    if (!flags.empty()) {
      found.push_back(join(flags, "+"));
    } else if (note.type() != Json::Type::null) {
      found.emplace_back(note.at("follows").type() == Json::Type::null ? "not checked" : "follows");
    }
  }
  return found;
}

Path log_file(const Player& player, const VassalBoard& board,
              const std::string& name = "war.vlog") {
  return player.machine().file(name, vassal_file(board.log()));
}

/// Begins a new log, and attaches it after one move.
void attach_move(const Player& player, VassalBoard& board, int piece, int hex) {
  board.begin_log();
  board.move(piece, hex);
  check_lacks(player.tries({"attach", log_file(player, board)}).err, "Warning");
}

struct AtTheBoard {
  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  VassalBoard board{6};
};

/// A log of about 2 MB, and an attachment that leaves less room than that in the email.
struct Bulky {
  Bulky() {
    board.begin_log();
    board.move(1, 2011);
  }

  static void fill_email(const Player& player) {
    player.does({"attach", player.machine().file("filler", Bytes((16 * limits::mib) - 1000, 'a'))});
  }

  VassalBoard board{400, full_size_traits};
};

Bytes text_by_unzip(const std::string& file) {
  const TempFolder folder;
  REQUIRE(run({"unzip", "-q", file, "-d", folder / "unzipped"}).code == 0);
  return text_in_hex(read_file(folder / "unzipped/savedGame", limits::vassal_file_bytes));
}

TEST_CASE("real VASSAL logs go through a game and the opponent reads them") {
  const Path real = vassal_files_folder();
  if (!path_exists(real / "tour.vlog")) {
    MESSAGE("SKIPPED: there are no logs in ", real.string());
    return;
  }
  const Daemon daemon;
  const auto impulse = [&](const Strings& names) {
    const Game game(daemon.url(), cast_of(2));
    game.begin_impulse();
    for (const std::string& name : names) {
      game["Anna"].does(
          {"roll", "land-combat", "--for", name, "--attach", real / (name + ".vlog")});
    }
    const std::string told = game["Boris"].does({"receive", game.end_impulse("Anna")});
    CHECK(contents(game["Boris"].status("save")) == contents(real / (names.back() + ".vlog")));
    return told + "\n" + join(verdicts(game["Boris"]));
  };
  const std::string tour = impulse({"tour"});
  check_in_order(tour, {"114 steps", "18 | * Albatros C moves 0,0 -> 1,-1 *", "Roll #"});
  check_lacks(tour, "marmalade42");
  CHECK(impulse({"vasl-empty"}).ends_with("\nnot checked"));
  CHECK(impulse({"vasl-3d6"}).ends_with("\nown-dice"));
  for (const char* sequel : {"vasl-multiple-1b", "vasl-multiple-1"}) {
    const std::string told = impulse({"vasl-multiple-1a", sequel});
    check_has(told, "It follows on from Anna's vasl-multiple-1a.vlog.");
    CHECK(times_in(told, "Turn 1 - PFPh") == 1);
    CHECK(times_in(told, "Turn 1 - MPh") == 1);
  }
  CHECK(impulse({"vasl-multiple-1b", "vasl-multiple-1a"}).ends_with("broken-chain+own-dice"));

  const Json viewed = Player("Eve").json({"view", real / "vasl-3d6.vlog"});
  CHECK(viewed.at("module").string() == "VASL");
  CHECK(viewed.at("module_version").string() == "6.5.1");
  CHECK(viewed.at("vassal_version").string() == "3.2.17");
  CHECK(viewed.at("steps").items().at(2).text() ==
        R"({"lines":["*** 3d6 = 3,4,1 *** <test>"],"step":3})");
}

TEST_CASE("the opponent sees what was declared before each die and nothing but chat") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  game.begin_impulse();
  VassalBoard board(80, 3);
  board.begin_log();
  for (int piece = 1; piece <= 60; ++piece) {
    board.move(piece, 100 + piece);
  }
  board.say("&lt;Anna&gt; - Lodz at 4:1 &lt;script&gt;document.title='won'&lt;/script&gt;\x07");
  board.say("x\nRoll #99: Anna, step 11.7.9.2 Land combat: 1d10 gave 10.");
  anna.does({"roll", "land-combat", "--for", "Lodz", "--attach", log_file(anna, board, "a.vlog")});
  board.say("&lt;Anna&gt; - now Poznan");
  anna.does(
      {"roll", "land-combat", "--for", "Poznan", "--attach", log_file(anna, board, "b.vlog")});
  board.begin_log();
  board.flip(70);
  check_has(anna.does({"attach", log_file(anna, board, "c.vlog")}),
            "follows on from Anna's b.vlog");
  const std::string drafted = anna.does({"log"});
  const Path email = game.end_impulse("Anna");
  boris.back_up();
  const std::string as_json = boris.json({"receive", email}).text();
  boris.restore();
  const std::string told = boris.does({"receive", email});
  const std::string url = "file://" + boris.json({"export"}).at("html").string();
  const std::string page = page_in_chromium(url);

  for (const std::string& shown : {told, drafted, boris.does({"log"}), page}) {
    check_in_order(shown,
                   {"Corps 1 moves H1 → H101", "more lines", "Lodz at 4:1", "Land combat, Lodz",
                    "now Poznan", "Land combat, Poznan", "Corps 70 flips"});
    check_lacks(shown, "Flagged");
  }
  const std::string viewed = boris.does({"view", boris.folder() / "attachments/00008-1-a.vlog"});
  for (const std::string& shown : {told, as_json, boris.json({"log"}).text(), page, viewed}) {
    CHECK(times_in(shown, "Lodz at 4:1") == 1);
    for (const char* hidden : {vassal_password, hidden_name, "For my eyes", "\x07", "\nRoll #99"}) {
      check_lacks(shown, hidden);
    }
  }
  check_lacks(told, "Corps 30 moves");
  check_has(told, "To read them all: mwif-pbem view ");
  for (const std::string& whole : {as_json, page, viewed}) {
    check_has(whole, "Corps 30 moves");
  }
  check_has(page, "<title>Winter War: after-action report</title>");
  check_lacks(browse({"open", url, "show", "vassal-report"}).at("vassal-report"), "Corps 30 moves");

  check_lacks(boris.log(), "Corps");
  game.check_same_log();
  for (const Path& file : files_in(boris.folder())) {
    CHECK((has_text(file.string(), "export") || !has_text(contents(file), "Lodz at 4:1")));
  }
}

TEST_CASE("the author is warned before a roll makes a flagged file final") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  game.begin_impulse();
  VassalBoard board(6);
  attach_move(anna, board, 1, 20);
  board.move(2, 21);
  board.move(3, 22);
  board.begin_log();
  board.say("*** 2d10 = 20 *** <Anna>");
  const Path file = log_file(anna, board, "late.vlog");

  const Run warned = anna.tries({"attach", file});
  CHECK(warned.code == 0);
  check_in_order(warned.err,
                 {"Warning: late.vlog: it neither extends nor continues Anna's war.vlog",
                  "2 pieces differ", "VASSAL's own dice", "`mwif-pbem undo`"});
  anna.does({"undo"});
  const std::string before = anna.snapshot();
  const Strings roll = {"roll", "land-combat", "--for", "Lodz", "--attach", file};
  check_in_order(anna.on_terminal(roll, "no\n"), {"2 pieces differ", "nothing was attached"});
  CHECK(anna.snapshot() == before);
  check_has(anna.on_terminal(roll, "yes\n"), "Moves so far are now final");

  const Json received = game["Boris"].json({"receive", game.end_impulse("Anna")});
  CHECK(received.at("flagged").items().size() == 1);
  CHECK(received.at("vassal_files").items().size() == 2);
  for (const auto& player : game.players()) {
    CHECK(verdicts(*player) == Strings{"not checked", "broken-chain+own-dice"});
    check_has(player->does({"log", "--flagged"}), "late.vlog");
  }
}

TEST_CASE("a VASSAL file in a game with spectators gets a warning") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none\nspectators = 1");
  const Player& anna = game["Anna"];
  const Bytes save = vassal_file(VassalBoard(3).save());
  check_has(anna.tries({"attach", anna.machine().file("renamed.bin", save)}).err,
            "VASSAL passwords and all hidden pieces");
  CHECK(anna.tries({"attach", anna.machine().file("map.png", "a picture")}).err.empty());
}

TEST_CASE_FIXTURE(AtTheBoard, "saves of one simultaneous phase have forked and are all listed") {
  attach_move(anna, board, 1, 20);
  game.reach_production();
  CHECK(anna.status("forked") == "false");
  VassalBoard own = board;
  attach_move(boris, own, 2, 21);
  attach_move(anna, board, 3, 22);
  for (Player* player : {&boris, &anna}) {
    player->does({"done"});
    game.deliver(*player);
  }
  for (const Player* player : {&anna, &boris}) {
    const Json status = player->json({"status"});
    CHECK(status.at("forked").boolean());
    const auto saves = from_json<Strings>(status.at("saves"));
    REQUIRE(saves.size() == 2);
    CHECK(text_by_unzip(saves[0]) == board.log());
    CHECK(text_by_unzip(saves[1]) == own.log());
    const std::string shown = player->does({"status"});
    check_in_order(shown, {"have forked", "  Anna: " + saves[0], "  Boris: " + saves[1]});
    check_lacks(shown, "Newest save");
  }
  while (anna.status("phase") != "W1") {
    for (Player* player : {&anna, &boris}) {
      if (const Json next = player->json({"status"}).at("next");
          !next.items().empty() && player->status("phase") != "W1") {
        player->does(from_json<Strings>(next.items().front()));
        game.deliver(*player);
      }
    }
  }
  const Player& first = anna.status("next") == "[]" ? boris : anna;
  board.move(2, 21);
  attach_move(first, board, 4, 23);
  CHECK(verdicts(first) == Strings{"not checked", "follows", "follows", "not checked"});
}

TEST_CASE_FIXTURE(AtTheBoard, "a rewind and an amendment leave honest VASSAL files unflagged") {
  attach_move(anna, board, 1, 20);
  game.begin_impulse();
  VassalBoard undone = board;
  attach_move(anna, undone, 2, 21);
  boris.does({"receive", game.end_impulse("Anna")});
  std::filesystem::remove_all(boris.folder() / "attachments");
  game.agree("Boris", {"rewind", "L1"});
  CHECK(text_by_unzip(boris.status("save")) == board.log());
  check_has(anna.tries({"attach", log_file(anna, undone)}).out, "It follows on");
  anna.does({"undo"});
  attach_move(anna, board, 2, 22);
  boris.does({"receive", game.end_impulse("Anna")});

  board.move(2, 23);
  const Path fixed = boris.machine().file("fixed.vsav", vassal_file(board.save()));
  boris.does({"propose", "amend", "--attach", fixed});
  game.deliver(boris);
  check_has(anna.does({"status"}), "an amendment is meant to change the position");
  anna.does({"consent"});
  game.deliver(anna);
  game.begin_reply();
  attach_move(boris, board, 3, 24);
  anna.does({"receive", game.end_impulse("Boris")});
  for (const Player* player : {&anna, &boris}) {
    CHECK(verdicts(*player) == Strings{"not checked", "follows", "not checked", "follows"});
  }
}

TEST_CASE("a file that cannot be read as VASSAL's travels as it is") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  game.begin_impulse();
  const Bytes whole = vassal_file(VassalBoard(6).save());
  const Bytes bomb = zip_of({{"savedGame", xz_of(Bytes(8 * limits::mib, 'a'), 1000)}});
  const std::vector<std::array<std::string, 3>> files = {
      {"cut.vlog", whole.substr(0, whole.size() / 2), "it is damaged or cut short"},
      {"letter.vsav", "Dear Boris", "it is not a ZIP file"},
      {"bomb.vlog", bomb, "it has more than 16777216 bytes in one command"}};
  for (const auto& [name, content, cause] : files) {
    const Path path = anna.machine().file(name, content);
    const Run attached = anna.tries({"attach", path});
    CHECK(attached.code == 0);
    check_has(attached.err, fmt::format("{} is not read as a VASSAL file: {}", name, cause));
    check_fails(anna.tries({"view", path}), 1, cause);
  }
  const Path large =
      anna.machine().file("large.vlog", whole.substr(0, 100) + Bytes(33 * limits::mib, 'a'));
  check_fails(
      anna.tries({"attach", large}), 1,
      "larger than 32 MiB, and cannot be packed as a VASSAL file: it is damaged or cut short");

  const std::string told = game["Boris"].does({"receive", game.end_impulse("Anna")});
  const auto saved = from_json<Strings>(game["Boris"].json({"status"}).at("saves"));
  for (std::size_t index = 0; index < files.size(); ++index) {
    check_has(told, "Not read as a VASSAL file: " + files[index][2]);
    CHECK(contents(saved.at(index)) == files[index][1]);
  }
  check_lacks(told, "Flagged");
}

TEST_CASE("two full-size logs go in one small email") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  game.begin_impulse();
  VassalBoard board(full_size_pieces, full_size_traits);
  board.begin_log();
  board.move(1, 9001);
  const Path before = log_file(anna, board, "before.vlog");
  REQUIRE(size_of_file(before) > limits::attachment_bytes);
  check_fails(anna.tries({"attach", "--as-is", before}), 1, "fits without --as-is");
  check_has(anna.tries({"roll", "land-combat", "--for", "Lodz", "--attach", before}).err,
            "travels packed");
  board.flip(2);
  const std::string shown = anna.on_terminal({"attach", log_file(anna, board, "after.vlog")}, "");
  check_in_order(shown, {"Reading the save", "] 100%", "follows on from Anna's before.vlog"});
  const Path email = game.end_impulse("Anna");
  CHECK(size_of_file(email) < 5'000'000);

  check_in_order(
      boris.on_terminal({"receive", email}, ""),
      {"Writing the save", "] 100%", "Corps 1 moves", "Land combat, Lodz", "Corps 2 flips"});
  CHECK((text_by_unzip(boris.status("save")) == board.log()));

  // With the files gone, it would show if these decoded them again.
  std::filesystem::remove_all(boris.folder() / "attachments");
  sql::Database(boris.folder() / "game.db").run("DELETE FROM files");
  check_has(boris.does({"log"}), "Corps 2 flips");
  check_has(boris.does({"status"}), "after.vlog");
}

TEST_CASE_FIXTURE(Bulky, "only what must be packed is and only then is an upgrade needed") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Path file = log_file(anna, board);
  const auto format_of = [&](const Path& email) {
    return DishonestClient(boris).open(email).letter.format.number;
  };
  const auto evidence = [&] {
    return boris.json({"export", "--evidence"}).at("evidence").string();
  };
  game.begin_impulse();
  anna.does({"attach", file});
  fill_email(anna);
  anna.does({"attach", "--as-is", file});
  const Path plain = anna.machine().file("kept.eml", contents(game.end_impulse("Anna")));
  CHECK(format_of(plain) == 1);
  boris.does({"receive", plain});
  CHECK((contents(boris.status("save")) == contents(file)));
  CHECK(gzip_starts_with(contents(evidence()), "mwif-bundle 1\n"));

  game.begin_reply();
  fill_email(boris);
  board.flip(2);
  check_has(boris.does({"attach", log_file(boris, board)}), "packed");
  const Path packed = game.end_impulse("Boris");
  CHECK(format_of(packed) == packed_format);
  anna.does({"receive", packed});
  CHECK((text_by_unzip(anna.status("save")) == board.log()));
  CHECK(gzip_starts_with(contents(evidence()), "mwif-bundle 2\n"));
  check_has(anna.does({"audit", evidence()}), "Nothing false was found");
  check_has(anna.does({"audit"}), "Nothing false was found");

  // A briefing carries it too.
  boris.does({"resend", "--briefing", "--to", "Anna"});
  Strings rebuild = {"rebuild", anna.folder()};
  for (const Path& briefing : boris.new_emails()) {
    rebuild.push_back(briefing);
  }
  CHECK(format_of(rebuild.back()) == packed_format);
  std::filesystem::remove_all(anna.folder());
  anna.does(rebuild);
  CHECK((text_by_unzip(anna.status("save")) == board.log()));
  check_has(anna.does({"log"}), "Not checked: this folder lacks Anna's war.vlog");

  // The files that it left out are checked once they come.
  anna.does({"receive", plain});
  CHECK(verdicts(anna) == verdicts(boris));
  CHECK(files_in(anna.folder() / "attachments").size() == 5);
}

TEST_CASE_FIXTURE(Bulky, "a packed file can be sealed or secret or amend or be lost") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Path file = log_file(anna, board);
  const auto check_opens = [&](const std::string& saved) {
    CHECK((contents(saved) != contents(file)));
    CHECK((text_by_unzip(saved) == board.log()));
  };
  SUBCASE("sealed") {
    game.end_first_turn();
    fill_email(anna);
    anna.does({"attach", file});
    anna.does({"done"});
    CHECK(DishonestClient(boris).open(game.deliver(anna).at(0)).letter.format.number == 2);
    boris.does({"done"});
    check_opens(boris.status("save"));
  }
  SUBCASE("secret") {
    game.begin_impulse();
    fill_email(anna);
    anna.does({"attach", "--secret=me", file});
    const Json secret = anna.json({"secrets"}).at("secrets").items().at(0);
    check_opens(secret.at("file").string());
    check_lacks(anna.does({"log"}), "Corps 1");
    anna.does({"disclose", secret.at("id").string()});
    check_has(boris.does({"receive", game.end_impulse("Anna")}), "Corps 1 moves");
    check_opens(boris.status("save"));
  }
  SUBCASE("amending") {
    anna.does({"propose", "amend", "--attach", file, "--attach",
               anna.machine().file("filler", Bytes(16 * limits::mib, 'a'))});
    game.deliver(anna);
    const std::vector<Path> proposed = files_in(boris.folder() / "proposed");
    check_opens(*std::ranges::find(proposed, ".vlog", &Path::extension));
  }
  SUBCASE("lost") {
    game.begin_impulse();
    fill_email(anna);
    anna.back_up();
    anna.does({"roll", "land-combat", "--for", "Lodz", "--attach", file});
    anna.restore();
    anna.does({"fetch"});
    check_fails(anna.tries({"done"}), 1, "lacks \"war.vlog\"");
    check_has(anna.does({"attach", file}), "is back");
    boris.does({"receive", game.end_impulse("Anna")});
    check_opens(boris.status("save"));
  }
}

TEST_CASE("a folder whose VASSAL files were never read catches up") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& boris = game["Boris"];
  VassalBoard board(6);
  game.begin_impulse();
  attach_move(game["Anna"], board, 1, 20);
  boris.does({"receive", game.end_impulse("Anna")});
  // That leaves it as release 0.1.0 would have.
  sql::Database(boris.folder() / "game.db")
      .run("DELETE FROM meta WHERE name LIKE 'vassal %' OR name = 'attachments taken'");
  check_lacks(boris.does({"log"}), "Corps 1 moves");
  attach_move(boris, board, 2, 21);
  check_has(boris.does({"log"}), "Corps 1 moves");
  CHECK(verdicts(boris) == Strings{"not checked", "follows"});
}

}  // namespace
}  // namespace mwif::test
