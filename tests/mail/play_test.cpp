// Games in which the tools send and fetch all mail.

#include <fmt/core.h>

#include <csignal>

#include "common/base/gzip.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

/// The conversations in a mailbox, as Dovecot threads them by their references.
std::size_t count_threads(const MailRig& rig, const std::string& user) {
  const std::string script = fmt::format(
      "import imaplib; m = imaplib.IMAP4('127.0.0.1', {}); m.login('{}@example.org', '{}'); "
      "m.select(readonly=True); print(m.thread('REFS', 'UTF-8', 'ALL')[1][0].decode())",
      rig.port("imap"), user, MailRig::password);
  std::size_t threads = 0;
  int depth = 0;
  for (const char c : run({"/usr/bin/python3", "-c", script}).out) {
    threads += c == '(' && depth++ == 0 ? 1U : 0U;
    depth -= c == ')' ? 1 : 0;
  }
  return threads;
}

/// Everyone fetches, and takes what `next` offers, until the first turn is over.
void play_a_turn(const std::vector<const Player*>& players) {
  for (bool moved = true; moved;) {
    moved = false;
    for (const Player* player : players) {
      player->does({"fetch"});
      const Json status = player->json({"status"});
      const auto next = from_json<std::vector<Strings>>(status.at("next"));
      if (!next.empty() && status.at("turn").integer() == 1) {
        if (status.at("phase").string() == "L1") {
          player->does({"add", "Note, " + player->name() + " advances"});
        }
        // Each side gets one impulse.
        const char* needs = status.at("impulse").integer() == 1 ? "needs=0" : "needs=10";
        player->does(status.at("phase").string() == "12" ? Strings{"roll", "12", "--set", needs}
                                                         : next.front());
        moved = true;
      }
    }
  }
}

}  // namespace

TEST_CASE("a lost computer and a substitute need nothing but the mailbox") {
  const MailRig rig;
  const Daemon daemon;
  const Player anna("Anna");
  const Player boris("Boris");
  const Player dana("Dana");
  for (const Player* player : {&anna, &boris, &dana}) {
    rig.set_up(*player);
  }
  anna.does({"new", anna.machine().file("game.ini", game_ini(daemon.url(), cast_of(2), "")),
             anna.folder()});
  boris.does({"join", boris.folder()});
  play_a_turn({&anna, &boris});
  const std::string log = anna.log();
  const Path backup = anna.machine() / "anna.age";
  const Path phrase = anna.machine().file("phrase", "a long enough phrase");
  anna.does({"key", "--backup", backup, "--passphrase-file", phrase});
  std::filesystem::remove_all(anna.folder());
  std::filesystem::remove_all(anna.home());

  anna.does({"init", "--restore", backup, "--passphrase-file", phrase});
  rig.set_up(anna);
  check_lacks(anna.does({"rebuild", anna.folder()}), "not received");
  CHECK(anna.log() == log);

  anna.does({"propose", "reseat", "Boris", "--name", "Dana", "--email", "dana@example.org",
             "--keys", dana.does({"key"})});
  check_has(boris.does({"fetch", "--watch"}), "To answer: mwif-pbem consent");
  check_has(boris.does({"consent"}), "Sent to dana@example.org: [Winter War] Boris briefs Dana");
  check_has(dana.does({"join", dana.folder()}), "You are Dana");
  CHECK(dana.log() == log);
}

TEST_CASE("three players play a turn, and pass no file by hand") {
  const MailRig rig;
  const TempFolder host;
  const Daemon daemon(Strings{
      "--config", host.file("emwif.ini",
                            "[server]\ndata = data\n[mail]\nfrom = dice@example.org\ngather = 1\n" +
                                rig.server("smtp") + rig.login())});
  const Player anna("Anna");
  const Player boris("Boris");
  const Player dana("Dana");
  const std::string prints_secret =
      fmt::format("_command = echo '{}'\n{}", MailRig::password, rig.authority());
  rig.set_up(anna);
  rig.set_up(boris, rig.server("smtp") + rig.server("imap"), "token" + prints_secret);
  rig.set_up(dana, rig.server("smtp") + rig.server("pop3s"), "password" + prints_secret);

  check_fails(boris.tries({"join", boris.folder()}), 75, "your mailbox holds no invitation");
  check_has(
      anna.does({"new", anna.machine().file("game.ini", game_ini(daemon.url(), cast_of(3), "")),
                 anna.folder()}),
      "Sent to dana@example.org: [Winter War] Anna invites Dana to play");
  check_has(boris.does({"join", boris.folder()}), "You are Boris");
  check_has(dana.does({"join", dana.folder()}), "You are Dana");
  play_a_turn({&anna, &boris, &dana});

  for (const Player* player : {&anna, &boris, &dana}) {
    CHECK(player->status("turn") == "2");
    CHECK(player->status("log_head") == anna.status("log_head"));
    CHECK(player->log() == anna.log());
    CHECK(player->status("unsent") == "[]");
    CHECK(files_in(player->folder() / "outbox").empty());
    CHECK(!files_in(player->folder() / "sent").empty());
  }
  check_has(anna.log(), "Dana advances");
  check_has(rig.dovecot_log(), "user=<boris@example.org>, method=OAUTHBEARER");
  // The founder forgets a seat's key once the seat is taken.
  for (const Path& file : files_in(anna.folder())) {
    check_lacks(file.string(), "invitation");
  }

  std::string all;
  wait_until([&] {
    all.clear();
    for (const auto& [name, file] : rig.messages("boris")) {
      all += squeeze(contents(file));
    }
    return has_text(all, "From: emwif dice server <dice@example.org>");
  });
  check_has(all,
            "Subject: [Winter War] Sep/Oct 1939 impulse 1: L1 Land action from Anna; Boris or Dana "
            "to move");
  CHECK(count_threads(rig, "boris") == 1);
}

TEST_CASE("several games share a mailbox, and each is a thread") {
  const MailRig rig;
  const Daemon daemon;
  const Player anna("Anna");
  const Player boris("Boris");
  rig.set_up(anna);
  rig.set_up(boris, rig.server("smtps") + rig.server("imap-tap"));
  const auto in = [](const Player& player, const std::string& folder, Strings command) {
    command.insert(command.begin(),
                   {player_program(), "--home", player.home(), "-C", player.machine() / folder});
    return run(command);
  };
  const std::string ini = game_ini(daemon.url(), cast_of(2), "");
  anna.does({"new", anna.machine().file("a.ini", ini), anna.machine() / "Winter War"});
  anna.does({"new", anna.machine().file("b.ini", edited(ini, "Winter War", "Été 1940")),
             anna.machine() / "Été 1940"});
  check_fails(boris.tries({"join", boris.folder()}), 1, "there are several invitations");
  check_fails(boris.tries({"join", "--game", "Spring", boris.folder()}), 1,
              "no invitation to \"Spring\"");
  for (const std::string game : {"Winter War", "Été 1940"}) {
    boris.does({"join", "--game", game, boris.machine() / game});
    CHECK(in(anna, game, {"fetch"}).code == 0);
    CHECK(in(anna, game, {"done", "-m", "Set up for " + game}).code == 0);
  }
  for (const std::string game : {"Winter War", "Été 1940"}) {
    const Run fetched = in(boris, game, {"--json", "fetch"});
    CHECK(fetched.code == 0);
    CHECK(fetched.json().at("mailbox").text() ==
          R"({"downloaded":2,"folders":["INBOX","Spam","Unwanted"],"new":4})");
    check_has(in(boris, game, {"log"}).out, "Set up for " + game);
  }
  CHECK(count_threads(rig, "boris") == 2);
  check_fails(boris.tries({"join", boris.folder()}), 75, "only invitations that you have used");
}

TEST_CASE("resend brings a lost email, from its author or from anyone who has it") {
  const MailRig rig;
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(3), "");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  const Player& dana = game["Dana"];
  check_fails(anna.tries({"resend"}), 1, "you have written no turn email yet");
  const std::string number = anna.json({"done", "-m", "Italy is set up"}).at("serial").text();
  boris.does({"receive", anna.new_emails().at(0)});
  rig.set_up(boris);
  rig.set_up(dana);
  dana.does({"fetch"});
  check_has(dana.does({"status"}), "mwif-pbem resend --to P3");
  check_has(boris.does({"resend", "--list"}),
            number + "  Sep/Oct 1939: S1 Set-up from Anna; Dana may lack it");

  SUBCASE("forwarded") {
    check_has(boris.does({"resend", "--to", "P3"}),
              "Sent to dana@example.org: [Winter War] Sep/Oct 1939: S1 Set-up from Anna (forwarded "
              "by Boris)");
    CHECK(rig.messages("anna").empty());
  }
  SUBCASE("forwarded by hand") {
    rig.set_up(boris, "");
    check_has(boris.does({"resend", "--from", "Anna"}), "To:      dana@example.org");
    dana.does({"receive", boris.new_emails().at(0)});
  }
  SUBCASE("made anew by its author, who has deleted the files") {
    std::filesystem::remove_all(anna.folder() / "outbox");
    rig.set_up(anna);
    check_has(anna.does({"resend", number, "--to", "Dana"}), "Sent to dana@example.org:");
    CHECK(rig.messages("boris").empty());
  }
  dana.does({"fetch"});
  game.check_same_log();
  dana.does({"done"});
  boris.does({"fetch"});
  check_fails(boris.tries({"resend", "--to", "Anna", "--from", "Boris"}), 1,
              "you have written no turn email");
  check_fails(boris.tries({"resend", "--to", "Dana"}), 1, "you hold no email that Dana can lack");
  check_fails(boris.tries({"resend", "999"}), 1, "no turn email number 999");
  check_fails(boris.tries({"resend", "--to", "Boris"}), 1, "to yourself");
  check_has(boris.does({"resend", "--to", "Dana", "--all"}),
            "S1 Set-up from Anna (forwarded by Boris)");
}

TEST_CASE("a sealed email is forwarded unopened, and an invitation is sent again") {
  const MailRig rig;
  const Daemon daemon;
  const Game waiting(daemon.url(), cast_of(3), "", false);
  waiting["Boris"].does({"join", waiting.invitation("Boris"), waiting["Boris"].folder()});
  check_fails(waiting["Boris"].tries({"resend"}), 1, "Only the founder can send one");
  waiting["Anna"].does({"fetch"});
  rig.set_up(waiting["Anna"]);
  rig.set_up(waiting["Dana"]);
  waiting["Anna"].does({"resend"});
  CHECK(rig.messages("boris").empty());
  waiting["Dana"].does({"join", waiting["Dana"].folder()});

  const Game game(daemon.url(), cast_of(3));
  game.end_first_turn();
  REQUIRE(game["Anna"].status("kind") == "simultaneous");
  game["Anna"].does({"done", "-m", "Hidden until the end"});
  game["Boris"].does({"receive", game["Anna"].new_emails().at(0)});
  game["Dana"].does({"done"});
  game["Boris"].does({"fetch"});
  game["Boris"].does({"resend", "--from", "Anna"});
  const Path forwarded = game["Boris"].new_emails().at(0);
  check_has(game["Dana"].does({"receive", forwarded}), "sealed until every player has finished");
  // Dana has acted since Anna's `done`, but that does not show that she has its email.
  game["Anna"].does({"fetch"});
  check_has(game["Anna"].status("unsent"), "dana@example.org");
}

TEST_CASE("fetch --watch waits for one's turn, and then runs a command") {
  MailRig rig;
  Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  rig.set_up(anna);
  const Path asked = boris.machine() / "asked";
  rig.set_up(boris, rig.server("imaps"),
             fmt::format("password_command = echo x >>{}; echo '{}'\n{}", asked.string(),
                         MailRig::password, rig.authority()));
  const Path told = boris.machine() / "told";
  daemon.stop(SIGTERM);
  rig.drop(
      "boris",
      "From: anna@example.org\nContent-Type: application/x\nContent-Transfer-Encoding: base64\n\n" +
          to_base64(gzip("mwif-bundle 99\n")));
  Child watching(boris.command({"fetch", "--watch", "--every", "1", "--run",
                                R"(echo "$MWIF_GAME/$MWIF_PHASE" >)" + told.string()}));
  wait_until(
      [&] { return has_text(watching.messages_so_far(), "no answer from the dice server"); });
  daemon.start();
  game.begin_impulse();
  wait_until([&] { return has_text(watching.output_so_far(), "new event"); });
  // The folder is not held between two looks.
  boris.does({"plan", "add", "Note, think"});
  CHECK(!path_exists(told));
  anna.does({"done", "-m", "Lodz falls."});
  anna.does({"roll", "12", "--set", "needs=0"});

  const Run watched = watching.wait();
  CHECK(watched.code == 0);
  check_has(watched.out, "Lodz falls.");
  check_has(watched.out, "your move");
  check_has(watched.err, "upgrade mwif-pbem, and run `mwif-pbem fetch --rescan`");
  check_has(contents(told), "Winter War/W1");
  CHECK(contents(asked) == "x\n");

  const Run failed = boris.tries({"--json", "fetch", "--watch", "--run", "echo noise; exit 7"});
  check_fails(failed, 1, "your --run command: it failed with exit code 7");
  CHECK(failed.json().at("events").integer() == 0);
  // It does not go on trying a wrong password.
  rig.set_up(anna, rig.server("imaps"), "password = wrong\n" + rig.authority());
  check_fails(anna.tries({"fetch", "--watch"}), 1, "refused the user name or password");
}

}  // namespace mwif::test
