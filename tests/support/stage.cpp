#include "tests/support/stage.h"

#include <fmt/core.h>
#include <glob.h>

#include <csignal>
#include <span>

#include "common/base/codec.h"
#include "common/crypto/primitives.h"
#include "emwif_daemon/store/schema.h"
#include "emwif_daemon/store/store.h"
#include "tests/support/arena.h"
#include "tests/support/world.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

constexpr const char* stage_ini = R"([game]
name = Winter War
scenario = Global War
setup = none
turns = 1
units = units.csv
[emwif]
url = http://{}
[player Anna]
email = anna@example.org
powers = Axis
[player Boris]
email = boris@example.org
powers = USSR, China
[player Dana]
email = dana@example.org
powers = CW, France, US
)";

constexpr const char* table_ini = R"([game]
name = Border Clash
rules = skirmish
map = arena.map
turns = 3
max_players = 3
[emwif]
url = http://{}
[player Anna]
email = anna@example.org
)";

/// Boris's. The last command is refused.
constexpr const char* table_batch = R"({"commands": [
  {"unitId": 3, "action": "move", "X": 7, "Y": 2},
  {"unitId": 3, "action": "attack", "X": 6, "Y": 1},
  {"action": "create", "type": "air"}]})";

constexpr const char* stage_orders = R"(Choosing tables:
  - if: {odds: at least 4:1}
    answer: blitz
  - answer: assault
)";

}  // namespace

std::string Stage::unused_address() {
  const Bytes random = random_bytes(3);
  const auto octet = [&](std::size_t index) {
    return 100 + (static_cast<unsigned char>(random[index]) % 150);
  };
  return fmt::format("127.{}.{}.{}:19390", octet(0), octet(1), octet(2));
}

Stage::Stage(std::string address) : address_(std::move(address)) {
  make_folder(root() / "tmp");
  write_file(root() / "game.ini", fmt::format(stage_ini, address_));
  write_file(root() / "carried.ini",
             edited(fmt::format(stage_ini, address_), "turns = 1", "turns = 1\ndelivery = server"));
  write_file(root() / "units.csv", contents(source_folder() / "ini_examples/units.csv"));
  write_file(root() / "orders.yaml", stage_orders);
  write_file(root() / "moves.csv", "ULMv, P1, U200, H2010, H2009\nNote, from a file\n");
  VassalBoard board(40);
  board.begin_log();
  board.move(1, 2);
  write_file(root() / "front.vlog", vassal_file(board.log()));
  write_file(root() / "plans.sav", repeated("the plans ", 100));
  write_file(root() / "table.ini", fmt::format(table_ini, address_));
  write_file(root() / "batch.json", table_batch);
  write_arena(root());
}

Strings Stage::matches(const std::string& pattern) const {
  glob_t found{};
  ::glob((root() / pattern).c_str(), 0, nullptr, &found);
  Strings paths;
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
    paths.push_back(Path(path).lexically_relative(root()));
  }
  ::globfree(&found);
  return paths;
}

Path Stage::program_of(const StageStep& step) const {
  const Path own = step.is_player() ? player_program() : server_program();
  const auto other = releases_.find(step.who);
  return other == releases_.end() ? own : other->second / own.filename();
}

void Stage::configure(const std::string& ini) {
  write_file(aside("emwif.ini"), ini);
  configured_ = true;
}

Strings Stage::command(const StageStep& step, const Strings& settings) const {
  Strings words = {"env", "-C", root(), "TMPDIR=" + (root() / "tmp").string()};
  const auto add = [&](const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add(clock_ahead_by(days_ahead_));
  add(settings);
  if (step.is_player()) {
    add({program_of(step), "--home", step.who, "-C", step.who + "/war"});
  } else if (step.who == "emwif") {
    add({program_of(step)});
  }
  for (const std::string& word : step.command) {
    if (constexpr std::string_view keys = "KEYS-OF-"; word.starts_with(keys)) {
      add({does({word.substr(keys.size()), {"key"}})});
    } else if (constexpr std::string_view code = "CODE-"; word.starts_with(code)) {
      const Json listed = json({"anna", {"status"}}).at("invitations");
      add({listed.items()
               .at(static_cast<std::size_t>(parse_int(word.substr(code.size())).value()))
               .at("code")
               .string()});
    } else if (word == "THE-URL") {
      add({"http://" + address_});
    } else if (has_text(word, "*")) {
      add(matches(word));
    } else {
      add({replace_all(word, "OTHER-URL", "http://" + replace_all(address_, ":", ":0"))});
    }
  }
  if (step.who == "emwif" && !contains(step.command, "--data")) {
    add({"--data", "server"});
    add(on_postgres_ || configured_ ? Strings{"--config", aside("emwif.ini")} : Strings());
  }
  return words;
}

Run Stage::tries(const StageStep& step, const Strings& settings) const {
  return run(command(step, settings));
}

Run Stage::tries_in_process(const StageStep& step) const {
  Strings words = {"--home", root() / step.who, "-C", root() / step.who / "war"};
  words.insert(words.end(), step.command.begin(), step.command.end());
  return run_in_process(words);
}

std::string Stage::does(const StageStep& step) const {
  if (step.command == Strings{"UNTIL-DUE"}) {
    pass_until_due(step.who);
    return "";
  }
  const Run result = tries(step);
  REQUIRE_MESSAGE(result.code == 0, step.text(), "\n", result.out, result.err);
  return result.out;
}

Json Stage::json(StageStep step) const {
  step.command.insert(step.command.begin(), "--json");
  return Json::parse(does(step));
}

bool Stage::serve(const Strings& settings) {
  if (const Path file = root() / "server/emwif.db"; !postgres_.empty() && path_exists(file)) {
    server::Store store({.url = postgres_});
    for (const server::GameRow& game : store.games()) {
      store.erase(game.id);
    }
    copy_tables(server::Store({.file = file}).database(), store.database());
    remove_file(file);
    write_file(aside("emwif.ini"), "[server]\ndatabase = " + postgres_);
    on_postgres_ = true;
  }
  server_ = std::make_unique<Child>(command({"emwif", {"serve", "--listen", address_}}, settings));
  const auto listens = [&] { return server_->output_so_far().ends_with('\n'); };
  wait_until([&] { return listens() || server_->has_ended(); });
  return listens();
}

Run Stage::stop() {
  Run ended = std::exchange(server_, nullptr)->wait(SIGTERM);
  if (std::exchange(on_postgres_, false)) {
    copy_tables(server::Database({.url = postgres_}),
                server::Store({.file = root() / "server/emwif.db"}).database());
  }
  return ended;
}

void Stage::deliver_to(const std::string& player) const {
  Strings emails = matches("*/war/*/0*.eml");
  std::erase_if(emails, [&](const std::string& path) {
    const std::string email = contents(root() / path);
    const std::string headers = email.substr(0, email.find("Content-Type:"));
    return path.starts_with(player + "/") || !has_text(headers, "<" + player + "@");
  });
  if (!emails.empty()) {
    emails.insert(emails.begin(), "receive");
    does({player, emails});
  }
}

std::vector<Strings> Stage::catch_up(const std::string& player) const {
  does({player, {"fetch"}});
  deliver_to(player);
  return from_json<std::vector<Strings>>(json({player, {"status"}}).at("next"));
}

void Stage::pass_until_due(const std::string& player) const {
  for (const std::string& other : players) {
    if (other != player && !catch_up(other).empty()) {
      does({other, {"done"}});
    }
  }
  REQUIRE(!catch_up(player).empty());
}

void Stage::play_to_end() const {
  for (bool moved = true; moved;) {
    moved = false;
    for (const std::string& player : players) {
      does({player, {"fetch"}});
      deliver_to(player);
      while (true) {
        const Json status = json({player, {"status"}});
        const auto next = from_json<std::vector<Strings>>(status.at("next"));
        if (next.empty()) {
          break;
        }
        // The last offer ends the turn.
        does({player, status.at("phase").string() == "12" ? next.back() : next.front()});
        moved = true;
      }
    }
  }
}

void Stage::check_ending() const {
  const std::string log = does({players.front(), {"log", "--csv"}});
  for (const std::string& player : players) {
    CHECK(json({player, {"status"}}).at("status").string() == "finished");
    CHECK(does({player, {"log", "--csv"}}) == log);
    const Json audit = json({player, {"audit"}});
    CHECK(audit.at("faults").text() == "[]");
    CHECK(audit.at("unchecked").text() == "[]");
  }
  check_has(does({"emwif", {"check"}}), "All is well: 1 game");
}

}  // namespace mwif::test
