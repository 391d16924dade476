#include "tests/support/world.h"

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "mwif_pbem/cli/program.h"
#include "tests/support/postgres.h"

namespace mwif::test {
namespace {

thread_local int in_process = 0;

Strings with_clock(int days, int speed, Strings command) {
  if (const Strings settings = speed == 1 ? clock_ahead_by(days) : clock_faster_by(speed);
      !settings.empty()) {
    command.insert(command.begin(), settings.begin(), settings.end());
    command.insert(command.begin(), "env");
  }
  return command;
}

}  // namespace

Daemon::Daemon(const Hosting& hosting)
    : store_(has_text(hosting.server, "database") ? "" : store_setting()),
      flags_{"--config", folder_ / "emwif.ini"} {
  configure(hosting);
  start();
}

Daemon::Daemon(Strings flags, std::string url) : flags_(std::move(flags)), url_(std::move(url)) {
  start();
}

void Daemon::configure(const Hosting& hosting) {
  speed_ = hosting.speed;
  write_file(folder_ / "emwif.ini", fmt::format("[server]\ndata = data\n{}\n{}\n{}", store_,
                                                hosting.server, hosting.sections));
}

Strings Daemon::command(const Strings& arguments) const {
  Strings words = with_clock(days_ahead_, speed_, {server_program()});
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), flags_.begin(), flags_.end());
  return words;
}

Run Daemon::tries(const Strings& arguments) const { return run(command(arguments)); }

std::string Daemon::does(const Strings& arguments) const {
  const Run result = tries(arguments);
  REQUIRE_MESSAGE(result.code == 0, "emwif ", join(arguments, " "), "\n", result.out, result.err);
  return result.out;
}

void Daemon::restart(const Hosting& hosting) {
  stop(SIGTERM);
  configure(hosting);
  start();
}

void Daemon::restart_after(int days) {
  stop(SIGTERM);
  days_ahead_ = days;
  start();
}

void Daemon::wipe() {
  std::filesystem::remove_all(data());
  if (!store_.empty()) {
    const std::string old_store = std::exchange(store_, store_setting());
    write_file(folder_ / "emwif.ini", edited(contents(folder_ / "emwif.ini"), old_store, store_));
  }
}

void Daemon::restore(const Path& file) {
  stop(SIGKILL);
  wipe();
  does({"restore", file});
  start();
}

void Daemon::start() {
  child_ = std::make_unique<Child>(
      command({"serve", "--listen", url_.empty() ? "127.0.0.1:0" : url_.substr(url_.find("127"))}));
  wait_until([&] {
    REQUIRE_MESSAGE(!has_text(log(), "emwif: "), log());
    return child_->output_so_far().ends_with('\n');
  });
  url_ = trim(edited(child_->output_so_far(), "listening on ", ""));
}

void Daemon::stop(int signal) {
  CHECK(child_->wait(signal).code == (signal == SIGTERM ? 0 : 128 + signal));
}

void Daemon::freeze() const { REQUIRE(::kill(child_->id(), SIGSTOP) == 0); }

void Daemon::thaw() const { REQUIRE(::kill(child_->id(), SIGCONT) == 0); }

std::size_t Daemon::peak_memory() const {
  const Strings words = split_list(contents(fmt::format("/proc/{}/status", child_->id())), " \t\n");
  const auto peak = std::ranges::find(words, "VmHWM:");
  REQUIRE(peak != words.end());
  return static_cast<std::size_t>(parse_int(*(peak + 1)).value()) * limits::kib;
}

std::string Daemon::key() const { return std::string(trim(does({"key"}))); }

Path Daemon::dice_email(std::int64_t serial, int player) const {
  Path found;
  wait_until([&] {
    for (const Path& file : files_in(data() / "outbox")) {
      found = file.string().ends_with(fmt::format("-{:06}-P{}.eml", serial, player)) ? file : found;
    }
    return !found.empty();
  });
  return found;
}

Run run_in_process(const Strings& arguments) {
  Run result;
  const auto into = [](std::string& text) {
    return [&text](const std::string& more) {
      text += more;
      return true;
    };
  };
  result.code = cli::run_program(arguments, {into(result.out), into(result.err)});
  return result;
}

InProcess::InProcess() { ++in_process; }

InProcess::~InProcess() { --in_process; }

Player::Player(std::string name) : name_(std::move(name)) {
  const InProcess quickly;
  does({"init", "--name", name_, "--email", slug(name_) + "@example.org"});
}

Strings Player::command(const Strings& arguments) const {
  Strings words =
      with_clock(days_ahead_, speed_, {player_program(), "--home", home(), "-C", folder()});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

Run Player::tries(const Strings& arguments) const {
  const Strings words = command(arguments);
  if ((in_process == 0 && std::getenv("MWIF_TEST_POSTGRES") == nullptr) ||
      words.front() != player_program()) {
    return run(words);
  }
  return run_in_process({words.begin() + 1, words.end()});
}

std::string Player::does(const Strings& arguments) const {
  const Run result = tries(arguments);
  REQUIRE_MESSAGE(result.code == 0, name_, ": ", join(arguments, " "), "\n", result.out,
                  result.err);
  return result.out;
}

Json Player::json(Strings arguments) const {
  arguments.insert(arguments.begin(), "--json");
  return Json::parse(does(arguments));
}

std::string Player::on_terminal(const Strings& arguments, std::string_view answers) const {
  const std::string line = "'" + join(command(arguments), "' '") + "'";
  return run({"script", "-qec", line, "/dev/null"}, machine_.file("answers", answers)).out;
}

std::string Player::status(std::string_view field) const {
  const InProcess quickly;
  const Json value = json({"status"}).at(field);
  return value.type() == Json::Type::string ? value.string() : value.text();
}

std::string Player::snapshot() const {
  std::string all;
  for (const Path& file : files_in(folder())) {
    if (file.parent_path().filename() != "evidence") {
      all += file.string() + " " + sha256(contents(file)).text() + "\n";
    }
  }
  return all;
}

std::vector<Path> Player::new_emails() {
  std::vector<Path> fresh = files_in(folder() / "outbox");
  std::erase_if(fresh, [&](const Path& file) {
    return file.extension() != ".eml" || !seen_.insert(file).second;
  });
  return fresh;
}

Game::Game(const std::string& url, const Cast& cast, const std::string& settings, bool seated)
    : carried_(has_text(settings, "delivery = server")) {
  const InProcess quickly;
  for (const auto& [name, powers] : cast) {
    players_.push_back(std::make_unique<Player>(name));
  }
  Player& founder = *players_.front();
  founder.does(
      {"new", founder.machine().file("game.ini", game_ini(url, cast, settings)), founder.folder()});
  const std::vector<Path> invitations = founder.new_emails();
  REQUIRE(invitations.size() == cast.size() - 1);
  for (std::size_t index = 1; index < cast.size(); ++index) {
    const Player& guest = *players_[index];
    const Path saved = guest.machine().file("invitation.eml", contents(invitations[index - 1]));
    if (seated) {
      guest.does({"join", saved, guest.folder()});
    }
  }
  for (std::size_t index = 0; seated && index + 1 < cast.size(); ++index) {
    players_[index]->does({"fetch"});
  }
}

Player& Game::operator[](std::string_view name) const {
  const auto found =
      std::ranges::find(players_, name, [](const auto& player) { return player->name(); });
  REQUIRE(found != players_.end());
  return **found;
}

Path Game::invitation(std::string_view name) const {
  return (*this)[name].machine() / "invitation.eml";
}

Player& Game::admit(const std::string& url, const std::string& name, const Strings& flags) {
  Player& stranger = *players_.emplace_back(std::make_unique<Player>(name));
  Strings command = {"join", url, stranger.folder()};
  command.insert(command.end(), flags.begin(), flags.end());
  stranger.does(command);
  return stranger;
}

std::unique_ptr<Player> Game::dismiss(std::string_view name) {
  std::unique_ptr<Player> gone = replace(name, nullptr);
  std::erase(players_, nullptr);
  return gone;
}

std::unique_ptr<Player> Game::replace(std::string_view name, std::unique_ptr<Player> newcomer) {
  const auto found = std::ranges::find(players_, &(*this)[name], &std::unique_ptr<Player>::get);
  return std::exchange(*found, std::move(newcomer));
}

void Game::agree(std::string_view proposer, const Strings& arguments) const {
  Strings command = {"propose"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  (*this)[proposer].does(command);
  deliver((*this)[proposer]);
  for (const auto& player : players_) {
    if (player->name() != proposer) {
      player->does({"consent"});
      deliver(*player);
    }
  }
}

std::vector<Path> Game::deliver(Player& sender) const {
  std::vector<Path> emails = sender.new_emails();
  Strings command = {"receive"};
  command.insert(command.end(), emails.begin(), emails.end());
  for (const auto& player : players_) {
    if (player.get() != &sender && (carried_ || !emails.empty())) {
      player->does(emails.empty() ? Strings{"fetch"} : command);
    }
  }
  return emails;
}

void Game::begin_impulse(const std::string& action) const {
  const InProcess quickly;
  const Player& anna = (*this)["Anna"];
  anna.does({"roll", "weather"});
  anna.does({"done"});
  anna.does({"done", "--choose", action});
}

void Game::hand_over(std::string_view name) const {
  const InProcess quickly;
  (*this)[name].does({"done"});
  (*this)[name].does({"roll", "12", "--set", "needs=0"});
}

Path Game::end_impulse(std::string_view name) const {
  hand_over(name);
  return (*this)[name].new_emails().at(0);
}

void Game::begin_reply() const {
  const InProcess quickly;
  (*this)["Boris"].does({"done"});
  (*this)["Boris"].does({"done", "--choose", "land"});
}

void Game::end_first_turn() const {
  const InProcess quickly;
  Player& anna = (*this)["Anna"];
  begin_impulse("pass");
  anna.does({"done", "--for-side"});
  anna.does({"roll", "12", "--set", "needs=10"});
  deliver(anna);
}

void Game::reach_production() const {
  const InProcess quickly;
  end_first_turn();
  for (const char* name : {"Anna", "Boris", "Anna", "Boris"}) {
    (*this)[name].does({"done", "--for-side"});
    deliver((*this)[name]);
  }
  REQUIRE((*this)["Anna"].status("phase") == "E6");
}

void Game::play_to_end() const {
  const InProcess quickly;
  for (bool moved = true; moved;) {
    moved = false;
    for (const auto& player : players_) {
      deliver(*player);
      player->does({"fetch"});
      const Json status = player->json({"status"});
      if (const auto next = from_json<std::vector<Strings>>(status.at("next")); !next.empty()) {
        // The last offer ends the turn.
        player->does(status.at("phase").string() == "12" ? next.back() : next.front());
        deliver(*player);
        moved = true;
      }
    }
  }
  REQUIRE(players_.front()->status("status") == "finished");
}

void Game::check_same_log() const {
  const InProcess quickly;
  const std::string head = players_.front()->status("log_head");
  const std::string log = players_.front()->log();
  for (const auto& player : players_) {
    CHECK(player->status("log_head") == head);
    CHECK(player->log() == log);
  }
}

}  // namespace mwif::test
