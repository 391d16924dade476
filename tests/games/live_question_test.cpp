#include <doctest/doctest.h>
#include <fmt/format.h>

#include <csignal>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "tests/support/check.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

constexpr const char* losses =
    "Lodz INF cost=3 strength=4, Rydz HQ cost=5 strength=2, U9 CAV cost=2 strength=1";

/// Anna's land action against Boris and Dana, who send files.
struct Attack {
  Attack() {
    boris.orders(
        "Choosing tables:\n  - if: {odds: over 5:1}\n    answer: assault\n  - answer: Ask "
        "me\nChoosing losses: ask me\n");
    game.begin_impulse();
  }

  [[nodiscard]] Json ask_tables(const std::string& hex, const std::string& odds = "3:1") const {
    return anna.json(
        {"ask", "choosing-tables", "--for", hex, "--power", "USSR", "--set", "odds=" + odds});
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(3), "setup = none\nremind_days = 2"};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Player& dana = game["Dana"];
};

TEST_CASE_FIXTURE(Attack,
                  "a live question costs one email each way, and is in the log like any ask") {
  CHECK(ask_tables("H1", "6:1").at("answer").string() == "assault");
  CHECK(anna.new_emails().empty());
  anna.does({"add", "ULMv, P1, U199, H2010, H2011"});
  anna.does({"attach", anna.machine().file("front.sav", "the front")});
  const Json asked = ask_tables("H2");
  CHECK(asked.at("awaited").text() == "true");
  CHECK(asked.find("answer") == nullptr);
  check_fails(anna.tries({"undo"}), 1, "final");
  const std::vector<Path> question = anna.new_emails();
  REQUIRE(question.size() == 1);
  const Run received = boris.tries({"receive", question[0]});
  CHECK(received.err.empty());
  for (const char* words : {"a question for you", "Anna moves U199 from H2010 to H2011",
                            "Answer with assault or blitz"}) {
    check_has(received.out, words);
  }
  CHECK(contents(boris.json({"answer"}).at("asked_files").items().at(0).string()) == "the front");
  CHECK(boris.status("waiting_for") == R"(["Boris"])");
  CHECK(boris.status("paused") == "false");

  // Meanwhile there is another combat.
  check_fails(anna.tries({"roll", "land-combat", "--for", "h 2"}), 1,
              "awaits an answer from Boris or Dana");
  check_fails(anna.tries({"done"}), 1, "Then you can finish the phase");
  anna.does({"roll", "land-combat", "--for", "H1"});

  check_fails(boris.tries({"answer", "retreat"}), 1, "It takes assault or blitz");
  check_has(boris.does({"answer", "Blitz"}), "Boris answers Anna's ask");
  const std::vector<Path> answer = boris.new_emails();
  REQUIRE(answer.size() == 1);
  const Run back = anna.tries({"receive", answer[0]});
  CHECK(back.err.empty());
  check_has(back.out, "(Choosing tables, H2) with: blitz.");
  CHECK(ask_tables("H2").at("answer").string() == "blitz");
  anna.does({"roll", "land-combat", "--for", "H2"});
  const Path turn = game.end_impulse("Anna");
  check_has(squeeze(contents(turn)), "Boris answers blitz.");
  for (const Player* reader : {&boris, &dana}) {
    CHECK(reader->tries({"receive", turn}).err.empty());
  }
  game.check_same_log();
  check_has(dana.log(), "odds=3:1, , blitz, USSR");
  check_has(boris.does({"log"}), "ask me");
  game.agree("Anna", {"end"});
  dana.does({"fetch"});
  const Json audit = dana.json({"audit"});
  CHECK(audit.at("faults").text() == "[]");
  CHECK(audit.at("counts").at("answers").text() == R"({"all":2,"checked":2})");
  check_has(daemon.does({"check"}), "All is well");
}

TEST_CASE_FIXTURE(Attack, "a teammate can answer, and the first answer stands") {
  anna.does({"ask", "choosing-losses", "--for", "H1", "--power", "USSR", "--set", "count=2",
             "--options", losses});
  game.deliver(anna);
  check_has(dana.does({"status"}), "Answer with 2 of Lodz, Rydz and U9");
  check_fails(anna.tries({"answer", "Lodz", "U9"}), 1, "no question awaits your answer");
  check_fails(anna.tries({"answer", "Lodz", "U9", "--ask", anna.status("serial")}), 1,
              "is for Boris or Dana to answer");
  check_fails(dana.tries({"answer", "Lodz"}), 1, "It takes 2 of");
  dana.does({"answer", "rydz", "HQ,", "9"});
  check_has(boris.does({"answer", "Lodz,U9"}), "Dana has already answered");
  anna.does({"fetch"});
  check_has(anna.does({"log"}), "Dana answers Rydz; U9");
}

TEST_CASE_FIXTURE(Attack, "an asker can put any question live, also a free one") {
  check_fails(anna.tries({"ask", "free", "--for", "Intercept?", "--power", "USSR"}), 1,
              "Add --live");
  check_fails(anna.tries({"ask", "free", "--live"}), 1, "must say what it asks");
  const auto number = [&](const Strings& command) {
    return anna.json(command).at("serial").text();
  };
  const std::string words = number({"ask", "free", "--live", "--for", "Where does the fleet go?"});
  const std::string choice = number({"ask", "free", "--live", "--for", "Intercept?", "--options",
                                     "at Kiel, not at all", "--power", "France"});
  const std::string tables = number(
      {"ask", "choosing-tables", "--for", "H1", "--power", "USSR", "--set", "odds=9:1", "--live"});
  dana.does({"fetch"});
  check_has(dana.does({"status"}), "has not come");
  check_has(dana.on_terminal({"answer", "blitz", "--ask", tables}, "n\n"), "Answer all the same?");
  CHECK(dana.status("waiting_for") == R"(["Boris","Dana"])");
  check_fails(dana.tries({"answer", "blitz"}), 1, "several questions await your answer");
  check_fails(dana.tries({"answer", "Roll #3: 10", "--ask", words}), 1, "line of dice");
  check_has(dana.does({"answer", "To", "Scapa,", "then", "home", "--ask", words}),
            "with: To Scapa, then home.");
  check_has(dana.does({"answer", "at", "kiel", "--ask", choice}), "with: at Kiel.");
  // A program can follow `next`.
  dana.does(from_json<std::vector<Strings>>(dana.json({"status"}).at("next")).back());
  anna.does({"done"});
}

TEST_CASE_FIXTURE(Attack, "a guided combat waits for a live answer, and goes on from it") {
  const Strings combat = {"combat",  "H1",   "--kind", "land-attacks",
                          "--power", "USSR", "--set",  "odds=3:1"};
  const auto step_on = [&] {
    Json step = anna.json(combat);
    while (step.at("prompt").text() != "null") {
      Strings answering = combat;
      answering.insert(answering.end(), {"--answer", ""});
      step = anna.json(answering);
    }
    return step;
  };
  check_has(step_on().at("waiting").text(), "waits for Boris's answer");
  check_has(anna.on_terminal(combat, ""), "Then the same command goes on");
  boris.does({"answer", "blitz"});
  const Json ended = step_on();
  CHECK(ended.at("waiting").text() == "null");
  check_has(ended.at("lines").text(), "table=blitz");
}

TEST_CASE_FIXTURE(Attack, "the reminder goes to whoever owes the answer") {
  const std::int64_t serial = ask_tables("H1").at("serial").integer();
  daemon.restart_after(3);
  Path reminder;
  wait_until([&] {
    for (const Path& file : files_in(daemon.data() / "outbox")) {
      reminder = has_text(file.string(), "-reminder-") ? file : reminder;
    }
    return !reminder.empty();
  });
  daemon.stop(SIGTERM);
  CHECK(reminder.string().ends_with(fmt::format("{:06}-reminder-P2.eml", serial)));
  CHECK(std::ranges::count_if(files_in(daemon.data() / "outbox"), [](const Path& file) {
          return has_text(file.string(), "-reminder-");
        }) == 1);
  check_has(contents(reminder), "Boris owes Anna an answer in L1 Land action");
  check_has(contents(reminder), "Open the game in the mwif-pbem app.");
}

TEST_CASE_FIXTURE(Attack, "a question outlives a lost email or folder, and goes with a rewind") {
  static_cast<void>(ask_tables("H1"));
  CHECK(anna.new_emails().size() == 1);
  std::filesystem::remove_all(anna.folder());
  anna.does({"rebuild", anna.folder(), daemon.url()});
  anna.does({"send", "--mark"});
  const Json again = anna.json({"resend", "--to", "Boris"});
  check_has(boris.does({"receive", again.at("emails").items().at(0).string()}),
            "a question for you");
  game.agree("Dana", {"rewind", "L1"});
  CHECK(boris.status("questions") == "[]");
  check_fails(boris.tries({"answer", "blitz"}), 1, "no question awaits");
}

TEST_CASE("a live question's moves reach a substitute, and an asker who has lost their folder") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), carried);
  const Player& anna = game["Anna"];
  game.begin_impulse();
  anna.does({"ask", "choosing-tables", "--for", "H1", "--live", "--attach",
             anna.machine().file("front.sav", "the front")});
  const Player erik("Erik");
  game["Boris"].does({"propose", "reseat", "Boris", "--keys", erik.does({"key"}), "--name", "Erik",
                      "--email", "erik@example.org"});
  anna.does({"fetch"});
  anna.does({"consent"});
  check_has(erik.does({"rebuild", erik.folder(), daemon.url()}), "Anna attaches front.sav");
  erik.does({"answer", "blitz"});
  std::filesystem::remove_all(anna.folder());
  anna.does({"rebuild", anna.folder(), daemon.url()});
  game.hand_over("Anna");
  check_has(erik.does({"fetch"}), "Erik answers blitz");
}

TEST_CASE_FIXTURE(Attack, "a later step waits for the answer that it would shut out") {
  static_cast<void>(ask_tables("H1"));
  const Json steps = anna.json({"steps"}).at("steps");
  const auto last =
      std::ranges::find_if(steps.items().rbegin(), steps.items().rend(), [](const Json& step) {
        return step.at("dice").text() != "null" && step.at("step").string() != "7.1.1";
      });
  check_fails(anna.tries({"roll", last->at("step").string(), "--for", "H7"}), 1,
              "A later step would shut you out");
}

TEST_CASE_FIXTURE(Attack, "ask me is refused where it cannot work") {
  const auto lodging = [&](const char* yaml) {
    return boris.tries({"orders", "set", boris.machine().file("bad.yaml", yaml)});
  };
  check_fails(lodging("Who goes first: ask me"), 1, "in the middle of a roll");
  check_fails(lodging("Choosing losses: [MIL, ask me]"), 1, "is the whole answer");
  check_fails(lodging("Choosing tables:\n  - answer: ask me\n  - answer: blitz"), 1,
              "never be reached");
  check_has(boris.does({"orders", "try", "choosing-tables", "--set", "odds=2:1"}), "ask me");
  check_has(boris.does({"orders", "show", "choosing-losses"}), "always: ask me");
}

}  // namespace
}  // namespace mwif::test
