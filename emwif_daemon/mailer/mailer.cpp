#include "emwif_daemon/mailer/mailer.h"

#include <fmt/core.h>

#include "common/platform/system.h"
#include "emwif_daemon/monitor/log.h"

namespace mwif::server {
namespace {

constexpr std::size_t mailings_at_once = 100;
constexpr int most_reminders = 3;
constexpr std::chrono::seconds longest_sleep = std::chrono::minutes(10);
/// Nothing wakes a daemon for another's results, or when the one that sent the mail has gone.
constexpr std::chrono::seconds shared_sleep(1);

Time after(std::chrono::seconds pause) { return {now().unix_seconds + pause.count()}; }

/// A time that is further off than any wait was set by a clock that ran fast.
bool is_due(Time time, std::chrono::seconds longest_wait) {
  return time <= now() || time > after(longest_wait);
}

/// Spectators get the players' emails only. Whoever is removed or replaced is still told of that.
void address(const State& state, const std::vector<Notice>& notices,
             std::vector<Mailing>& mailings) {
  const GameId& game = notices.front().game;
  for (std::size_t index = 0; index < state.roster.size(); ++index) {
    if (const Member& member = state.roster[index];
        !member.is_spectator() &&
        (member.removed == 0 || member.removed >= notices.front().events.back())) {
      mailings.push_back({.game = game,
                          .seat = Seat(index),
                          .serial = notices.back().events.back(),
                          .notices = notices});
    }
  }
  for (const Notice& notice : notices) {
    if (notice.replaced) {
      mailings.push_back({.game = game,
                          .seat = notice.replaced->seat,
                          .serial = notice.events.back(),
                          .notices = {notice},
                          .replaced = notice.replaced});
    }
  }
}

std::string in_seconds(std::chrono::seconds pause) {
  return counted(static_cast<std::size_t>(pause.count()), "second");
}

}  // namespace

Mailer::Mailer(const Store& store, Secrets secrets, MailRoute route, Schedule schedule,
               Metrics& metrics)
    : store_(&store),
      queue_(store.database()),
      secrets_(std::move(secrets)),
      route_(std::move(route)),
      schedule_(schedule),
      metrics_(&metrics),
      thread_([this] { run(); }) {}

Mailer::~Mailer() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  signal_.notify_one();
  thread_.join();
}

void Mailer::wake() {
  // A gathering mailer looks again before a new notice can be ripe.
  if (schedule_.gather.count() == 0) {
    hurry();
  }
}

void Mailer::hurry() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  signal_.notify_one();
}

void Mailer::run() {
  for (bool last = false; !must_stop();) {
    std::chrono::seconds sleep{};
    try {
      const Time next = deliver_due();
      sleep = std::min(std::chrono::seconds(next.unix_seconds - now().unix_seconds), longest_sleep);
    } catch (const std::exception& failure) {
      sleep = schedule_.pause(++failures_);
      if (const auto* error = dynamic_cast<const Error*>(&failure); !must_stop()) {
        metrics_->count_email("held-back");
        log_line(fmt::format(
            "mail is held back, and tried again in {}: {}{}", in_seconds(sleep), failure.what(),
            error != nullptr && error->fault() != Fault::temporary ? ". " + error->hint() : ""));
      }
    }
    if (last) {
      return;
    }
    std::unique_lock lock(mutex_);
    signal_.wait_for(lock, sleep, [&] { return stopping_ || (woken_ && failures_ == 0); });
    woken_ = false;
    last = stopping_;
  }
}

Time Mailer::deliver_due() {
  Courier courier(*store_, secrets_, route_, [this] { return must_stop(); });
  // Nothing is gathered while mail is stuck, so that a long outage ends in few emails.
  while (!must_stop() && queue_.is_ours()) {
    std::optional<QueuedMailing> queued = queue_.next();
    if (queued && is_due(queued->due, longest_pause)) {
      deliver(courier, std::move(*queued));
    } else if (const Time ripe = gather(); ripe > now() && !queue_reminders()) {
      failures_ = 0;
      return queued ? std::min(ripe, queued->due) : ripe;
    }
  }
  failures_ = 0;
  return after(shared_sleep);
}

Time Mailer::gather() {
  const std::chrono::seconds idle =
      store_->database().location().is_shared() ? shared_sleep : longest_sleep;
  Time next = after(schedule_.gather.count() == 0 ? idle : schedule_.gather);
  std::vector<Mailing> mailings;
  for (const Burst& burst : queue_.bursts()) {
    if (const Time ripe = schedule_.ripe_at(burst); !is_due(ripe, 2 * schedule_.gather)) {
      next = std::min(next, ripe);
      continue;
    }
    const State state = store_->state(burst.game).value();
    for (const auto& notices : schedule_.emails_for(queue_.notices(burst.game, events_an_email))) {
      address(state, notices, mailings);
    }
    if (mailings.size() >= mailings_at_once) {
      break;
    }
  }
  if (mailings.empty()) {
    return next;
  }
  queue_.gather(mailings);
  return {};
}

bool Mailer::queue_reminders() {
  const std::vector<Stall> stalls = queue_.stalls(now());
  for (const Stall& stall : stalls) {
    const Terms terms(store_->charter(stall.game).value());
    const State state = store_->state(stall.game).value();
    std::vector<Mailing> reminders;
    for (const Seat seat : Situation(terms, state).waited_for()) {
      reminders.push_back({.game = stall.game, .seat = seat, .serial = state.serial()});
    }
    queue_.remind(stall, state.serial(), reminders,
                  stall.reminders + 1 < most_reminders
                      ? std::optional(days_after(now(), terms.charter().remind_days))
                      : std::nullopt);
  }
  return !stalls.empty();
}

void Mailer::deliver(Courier& courier, QueuedMailing queued) {
  Mailing& mailing = queued.mailing;
  const Attempt attempt = courier.deliver(mailing);
  failures_ = attempt.withheld ? failures_ : 0;
  if (!attempt.refusal) {
    metrics_->count_email(attempt.withheld ? "withheld" : "sent");
    queue_.forget(mailing);
    return;
  }
  const bool again = may_pass(*attempt.refusal) && !is_hopeless(mailing, now());
  const std::chrono::seconds pause = schedule_.pause(++mailing.tries);
  metrics_->count_email(again ? "put-off" : "refused");
  log_line(fmt::format(
      "an email for {} of game {} {}: {}", mailing.seat.text(), mailing.game.digest.brief(),
      again ? "is tried again in " + in_seconds(pause) : "is given up", attempt.refusal->what()));
  if (again) {
    mailing.put_off = mailing.put_off.value_or(now());
    queued.due = after(pause);
    queue_.postpone(queued);
  } else {
    queue_.forget(mailing);
  }
}

}  // namespace mwif::server
