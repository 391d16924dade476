#include "mwif_pbem/app/desk.h"

#include "common/crypto/primitives.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::app {
namespace {

constexpr std::chrono::seconds longest_wait(120);

std::optional<Error> problem_in(const api::Outcome& outcome) {
  return outcome.problems.empty() ? std::nullopt : std::optional(api::gravest(outcome.problems));
}

std::string words_of(const std::optional<Error>& error) { return error ? error->what() : ""; }

std::string face_of(const Card& card) {
  return rpc::json_of(card.status, rpc::Dialect::rpc).text() + words_of(card.problem) +
         std::to_string(card.messages);
}

bool has_ended_move(const api::Overview& before, const api::Overview& after) {
  return before.own.my_move && after.own.next.empty() && !after.pause.paused;
}

void pass_older_saves(AppState& state, const std::string& folder) {
  if (const auto game = std::ranges::find(state.games, folder, &KnownGame::folder);
      game != state.games.end()) {
    game->saves_after = now().unix_seconds * 1000;
  }
}

void enter_game(AppState& state, KnownGame game) {
  if (const auto known = std::ranges::find(state.games, game.folder, &KnownGame::folder);
      known != state.games.end()) {
    known->hidden = false;
    return;
  }
  game.saves_after = now().unix_seconds * 1000;
  state.games.push_back(std::move(game));
}

}  // namespace

Desk::Desk(Places places, AppFile& file)
    : places_(std::move(places)), file_(&file), run_(random_secret().brief()) {
  look_around();
}

std::string Desk::version_now() const { return run_ + "-" + std::to_string(changes_); }

api::Settings Desk::settings_for(const KnownGame& game) const {
  return {.home = game.home.empty() ? places_.home : Path(game.home), .folder = game.folder};
}

DeskView Desk::view(const std::string& version) {
  DeskView view;
  {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, longest_wait, [&] { return closed_ || version != version_now(); });
    view.version = version_now();
  }
  const auto profile = Client({.home = places_.home}).profile();
  view.player = profile.result;
  if (const auto problem = problem_in(profile); problem && problem->code() != "no-identity") {
    view.problem = problem;
  }
  view.preferences = file_->read().preferences;
  view.cards = cards();
  return view;
}

std::vector<Card> Desk::cards() const {
  std::vector<Card> cards;
  for (KnownGame& game : file_->read().games) {
    const std::scoped_lock lock(mutex_);
    if (const auto card = cards_.find(game.folder); card != cards_.end() && !game.hidden) {
      cards.emplace_back(card->second).game = std::move(game);
    }
  }
  return cards;
}

void Desk::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void Desk::announce() {
  const std::scoped_lock lock(mutex_);
  ++changes_;
  changed_.notify_all();
}

void Desk::look_around() {
  const std::vector<Path> folders = list_folder(places_.games);
  file_->change([&](AppState& state) {
    for (const Path& folder : folders) {
      if (path_exists(folder / "game.db") &&
          std::ranges::count(state.games, folder.string(), &KnownGame::folder) == 0) {
        enter_game(state, {.folder = folder.string()});
      }
    }
  });
  for (const KnownGame& game : file_->read().games) {
    std::unique_lock lock(mutex_);
    if (!game.hidden && !cards_.contains(game.folder)) {
      lock.unlock();
      refresh(game, true);
    }
  }
}

void Desk::refresh(const KnownGame& game, bool for_sure) {
  const std::scoped_lock reading(reading_);
  Client client(settings_for(game));
  auto status = client.status();
  const api::MessageList talk = client.messages().result.value_or(api::MessageList());
  const std::scoped_lock lock(mutex_);
  Card& card = cards_[game.folder];
  if (card.status && status.result && has_ended_move(*card.status, *status.result)) {
    file_->change([&](AppState& state) { pass_older_saves(state, game.folder); });
  }
  const std::string before = face_of(card);
  card.problem = problem_in(status);
  card.status = std::move(status.result);
  card.messages = std::ranges::count_if(talk.messages, [](const ShownMessage& message) {
    return !message.own && message.phase.empty();
  });
  if (for_sure || face_of(card) != before) {
    card.revision = ++changes_;
    changed_.notify_all();
  }
}

void Desk::set_trouble(const KnownGame& game, std::optional<Error> trouble) {
  const std::scoped_lock lock(mutex_);
  std::optional<Error>& kept = cards_[game.folder].trouble;
  if (kept.has_value() != trouble.has_value() ||
      (kept && trouble && kept->code() != trouble->code())) {
    ++changes_;
    changed_.notify_all();
  }
  kept = std::move(trouble);
}

std::string Desk::add(KnownGame game) {
  game.folder =
      (std::filesystem::absolute(game.folder) / "").lexically_normal().parent_path().string();
  Client(settings_for(game)).status().value();
  file_->change([&](AppState& state) { enter_game(state, game); });
  refresh(game, true);
  return game.id();
}

}  // namespace mwif::app
