#include "emwif_daemon/mailer/mailer.h"

#include <fmt/core.h>

#include <set>

#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "emwif_daemon/mailer/dice_email.h"

namespace mwif::server {
namespace {

constexpr std::size_t mailings_at_once = 100;
constexpr std::chrono::seconds longest_sleep = std::chrono::hours(1);

Time after(std::chrono::seconds pause) { return {now().unix_seconds + pause.count()}; }

std::string in_seconds(std::chrono::seconds pause) {
  return counted(static_cast<std::size_t>(pause.count()), "second");
}

void log_line(const std::string& text) { fmt::print(stderr, "emwif: {}\n", printable(text)); }

/// The log holds no player's address.
std::string without_address(std::string text, const std::string& address) {
  constexpr std::string_view stand_in = "(address)";
  for (std::size_t at = lower(text).find(lower(address)); at != std::string::npos;
       at = lower(text).find(lower(address), at)) {
    text.replace(at, address.size(), stand_in);
  }
  return text;
}

}  // namespace

Mailer::Mailer(Store& store, SigningKey key, MailRoute route, Schedule schedule)
    : store_(&store),
      key_(std::move(key)),
      route_(std::move(route)),
      schedule_(schedule),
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
    const std::scoped_lock lock(mutex_);
    woken_ = true;
    signal_.notify_one();
  }
}

void Mailer::run() {
  for (bool last = false; !must_stop();) {
    std::chrono::seconds sleep{};
    try {
      const Time next = deliver_due();
      sleep = std::chrono::seconds(next.unix_seconds - now().unix_seconds);
    } catch (const std::exception& failure) {
      sleep = schedule_.pause(++failures_);
      if (const auto* error = dynamic_cast<const Error*>(&failure); !must_stop()) {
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
  Carrier carrier(route_, [this] { return must_stop(); });
  // Nothing is gathered while mail is stuck, so that a long outage ends in few emails.
  while (!must_stop()) {
    std::optional<QueuedMailing> queued = store_->next_mailing();
    if (queued && queued->due <= now()) {
      deliver(carrier, std::move(*queued));
    } else if (const Time ripe = gather(); ripe > now()) {
      failures_ = 0;
      return queued ? std::min(ripe, queued->due) : ripe;
    }
  }
  return now();
}

Time Mailer::gather() {
  Time next = after(schedule_.gather.count() == 0 ? longest_sleep : schedule_.gather);
  std::vector<Mailing> mailings;
  for (const Burst& burst : store_->bursts()) {
    if (const Time ripe = schedule_.ripe_at(burst); ripe > now()) {
      next = std::min(next, ripe);
      continue;
    }
    const std::size_t players = store_->state(burst.game).value().roster.size();
    for (const auto& notices : schedule_.emails_for(store_->notices(burst.game, events_an_email))) {
      for (std::size_t index = 0; index < players; ++index) {
        mailings.push_back({.seat = Seat(index), .notices = notices});
      }
    }
    if (mailings.size() >= mailings_at_once) {
      break;
    }
  }
  if (mailings.empty()) {
    return next;
  }
  store_->gather(mailings);
  return {};
}

void Mailer::deliver(Carrier& carrier, QueuedMailing queued) {
  Mailing& mailing = queued.mailing;
  const GameId game = mailing.notices.front().game;
  std::set<Serial> serials;
  for (const Notice& notice : mailing.notices) {
    serials.insert(notice.events.begin(), notice.events.end());
  }
  std::vector<Event> events;
  std::ranges::transform(serials, std::back_inserter(events),
                         [&](Serial serial) { return store_->record(game, serial).event; });
  DiceEmail email = dice_email(mailing.notices, std::move(events), key_);
  const Member player = store_->state(game).value().member(mailing.seat);
  email.message.to = {{player.name, player.email}};
  const std::string name =
      fmt::format("{}-{}.eml", Path(email.message.file_name).stem().string(), mailing.seat.text());
  std::optional<Error> refusal;
  try {
    refusal = carrier.carry(std::move(email.message), email.attachment, name);
  } catch (const Error& error) {
    throw Error(error.fault(), error.code(), without_address(error.what(), player.email),
                error.hint());
  }
  // A crash here sends the same again.
  failures_ = 0;
  std::string fate = "is given up";
  if (refusal && may_pass(*refusal) && !is_hopeless(mailing, now())) {
    mailing.put_off = mailing.put_off.value_or(now());
    const std::chrono::seconds pause = schedule_.pause(++mailing.tries);
    queued.due = after(pause);
    store_->postpone(queued);
    fate = "is tried again in " + in_seconds(pause);
  } else {
    store_->forget_mailing(queued.id);
  }
  if (refusal) {
    log_line(fmt::format("an email for {} of game {} {}: {}", mailing.seat.text(),
                         game.digest.brief(), fate,
                         without_address(refusal->what(), player.email)));
  }
}

}  // namespace mwif::server
