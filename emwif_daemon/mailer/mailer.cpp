#include "emwif_daemon/mailer/mailer.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "emwif_daemon/mailer/dice_email.h"

namespace mwif::server {

Mailer::Mailer(Store& store, SigningKey key, mail::Address from, Path outbox)
    : store_(&store),
      key_(std::move(key)),
      from_(std::move(from)),
      outbox_(std::move(outbox)),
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
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  signal_.notify_one();
}

void Mailer::run() {
  constexpr std::chrono::seconds retry_after(30);
  for (bool last = false;;) {
    const bool written = write_owed();
    if (last) {
      return;
    }
    std::unique_lock lock(mutex_);
    signal_.wait_for(lock, retry_after, [&] { return stopping_ || (woken_ && written); });
    woken_ = false;
    last = stopping_;
  }
}

bool Mailer::write_owed() {
  try {
    while (const auto queued = store_->oldest_notice()) {
      write(queued->notice);
      // A crash here writes the same files again.
      store_->forget_notice(queued->id);
    }
    return true;
  } catch (const std::exception& error) {
    fmt::print(stderr, "emwif: mail is held back: {}\n", printable(error.what()));
    return false;
  }
}

void Mailer::write(const Notice& notice) {
  std::vector<Event> events;
  events.reserve(notice.events.size());
  for (const Serial serial : notice.events) {
    events.push_back(store_->record(notice.game, serial).event);
  }
  DiceEmail email = dice_email(notice, std::move(events), key_);
  email.message.from = from_;
  const std::string stem = Path(email.message.file_name).stem().string();
  const std::vector<Member> roster = store_->state(notice.game).value().roster;
  make_folder(outbox_);
  for (std::size_t index = 0; index < roster.size(); ++index) {
    email.message.to = {{roster[index].name, roster[index].email}};
    write_file(outbox_ / fmt::format("{}-{}.eml", stem, Seat(index).text()),
               mail::write(email.message, email.attachment));
  }
}

}  // namespace mwif::server
