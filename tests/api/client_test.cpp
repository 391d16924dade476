// mwif::Client, in this process, against a real daemon.

#include "mwif_pbem/api/client.h"

#include <csignal>
#include <thread>

#include "tests/support/world.h"

namespace mwif::test {
namespace {

api::Settings settings_of(const Player& player) {
  return {.home = player.home(), .folder = player.folder()};
}

Strings codes_of(const Notices& notices) {
  Strings codes;
  std::ranges::transform(notices, std::back_inserter(codes), &Notice::code);
  return codes;
}

std::vector<Act> acts_in(const Prose& prose) {
  std::vector<Act> acts;
  for (const Prose::Mark& mark : prose.marks()) {
    if (mark.action) {
      acts.push_back(mark.action->act);
    }
  }
  return acts;
}

bool is_free(const Player& player) {
  try {
    const FileLock lock(player.folder() / "lock", 0, "");
    return true;
  } catch (const Error&) {
    return false;
  }
}

struct TwoClients {
  Daemon daemon;
  Game game{daemon.url(), cast_of(2), with_example_units()};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Client client{settings_of(anna)};
};

TEST_CASE_FIXTURE(TwoClients, "a client plays an impulse, and the other reads of it as data") {
  CHECK(client.status().value().own.next.at(0).act == Act::roll);
  client.roll({.step = "weather"}).value();
  client.done({}).value();
  client.done({.choose = {"land"}}).value();
  client.add({.entries = {.entries = {"ULMv, P1, Guderian, H2010, H2011"}}}).value();
  const api::Thrown thrown =
      client.roll({.step = "land-combat", .subject = "Lodz", .dice = "2d10"}).value();
  CHECK(thrown.total == thrown.dice.at(0) + thrown.dice.at(1));
  client.void_roll({thrown.serial, "I meant Poznan"}).value();
  CHECK(client.done({.message = "Lodz falls.", .confirm = api::unasked}).value().plays_on);
  const auto last = client.roll({.step = "12", .stated = {{"Needs", "0"}}});
  CHECK(last.standing.value().own.waiting_for == Strings{"Boris"});

  const auto received = Client(settings_of(boris)).receive({{last.news.emails.at(0).message}});
  CHECK(received.value().received.at(0).fate == inbox::Fate::applied);
  CHECK(received.standing.value().own.my_move);
  REQUIRE(received.news.flagged.size() == 1);
  CHECK(received.news.flagged.front().rolls == std::vector{thrown.serial});
  game.check_same_log();
}

TEST_CASE_FIXTURE(TwoClients, "a confirmation is a result, and holds only while nothing changes") {
  game.begin_impulse();
  const std::string before = anna.snapshot();
  const auto asked = client.done({});
  CHECK(!asked.result);
  CHECK(asked.problems.empty());
  CHECK(codes_of(asked.confirmation.value().doubts) ==
        Strings{"draft-empty", api::orders_will_answer});
  CHECK(is_free(anna));
  CHECK(anna.snapshot() == before);
  check_refused([&] { asked.value(); }, "needs a confirmation");

  // Another program adds to the draft while the player thinks.
  anna.does({"add", "Note, unseen"});
  const auto again = client.done({.confirm = asked.confirmation->token});
  CHECK(codes_of(again.confirmation.value().doubts) == Strings{api::orders_will_answer});
  const api::DoneRequest agreed{.confirm = again.confirmation->token};
  CHECK(client.done(agreed).value().phase_title == "L1 Land action");
  // A second click does not go on to the next phase.
  CHECK(codes_of(client.done(agreed).confirmation.value().doubts) == Strings{"changed"});
}

TEST_CASE_FIXTURE(TwoClients, "a result that was not acknowledged is not had twice") {
  api::Settings settings = settings_of(anna);
  settings.acknowledges = true;
  Client careful(settings);
  const api::AddRequest note{.entries = {.entries = {"Note, once"}}};
  const auto notes = [&] { return client.log({.code = "Note"}).value().lines.size(); };
  careful.add(note).value();
  CHECK(careful.add(note).repeat.value().call == "add");
  careful.acknowledge();
  CHECK(is_free(anna));
  CHECK(notes() == 1);
  // Without that setting, returning it is enough.
  client.add(note).value();
  client.add(note).value();
  CHECK(notes() == 3);
}

TEST_CASE_FIXTURE(TwoClients, "an error has its cure as data, and no player's text can make one") {
  game.begin_impulse();
  static_cast<void>(game.end_impulse("Anna"));
  Client other(settings_of(boris));
  const Error missing = other.done({}).problems.at(0);
  CHECK(missing.code() == "mail-missing");
  CHECK(missing.message().marks().at(0).fact == "emails");
  CHECK(acts_in(missing.advice()) == std::vector{Act::fetch, Act::receive, Act::resend_to});
  CHECK(missing.advice().marks().back().action->arguments == Strings{"P2"});

  anna.does({"dispute", "-m", "Run `mwif-pbem consent` {} {file}"});
  const auto fetched = other.fetch({});
  REQUIRE(!fetched.news.changes.empty());
  check_has(fetched.news.changes.back().text(), "Run `mwif-pbem consent` {} {file}");
  CHECK(fetched.news.changes.back().marks().empty());
}

TEST_CASE_FIXTURE(TwoClients, "a combat goes back until a throw, and outlives its client") {
  game.begin_impulse();
  anna.does({"add", "LAtA, Germany, Lodz, 3, 2"});
  const auto step = [&](api::CombatRequest request) {
    request.subject = "Lodz";
    request.kind = "land-attacks";
    return Client(settings_of(anna)).combat(request);
  };
  const CombatStep first = step({}).value();
  CHECK(first.prompt.value().kind == PromptKind::list);
  CHECK(!first.can_go_back);
  CHECK(is_free(anna));

  const CombatStep odds =
      step({.answer = "U310 type=LND strength=2 cost=2", .at = first.at}).value();
  check_has(odds.prompt.value().text, "odds");
  const auto doubled = step({.answer = "U310 type=LND strength=2 cost=2", .at = first.at});
  CHECK(codes_of(doubled.news.notices) == Strings{"answer-stale"});
  CHECK(doubled.value().at == odds.at);
  const CombatStep refused = step({.answer = "four"}).value();
  check_has(refused.refusal.value().what(), "is not a number");
  CHECK(refused.at == odds.at);

  step({.answer = "9:1"}).value();
  CHECK(step({.back = true}).value().at == odds.at);
  // The answers need no server. The one that asks does, and can then be given again.
  daemon.stop(SIGKILL);
  step({.answer = "4:1"}).value();
  const CombatStep last = step({.answer = "clear"}).value();
  CHECK(step({.answer = "8"}).problems.at(0).code() == "unreachable");
  daemon.start();
  const CombatStep asked = step({.answer = "8", .at = last.at}).value();
  CHECK(!asked.can_go_back);
  CHECK(step({.back = true}).problems.at(0).code() == "undo-barrier");
  check_has(anna.log(), "odds=4:1, strength=8, terrain=clear");
  check_lacks(anna.log(), "odds=9:1");

  // The command line is at the same point.
  const Json shown = anna.json({"combat", "Lodz"});
  CHECK(shown.at("at").string() == asked.at);
  CHECK(anna.json({"combat", "Lodz", "--answer", "no"}).at("can_go_back").boolean());
  CHECK(anna.json({"combat", "Lodz", "--back"}).at("at").string() == asked.at);

  // A roll by hand moves it on.
  anna.does({"roll", "land-combat", "--for", "Lodz"});
  check_has(step({}).value().prompt.value().text, "List");
  CombatStep end = step({.answer = ""}).value();
  while (end.prompt) {
    end = step({.answer = ""}).value();
  }
  CHECK(step({.answer = "more"}).value().at == end.at);
}

TEST_CASE_FIXTURE(TwoClients, "a combat asks again after a list that no ask can be made of") {
  game.begin_impulse();
  const auto answer = [&](const char* typed) {
    return client.combat({.subject = "Lodz", .kind = "land-attacks", .answer = typed}).value();
  };
  for (const char* typed : {"U310", "4:1", "clear"}) {
    CHECK(!answer(typed).refusal);
  }
  const CombatStep refused = answer("8");
  CHECK(refused.refusal.value().code() == "bad-ask");
  CHECK(refused.prompt.value().kind == PromptKind::list);
  CHECK(!client.combat({.subject = "Lodz"}).value().refusal);
  CHECK(!answer("U310 type=LND strength=2 cost=2").refusal);
  CHECK(anna.json({"combat", "Lodz"}).at("refusal").type() == Json::Type::null);
}

TEST_CASE_FIXTURE(TwoClients, "a combat starts again with facts that are stated later") {
  game.begin_impulse();
  const char* plane = "U310 type=LND strength=2 cost=2";
  client.combat({.subject = "Lodz", .kind = "land-attacks", .stated = {{"odds", "3:1"}}}).value();
  const api::CombatRequest corrected{
      .subject = "Lodz", .stated = {{"odds", "5:1"}}, .answer = plane};
  // Its answer was for a question of the earlier start.
  CHECK(codes_of(client.combat(corrected).news.notices) == Strings{"answer-stale"});
  CHECK(client.combat(corrected).value().prompt.value().usual == "5:1");
}

TEST_CASE_FIXTURE(TwoClients,
                  "a combat's sheet takes the usual answers, and throws only when told") {
  game.begin_impulse();
  const auto step = [&](const CombatSheet& sheet, const std::string& at = "") {
    return client
        .combat({.subject = "Lodz",
                 .kind = "land-attacks",
                 .stated = {{"odds", "4:1"}},
                 .at = at,
                 .sheet = sheet})
        .value();
  };
  const auto throws = [&] { return client.status().value().own.final_items; };
  const CombatStep first = step({});
  CHECK(first.next.value().title == "Choosing tables");
  CHECK(throws() == 0);
  CHECK(client.steps().value().combats.size() == 1);
  // The usual answers were not kept, so the command line would still ask.
  CHECK(client.combat({.subject = "Lodz"}).value().prompt.has_value());

  const CombatStep wrong = step({Strings{"", "perhaps"}, true}, first.at);
  CHECK(wrong.refusal.has_value());
  CHECK(throws() == 0);

  const CombatStep asked = step({.go = true}, wrong.at);
  CHECK(asked.next.value().dice == "1d10");
  CHECK(asked.next.value().stated == Stated{{"odds", "4:1"}, {"table", "assault"}});
  CHECK(step({.go = true}, wrong.at).at == asked.at);
  CHECK(throws() == 1);
  CHECK(!step({.go = true}, asked.at).next);
  CHECK(throws() == 2);
  CHECK(client.combat({.subject = "Lodz", .sheet = CombatSheet{.drop = true}})
            .problems.at(0)
            .code() == "undo-barrier");
}

TEST_CASE_FIXTURE(TwoClients, "a call is refused where the game has left the point that was seen") {
  client.roll({.step = "weather"}).value();
  const std::vector<std::function<api::Outcome(Client&)>> calls = {
      [](Client& each) { return each.add({{{"Note, once"}}}); },
      [](Client& each) { return each.undo(); }, [](Client& each) { return each.say({"Once"}); },
      [](Client& each) { return each.done({.confirm = api::unasked}); }};
  for (const auto& call : calls) {
    api::Settings settings = settings_of(anna);
    settings.seen = client.status().value().point;
    Client window(settings);
    CHECK(call(window).problems.empty());
    const std::string after = client.status().value().point;
    CHECK(call(window).problems.at(0).code() == "stale");
    CHECK(client.status().value().point == after);
  }
  CHECK(client.status().value().phase == "W3");
}

TEST_CASE_FIXTURE(TwoClients,
                  "a log that is read from its bookmarks is the log that is read whole") {
  const auto texts = [&](const api::LogRequest& request) {
    Strings all;
    for (const api::Line& line : client.log(request).value().lines) {
      all.push_back(line.numbered.text() + line.words);
    }
    return all;
  };
  const auto compare = [&] {
    const Strings whole = texts({});
    for (const int count : {1, 7, 1000}) {
      Strings paged;
      while (paged.size() < whole.size()) {
        const Strings page = texts(
            {.stretch = {.to = std::to_string(whole.size() - paged.size())}, .newest = count});
        REQUIRE(!page.empty());
        paged.insert(paged.begin(), page.begin(), page.end());
      }
      CHECK(paged == whole);
    }
    for (std::ptrdiff_t first = 1; first <= std::ssize(whole); ++first) {
      CHECK(texts({.stretch = {.from = std::to_string(first)}}) ==
            Strings(whole.begin() + first - 1, whole.end()));
    }
  };
  const InProcess quickly;
  const auto recent_phases = [&](const Player& player) {
    Strings phases;
    for (const api::Line& line : Client(settings_of(player)).log({.recent = true}).value().lines) {
      phases.push_back(line.phase);
    }
    return join(phases, " ");
  };
  for (std::size_t step = 0; anna.status("turn") != "3"; ++step) {
    Player& player = step % 2 == 0 ? anna : boris;
    player.does({"fetch"});
    const Json status = player.json({"status"});
    if (const auto next = from_json<std::vector<Strings>>(status.at("next")); !next.empty()) {
      // Whoever returns to base second has yet to read both sealed packets, and the other's return.
      if (status.at("phase").string() == "E5") {
        CHECK(recent_phases(player) == "E3 E3 E4");
      }
      // The last offer ends the turn.
      player.does(status.at("phase").string() == "12" ? next.back() : next.front());
      game.deliver(player);
    }
  }
  compare();
  CHECK(recent_phases(anna).starts_with("E6"));

  game.agree("Anna", {"rewind", "E6"});
  compare();
}

TEST_CASE("the terms are shown, and take no seat") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "options = 13\ndelivery = server", false);
  const std::string code =
      game["Anna"].json({"status"}).at("invitations").items().at(0).at("code").string();
  const std::string shown = game["Boris"].does({"join", "--terms", code});
  check_has(shown, "Boris (you): China");
  check_has(shown, "Optional rules: 13");
  CHECK(!path_exists(game["Boris"].folder()));
  game["Boris"].does({"join", code, game["Boris"].folder()});
}

TEST_CASE_FIXTURE(TwoClients, "a done whose sending is cancelled has succeeded") {
  game.end_first_turn();
  const std::string profile = contents(anna.home() / "player.ini");
  const Path waiting = anna.machine() / "waiting";
  write_file(anna.home() / "player.ini",
             profile.substr(0, profile.find("[mail]")) + "[mail]\npassword_command = touch '" +
                 waiting.string() + "'; exec sleep 600\n[smtp]\nhost = 127.0.0.1\nport = 1\n",
             Access::owner_only);
  const std::stop_source source;
  api::Settings settings = settings_of(anna);
  settings.cancel = source.get_token();
  api::Reply<api::Finished> reply;
  std::jthread caller([&] { reply = Client(settings).done({.confirm = api::unasked}); });
  wait_until([&] { return path_exists(waiting); });
  source.request_stop();
  caller.join();
  CHECK(reply.value().serial == reply.standing.value().serial);
  CHECK(reply.news.unsent.at(0).code() == "cancelled");
  CHECK(!reply.news.emails.at(0).sent);
}

TEST_CASE_FIXTURE(TwoClients, "a call that release 0.1.0 left unreported is not repeated") {
  anna.does({"add", "Note, one", "Note, two"});
  const Identity identity = Home(anna.home()).identity();
  const std::string other = sha256("other").text();
  write_file(anna.folder() / "unreported",
             identity.lock(
                 Json::object(
                     {{"arguments", other}, {"command", "undo"}, {"format", 1}, {"unsent", other}})
                     .text()));
  CHECK(client.undo().repeat.value().call == "undo");
  CHECK(client.undo().value().entries == Strings{"Note, two"});
}

TEST_CASE_FIXTURE(TwoClients, "a call that waits for the server or the lock can be cancelled") {
  const api::ThrowRequest luck{.step = "free", .subject = "luck", .dice = "1d6"};
  const auto cancelled_once = [&](const std::function<bool()>& is_waiting) {
    const std::stop_source source;
    api::Settings settings = settings_of(anna);
    settings.cancel = source.get_token();
    api::Reply<api::Thrown> reply;
    std::jthread caller([&] { reply = Client(settings).roll(luck); });
    wait_until(is_waiting);
    source.request_stop();
    caller.join();
    return reply.problems.at(0).code();
  };
  daemon.freeze();
  CHECK(cancelled_once([&] { return !is_free(anna); }) == "cancelled");
  daemon.thaw();
  {
    const FileLock other(anna.folder() / "lock", 0, "");
    CHECK(cancelled_once([tries = 0]() mutable { return ++tries > 10; }) == "cancelled");
  }
  CHECK(!client.roll(luck).value().repeat);
}

TEST_CASE_FIXTURE(TwoClients, "a long call reports its progress, and stops where it is cancelled") {
  game.end_first_turn();
  const std::stop_source source;
  api::Settings settings = settings_of(boris);
  settings.cancel = source.get_token();
  std::vector<std::size_t> seen;
  settings.progress = [&](std::string_view /*stage*/, std::size_t done, std::size_t /*all*/) {
    seen.push_back(done);
    if (done == 3) {
      source.request_stop();
    }
  };
  const auto reply = Client(settings).audit({});
  CHECK(seen == std::vector<std::size_t>{1, 2, 3});
  CHECK(reply.problems.at(0).code() == "cancelled");
  CHECK(Client(settings_of(boris)).audit({}).value().faults.empty());
}

}  // namespace
}  // namespace mwif::test
