// `mwif-pbem rpc`, as another program meets it.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "mwif_pbem/rpc/actions.h"
#include "mwif_pbem/rpc/reference.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

std::string request(int id, std::string_view method, std::string_view params = "{}") {
  return fmt::format(R"({{"jsonrpc":"2.0","id":{},"method":"{}","params":{}}})", id, method,
                     params);
}

std::vector<Json> messages_in(std::string_view output) {
  std::vector<Json> messages;
  for (const std::string& line : split_list(output.substr(0, output.rfind('\n') + 1), "\n")) {
    messages.push_back(Json::parse(line));
  }
  return messages;
}

/// All that the program writes for these lines.
std::vector<Json> served(const Player& player, const Strings& lines) {
  const Run result =
      run(player.command({"rpc"}), player.machine().file("calls", join(lines, "\n")));
  CHECK(result.code == 0);
  CHECK(result.err.empty());
  return messages_in(result.out);
}

std::vector<Json> having(std::vector<Json> messages, const char* key, const std::string& value) {
  std::erase_if(messages, [&](const Json& each) {
    return each.find(key) == nullptr || each.at(key).text() != value;
  });
  return messages;
}

/// The program, with an input that stays open.
class Conversation {
 public:
  explicit Conversation(const Player& player) {
    REQUIRE(::mkfifo((folder_ / "in").c_str(), 0600) == 0);
    input_.emplace(folder_ / "in", O_RDWR);
    child_.emplace(player.command({"rpc"}), folder_ / "in");
  }

  void say(const std::string& line) const {
    REQUIRE(::write(input_->get(), (line + "\n").c_str(), line.size() + 1) == std::ssize(line) + 1);
  }

  [[nodiscard]] Json await(const char* key, const std::string& value, std::size_t count = 1) const {
    std::vector<Json> found;
    wait_until([&] {
      return (found = having(messages_in(child_->output_so_far()), key, value)).size() >= count;
    });
    return found.back();
  }

  int end() {
    input_.reset();
    return child_->wait().code;
  }

 private:
  TempFolder folder_;
  std::optional<Descriptor> input_;
  std::optional<Child> child_;
};

struct Served {
  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
};

TEST_CASE_FIXTURE(Served, "the example plays an impulse, which costs one email") {
  Strings command = anna.command({});
  command.insert(command.begin(), {"/usr/bin/python3", source_folder() / "examples/impulse.py"});
  const Run played = run(command);
  REQUIRE_MESSAGE(played.code == 0, played.err);
  check_has(played.out, "Doubt: Your standing orders");
  check_has(played.out, "waiting for Boris");
  CHECK(game.deliver(anna).size() == 1);
  check_has(boris.log(), "Lodz falls.");
  game.check_same_log();
}

TEST_CASE_FIXTURE(Served,
                  "a bad request gets an error that names the cause, and the next is served") {
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"status", -32700, "syntax error"},
      {"\xff\xfe{", -32700, "syntax error"},
      {repeated("[", 100), -32700, "nested too deeply"},
      {repeated("x", 5 * limits::mib), -32700, "longer than 4 MiB"},
      {"[]", -32600, "not a JSON-RPC 2.0 request"},
      {"7", -32600, "not a JSON-RPC 2.0 request"},
      {R"({"id":1,"method":"status"})", -32600, "not a JSON-RPC 2.0 request"},
      {R"({"jsonrpc":"2.0","id":[],"method":"status"})", -32600, "not a JSON-RPC 2.0 request"},
      {request(1, "statsu"), -32601, "Did you mean status?"},
      {request(1, "roll"), -32602, R"("step" is required)"},
      {request(1, "roll", R"(["weather"])"), -32602, "by name"},
      {request(1, "roll", R"({"step":"weather","subjet":"x"})"), -32602, "Did you mean subject?"},
      {request(1, "roll", R"({"step":"weather","round":"two"})"), -32602, "round: "},
      {request(1, "roll", R"({"step":"weather","round":1.5})"), -32602, "round: "},
      {request(1, "roll", R"({"step":"weather","secret":"all"})"), -32602, "me or side"},
      {request(1, "attach", R"({"files":["a\u0000b"]})"), -32602, "zero byte"},
      {request(1, "draw", R"({"step":"free"})"), -32602, "needs the list"},
      {request(1, "cancel"), -32602, R"("id" is required)"},
      {request(1, "roll", R"({"step":"land-combat"})"), 1, "is not due"},
      {request(1, "status", R"({"folder":"/nowhere"})"), 1, "there is no game"},
      // It would otherwise read the requests that follow.
      {request(1, "receive", R"({"files":["-"]})"), 1, ""},
      {request(1, "add", R"({"file":"/dev/stdin"})"), 1, ""}};
  const std::string before = anna.log();
  for (const auto& [line, code, words] : cases) {
    INFO(line.substr(0, 100));
    const std::vector<Json> answers = served(anna, {line, request(2, "status")});
    REQUIRE(answers.size() == 2);
    CHECK(answers.front().at("error").at("code").integer() == code);
    check_has(answers.front().at("error").at("message").string(), words);
    CHECK(answers.back().at("result").at("phase").string() == "W1");
  }
  CHECK(anna.log() == before);
}

TEST_CASE_FIXTURE(Served, "a batch gets one answer, and a notification none") {
  const std::string note = R"({"jsonrpc":"2.0","method":"add","params":{"entries":["Note, x"]}})";
  const std::vector<Json> answers =
      served(anna, {note + "\r", "",
                    fmt::format("[{},{},1,{}]", note, request(1, "undo"), request(2, "undo")),
                    "[" + note + "]", request(3, "log", R"({"code":"Note"})")});
  REQUIRE(answers.size() == 2);
  const std::vector<Json>& batch = answers.front().items();
  REQUIRE(batch.size() == 3);
  CHECK(batch[0].at("result").text() == R"({"entries":["Note, x"]})");
  CHECK(batch[1].at("error").at("code").integer() == -32600);
  CHECK(batch[2].at("result").text() == batch[0].at("result").text());
  CHECK(answers.back().at("result").at("lines").items().size() == 1);
  // It would hold up all that follows.
  check_has(served(boris, {"[" + request(1, "watch") + "]"}).at(0).text(),
            "cannot stand in a batch");
}

TEST_CASE_FIXTURE(Served, "progress and news come before the response, and name no command") {
  game.begin_impulse();
  anna.does({"add", "ULMv, P1, U199, H2010, H2011"});
  anna.does({"roll", "land-combat", "--for", "H2012"});
  anna.does({"roll", "land-combat", "--for", "H2012 again"});
  const Path email = game.end_impulse("Anna");
  const std::vector<Json> said = served(
      boris, {request(1, "done"), request(2, "status"),
              request(3, "receive", Json::object({{"files", to_json(Strings{email})}}).text()),
              request(4, "audit"), request(5, "doctor")});
  const Json cure =
      having(said, "id", "1").at(0).at("error").at("data").at("hint").at("parts").items().at(4);
  CHECK(cure.text() == R"({"method":"resend","params":{"to":["P2"]},"text":"Send again"})");
  const Json news = having(said, "method", R"("news")").at(0).at("params");
  CHECK(news.at("id").integer() == 3);
  CHECK(news.at("flagged").items().size() == 1);
  CHECK(having(said, "method", R"("progress")").back().at("params").at("id").integer() == 4);
  for (const Json& message : said) {
    check_lacks(message.text(), "`mwif-pbem");
    check_lacks(message.text(), " --");
  }
}

TEST_CASE_FIXTURE(Served, "the moves that status offers play a game to its end") {
  const Game short_game(daemon.url(), cast_of(2), "turns = 1");
  std::map<std::string, Conversation> talks;
  for (const auto& player : short_game.players()) {
    talks.try_emplace(player->name(), *player);
  }
  int id = 0;
  const auto call = [&](const Player& player, const std::string& method, const Json& params) {
    talks.at(player.name()).say(request(++id, method, params.text()));
    return talks.at(player.name()).await("id", std::to_string(id)).at("result");
  };
  for (bool moved = true; std::exchange(moved, false);) {
    for (const auto& player : short_game.players()) {
      const Json status = call(*player, "fetch", Json::object()).at("standing");
      if (const auto& moves = status.at("moves").items(); !moves.empty()) {
        const Json& move = status.at("phase").string() == "12" ? moves.back() : moves.front();
        Json params = move.at("params");
        params.set("confirm", "unasked");
        call(*player, move.at("method").string(), params);
        short_game.deliver(*player);
        moved = true;
      }
    }
  }
  CHECK(short_game["Anna"].status("status") == "finished");
}

TEST_CASE_FIXTURE(Served,
                  "a watch runs beside other calls, until it is cancelled or the move comes") {
  Conversation talk(boris);
  talk.say(request(1, "watch"));
  CHECK(talk.await("method", R"("news")")
            .at("params")
            .at("notices")
            .items()
            .at(0)
            .at("code")
            .string() == "waiting");
  talk.say(request(2, "plan_add", R"({"entries":["Note, meanwhile"]})"));
  CHECK(talk.await("id", "2").at("result").at("moves").items().size() == 1);
  talk.say(request(3, "cancel", R"({"id":1})"));
  CHECK(talk.await("id", "3").at("result").text() == R"({"found":true})");
  CHECK(talk.await("id", "1").at("error").at("data").at("code").string() == "cancelled");
  talk.say(request(4, "cancel", R"({"id":2})"));
  CHECK(talk.await("id", "4").at("result").text() == R"({"found":false})");

  talk.say(request(5, "watch", R"({"every":1})"));
  game.begin_impulse();
  static_cast<void>(game.end_impulse("Anna"));
  CHECK(talk.await("id", "5").at("result").at("standing").at("missing").items().size() == 1);
  // The end of the input ends a watch too.
  talk.say(request(
      6, "watch",
      Json::object({{"home", anna.home().string()}, {"folder", anna.folder().string()}}).text()));
  CHECK(talk.end() == 0);
}

TEST_CASE_FIXTURE(Served, "a response that could not be written is not had twice") {
  const Strings calls = {request(1, "add", R"({"entries":["Note, once"]})"),
                         request(2, "add", R"({"entries":["Note, never"]})")};
  Strings unheard = {"sh", "-c", R"("$@" >/dev/full)", "sh"};
  std::ranges::copy(anna.command({"rpc"}), std::back_inserter(unheard));
  check_fails(run(unheard, anna.machine().file("calls", join(calls, "\n"))), 1, "cannot write");
  CHECK(served(anna, {calls.front()}).at(0).at("result").text() == R"({"repeat":true})");
  CHECK(anna.json({"log", "--code", "Note"}).at("lines").items().size() == 1);

  const std::string batch = "[" + request(1, "undo") + "]";
  check_fails(run(unheard, anna.machine().file("calls", batch)), 1, "cannot write");
  CHECK(served(anna, {batch}).at(0).items().at(0).at("result").text() == R"({"repeat":true})");
}

/// Values of that type which a careless program might send.
Strings odd_values(const std::string& type) {
  if (type.ends_with("[]")) {
    return type == "number[]" ? Strings{"[]", "[-1]", "[999]"}
                              : Strings{"[]", R"([""])", R"(["a\n=,b"])"};
  }
  if (type.starts_with("number")) {
    return {"0", "-1", "2147483647"};
  }
  if (type.starts_with("Record")) {
    return {R"({"":""})", R"({"a=b":"\n"})"};
  }
  if (type.starts_with('"')) {
    return split_list(replace_all(type, "| null", ""), "| ");
  }
  return type == "boolean" ? Strings{"true"} : Strings{R"("")", R"("a\n\u0000=,b")"};
}

TEST_CASE_FIXTURE(Served, "no method fails inside, whatever a parameter of the right type holds") {
  game.begin_impulse();
  const Json description = served(anna, {request(1, "describe")}).at(0).at("result");
  Strings calls;
  for (const Json& method : description.at("methods").items()) {
    const auto params = method.at("params").items();
    Json needed = Json::object();
    for (const Json& param : params) {
      if (param.find("optional") == nullptr) {
        needed.set(param.at("name").string(),
                   Json::parse(odd_values(param.at("type").string()).back()));
      }
    }
    for (const Json& param : params) {
      for (const std::string& value : odd_values(param.at("type").string())) {
        Json given = needed;
        given.set(param.at("name").string(), Json::parse(value));
        calls.push_back(
            request(static_cast<int>(calls.size()), method.at("name").string(), given.text()));
      }
    }
  }
  Strings command = {"env", "-C", anna.home()};
  std::ranges::copy(anna.command({"rpc"}), std::back_inserter(command));
  const Run result = run(command, anna.machine().file("calls", join(calls, "\n")));
  CHECK(result.code == 0);
  const std::vector<Json> said = messages_in(result.out);
  for (std::size_t id = 0; id < calls.size(); ++id) {
    INFO(calls[id]);
    const std::vector<Json> answers = having(said, "id", std::to_string(id));
    REQUIRE(answers.size() == 1);
    check_lacks(answers.front().text(), "internal error");
  }
}

TEST_CASE("each action that a message can name is a call of the API and a command") {
  const Json description = rpc::description(rpc::topics());
  std::map<std::string, Strings> params = {{"", {}}};
  for (const Json& param : description.at("params").items()) {
    params[""].push_back(param.at("name").string());
  }
  for (const Json& method : description.at("methods").items()) {
    Strings& own = params[method.at("name").string()];
    for (const Json& param : method.at("params").items()) {
      params[""].push_back(own.emplace_back(param.at("name").string()));
    }
  }
  const std::string completion =
      contents(player_program().parent_path() / "../manuals/mwif-pbem.bash");
  for (std::size_t index = 0; index < act_count; ++index) {
    const Action action{static_cast<Act>(index)};
    INFO(command_words(action));
    const rpc::TextPart part = rpc::part_for({action.act, {"1", "2"}});
    const Strings words = split(command_words(action), " ");
    if (!action.is_call()) {
      CHECK(contains(params[""], part.param));
      check_has(completion, words.front());
      continue;
    }
    REQUIRE(params.contains(part.method));
    for (const std::string& key : part.params.keys()) {
      CHECK(contains(params[part.method], key));
    }
    // Outside any game a command fails, but not for its arguments.
    const TempFolder nowhere;
    Strings command = {player_program(), "--home", nowhere / "home", "-C", nowhere / "war"};
    command.insert(command.end(), words.begin(), words.end());
    const Run tried = run(command);
    check_lacks(tried.err, "not expected");
    check_lacks(tried.err, "there is no command");
  }
}

TEST_CASE("docs/api.md is what the program writes") {
  CHECK_MESSAGE(run({player_program(), "rpc", "--reference"}).out ==
                    contents(source_folder() / "docs/api.md"),
                "Run: build/bin/mwif-pbem rpc --reference >docs/api.md");
}

}  // namespace
}  // namespace mwif::test
