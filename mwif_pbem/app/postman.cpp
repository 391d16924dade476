#include "mwif_pbem/app/postman.h"

#include "mwif_pbem/rpc/shapes.h"

namespace mwif::app {
namespace {

constexpr std::chrono::seconds shortest_pause(2);
constexpr std::chrono::seconds longest_pause(120);
constexpr std::chrono::seconds longest_in_trouble(16);
constexpr std::chrono::seconds longest_when_over = std::chrono::hours(1);
constexpr std::size_t most_alerts = 50;

Alert alert_of(bool grave, const Prose& message, const Prose& hint) {
  return {grave, rpc::json_of(message, rpc::Dialect::rpc), rpc::json_of(hint, rpc::Dialect::rpc)};
}

/// One round of a watch. A plain fetch would count as the player's next call, and a command of
/// theirs that was cut short could then be done twice.
api::Outcome fetch_quietly(api::Settings settings, const std::stop_token& cancel) {
  std::stop_source enough;
  const std::stop_callback relay(cancel, [&] { enough.request_stop(); });
  settings.cancel = enough.get_token();
  api::Outcome all;
  const auto gather = [&](const api::Outcome& part) {
    all.news.add(part.news);
    std::ranges::copy_if(part.problems, std::back_inserter(all.problems),
                         [](const Error& problem) { return problem.code() != "cancelled"; });
    enough.request_stop();
  };
  gather(Client(std::move(settings)).watch({}, gather));
  std::erase_if(all.news.notices, [](const Notice& notice) {
    return notice.code == api::watch_waits || notice.code == "mail-missing";
  });
  return all;
}

}  // namespace

Postman::Postman(AppFile& file, Desk& desk, Practice& practice)
    : file_(&file), desk_(&desk), practice_(&practice), thread_([this] { run(); }) {}

Postman::~Postman() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    stop_fetch_.request_stop();
    changed_.notify_all();
  }
  thread_.join();
}

void Postman::make_way(const std::string& folder, const std::function<void()>& work) {
  {
    const std::scoped_lock lock(mutex_);
    ++rounds_[folder].calls;
    if (fetching_ == folder) {
      stop_fetch_.request_stop();
    }
  }
  const auto come_back = [&] {
    const std::scoped_lock lock(mutex_);
    Round& round = rounds_[folder];
    round = {Clock::now() + shortest_pause, shortest_pause, round.calls - 1};
    changed_.notify_all();
  };
  try {
    work();
  } catch (const std::exception&) {
    come_back();
    throw;
  }
  come_back();
}

void Postman::hurry(const std::string& folder) {
  const std::scoped_lock lock(mutex_);
  Round& round = rounds_[folder];
  round = {{}, {}, round.calls};
  changed_.notify_all();
}

void Postman::run() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    std::vector<Card> cards = desk_->cards();
    std::erase_if(cards, [&](const Card& card) { return rounds_[card.game.folder].calls > 0; });
    const auto due = [&](const Card& card) { return rounds_[card.game.folder].due; };
    const auto next = std::ranges::min_element(cards, {}, due);
    if (next == cards.end() || due(*next) > Clock::now()) {
      changed_.wait_until(lock,
                          next == cards.end() ? Clock::now() + longest_when_over : due(*next));
      continue;
    }
    fetching_ = next->game.folder;
    stop_fetch_ = {};
    const std::stop_token cancel = stop_fetch_.get_token();
    Round& round = rounds_[fetching_];
    round.due = Clock::time_point::max();
    lock.unlock();
    const bool troubled = fetch(next->game, cancel);
    const bool changed = std::ranges::any_of(desk_->cards(), [&](const Card& card) {
      return card.game.folder == next->game.folder && card.revision != next->revision;
    });
    lock.lock();
    fetching_.clear();
    const bool over = next->status && next->status->status == Status::finished;
    const std::chrono::seconds calm = over ? longest_when_over : longest_pause;
    // Otherwise someone has set it meanwhile.
    if (round.due == Clock::time_point::max()) {
      round.pause = std::clamp(changed ? shortest_pause : 2 * round.pause, shortest_pause,
                               troubled ? longest_in_trouble : calm);
      round.due = Clock::now() + round.pause;
    }
  }
}

bool Postman::fetch(const KnownGame& game, const std::stop_token& cancel) {
  std::optional<Error> trouble;
  try {
    if (!game.twin.empty()) {
      practice_->serve();
    }
    const api::Outcome reply = fetch_quietly(desk_->settings_for(game), cancel);
    for (const Error& problem : reply.problems) {
      if (problem.fault() == Fault::temporary && !trouble) {
        trouble = problem;
      }
    }
    keep_alerts(game, reply);
  } catch (const std::exception&) {
    trouble = api::caught_error();
  }
  desk_->refresh(game, false);
  if (!cancel.stop_requested()) {
    desk_->set_trouble(game, trouble);
  }
  return trouble.has_value();
}

void Postman::keep_alerts(const KnownGame& game, const api::Outcome& outcome) {
  std::vector<Alert> fresh;
  for (const Error& problem : outcome.problems) {
    if (problem.fault() != Fault::temporary) {
      fresh.push_back(
          alert_of(problem.fault() == Fault::verification, problem.message(), problem.advice()));
    }
  }
  for (const Notice& notice : outcome.news.notices) {
    fresh.push_back(alert_of(false, notice.message, {}));
  }
  for (const Prose& change : outcome.news.changes) {
    fresh.push_back(alert_of(false, change, {}));
  }
  bool any = false;
  file_->change_game(game.id(), [&](KnownGame& known) {
    for (const Alert& alert : fresh) {
      if ((alert.grave || known.alerts.size() < most_alerts) &&
          std::ranges::none_of(known.alerts,
                               [&](const Alert& old) { return encode(old) == encode(alert); })) {
        known.alerts.push_back(alert);
        any = true;
      }
    }
  });
  if (any) {
    desk_->announce();
  }
}

}  // namespace mwif::app
