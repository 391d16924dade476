#include "tests/bench/long_game.h"

#include <fmt/format.h>

#include <csignal>
#include <cstdlib>

#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/link/server_records.h"
#include "mwif_pbem/play/session/session.h"
#include "tests/bench/duel.h"
#include "tests/bench/figures.h"
#include "tests/support/armies.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

constexpr int combats = 17;
constexpr int moves_an_action = 187;

Strings daemon_flags(const Path& root) { return {"--config", root / "emwif.ini"}; }

/// Does for the players' folders what their commands would.
class Keeper {
 public:
  Keeper(const Path& root, const std::vector<Identity>& players, const Terms& terms,
         std::size_t folders) {
    for (std::size_t index = 0; index < folders; ++index) {
      const Path path = root / lower(terms.charter().seats[index].name) / "war";
      Folder::create(path, players[index], terms, Seat(index), {});
      sessions_.push_back(std::make_unique<Session>(path, players[index], news_));
    }
  }

  State follow(const std::deque<Played>& events) {
    const bool by_email = sessions_.size() > 1;
    for (const auto& session : sessions_) {
      Folder& folder = session->folder();
      folder.atomically([&] {
        for (const auto& [record, packet] : events) {
          const bool own = record.event.seat() == folder.seat();
          absorb(folder, own ? record : wire::Record{record.event}, news_);
          if (!own && !by_email && !packet.empty()) {
            record::store_packet(folder, record.event.serial(), packet);
          }
        }
      });
    }
    const Folder& first = sessions_.front()->folder();
    if (const Seat author = events.back().record.event.seat();
        by_email && first.state().status == Status::playing && first.now().baton() != author) {
      exchange_mail(author.index());
    }
    return first.state();
  }

  void turn_pages() const {
    for (const auto& session : sessions_) {
      static_cast<void>(history::turn_pages(session->folder()));
    }
  }

 private:
  void exchange_mail(std::size_t author) {
    news_ = {};
    sessions_.at(author)->tidy();
    std::vector<Path> files;
    std::ranges::transform(news_.emails, std::back_inserter(files), &WrittenEmail::message);
    if (!files.empty()) {
      sessions_.at(1 - author)->receive(files);
    }
    REQUIRE_MESSAGE(news_.problems.empty(), news_.problems.front().what());
  }

  News news_;
  std::vector<std::unique_ptr<Session>> sessions_;
};

void play_land_action(Duel& duel, Armies& armies) {
  const int units = std::min(250 + (35 * duel.state().position.turn), 1500);
  Items items;
  for (std::string& entry : armies.moves(duel.due(), moves_an_action, units)) {
    items.push_back({.entry = std::move(entry)});
  }
  for (int combat = 0; combat < combats; ++combat) {
    const Event& roll =
        duel.attack(fmt::format("H{}", 2000 + combat), duel.lodge(std::exchange(items, {})));
    items.push_back(
        {.entry = Armies::report(duel.due(), roll.outcome().result.value().dice.front())});
  }
  duel.finish(duel.lodge(items));
}

void generate(const Path& root, const GameSize& size, const std::string& url) {
  make_folder(root);
  write_file(root / "emwif.ini", "[server]\ndata = server\n[mail]\ngather = 86400\n");
  Daemon daemon(daemon_flags(root), url);
  std::vector<Identity> players;
  for (const auto& [name, powers] : cast_of(2)) {
    const Home home(root / lower(name));
    home.initialise(name, lower(name) + "@example.org");
    players.push_back(home.identity());
  }
  Duel duel(duel_pattern(url, PublicKey::parse(daemon.key()), std::max(size.turn, 36)), players);
  Keeper keeper(root, players, duel.terms(), size.playable ? 2 : 1);
  duel.hand_events_to(std::bind_front(&Keeper::follow, &keeper));
  duel.connect(url);
  duel.take_seats();
  Armies armies;
  const State& state = duel.state();
  while (state.position.turn < size.turn || state.serial() < size.events) {
    duel.reach_land_action();
    play_land_action(duel, armies);
    const int turn = state.position.turn;
    duel.reach_impulse(turn < size.turn &&
                       state.serial() * (size.turn - 1) >= Serial{size.events} * turn);
    if (state.position.turn != turn) {
      keeper.turn_pages();
    }
  }
  keeper.turn_pages();
  daemon.stop(SIGTERM);
}

}  // namespace

GameSize late_game(int times) { return {shrunk(36 * times), shrunk(20'000 * times), times == 1}; }

std::string timed(const Strings& command, Samples& times) {
  Run result;
  times.push_back(seconds_for([&] { result = run(command); }));
  REQUIRE_MESSAGE(result.code == 0, join(command, " "), "\n", result.out, result.err);
  return result.out;
}

std::string LongGame::size() const {
  const Json status = json("anna", {"status"});
  return fmt::format("turn {} ({} entries, {} events)", status.at("turn").text(),
                     json("anna", {"board"}).at("entry").text(), status.at("serial").text());
}

LongGame::LongGame(const GameSize& size)
    // A charter pins its server's address, so each size has one of its own.
    : url_(fmt::format("http://127.39.{}.{}:19380", 1 + (size.turn % 250),
                       1 + (size.events % 249))) {
  const char* store = std::getenv("MWIF_BENCH_GAMES");
  if (store == nullptr) {
    generate(root(), size, url_);
    return;
  }
  const Path kept = Path(store) / fmt::format("turn-{}-events-{}", size.turn, size.events);
  if (!path_exists(kept)) {
    print_heading(fmt::format("Playing {} events, to be kept in {}", size.events, kept.string()));
    const Path unfinished = kept.string() + ".part";
    std::filesystem::remove_all(unfinished);
    generate(unfinished, size, url_);
    std::filesystem::rename(unfinished, kept);
  }
  copy_folder(kept, root());
  // Otherwise the first commands would wait for the copy to be written.
  REQUIRE(run({"sync", "--file-system", root()}).code == 0);
}

const Daemon& LongGame::serve() { return daemon_.emplace(daemon_flags(root()), url_); }

Strings LongGame::command(const std::string& player, const Strings& arguments) const {
  Strings words = {player_program(), "--home", root() / player, "-C", folder(player)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

Json LongGame::json(const std::string& player, Strings arguments) const {
  arguments.insert(arguments.begin(), "--json");
  const Run result = run(command(player, arguments));
  REQUIRE_MESSAGE(result.code == 0, join(arguments, " "), "\n", result.err);
  return result.json();
}

}  // namespace mwif::test
