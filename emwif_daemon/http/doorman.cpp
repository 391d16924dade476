#include "emwif_daemon/http/doorman.h"

#include <algorithm>
#include <map>
#include <utility>

namespace mwif::server {
namespace {

constexpr std::size_t small_bytes = std::size_t{32} << 10U;

bool is_waited_for(const Doorman::Guest& guest) {
  return guest.stage == Doorman::Stage::reading || guest.stage == Doorman::Stage::writing;
}

}  // namespace

void Doorman::cut(Guest& guest) {
  if (guest.stage != Stage::cut) {
    guest.stage = Stage::cut;
    --present_;
    bytes_ -= std::exchange(guest.bytes, 0);
    guest.cut_off();
  }
}

std::optional<Doorman::Ticket> Doorman::admit(Bytes network, std::function<void()> cut_off) {
  const std::scoped_lock lock(mutex_);
  if (present_ >= places_) {
    std::map<ByteView, int> crowds;
    for (const Guest& guest : guests_) {
      crowds[guest.network] += is_waited_for(guest) ? 1 : 0;
    }
    const auto worst = std::ranges::min_element(guests_, {}, [&](const Guest& guest) {
      return std::tuple(!is_waited_for(guest), -crowds[guest.network], guest.since);
    });
    if (!is_waited_for(*worst)) {
      return std::nullopt;
    }
    cut(*worst);
  }
  ++present_;
  return guests_.insert(guests_.end(), {.network = std::move(network),
                                        .cut_off = std::move(cut_off),
                                        .deadline = Clock::now() + patience});
}

void Doorman::leave(Ticket guest) {
  const std::scoped_lock lock(mutex_);
  present_ -= guest->stage == Stage::cut ? 0 : 1;
  bytes_ -= guest->bytes;
  guests_.erase(guest);
}

bool Doorman::enter(Ticket guest, Stage stage) {
  const std::scoped_lock lock(mutex_);
  if (guest->stage == Stage::cut || (closing_ && stage == Stage::reading)) {
    return false;
  }
  guest->stage = stage;
  guest->since = Clock::now();
  guest->deadline = guest->since + patience;
  return true;
}

void Doorman::note_progress(Ticket guest, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  // A fast start buys no long silence.
  const std::chrono::microseconds earned(closing_ ? 0 : bytes * 1'000'000 / slowest_rate);
  guest->deadline = std::min(guest->deadline + earned, Clock::now() + (3 * patience));
}

void Doorman::hold(Ticket guest, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (guest->stage == Stage::cut) {
    return;
  }
  bytes_ += bytes - std::exchange(guest->bytes, bytes);
  while (bytes_ > memory_bytes) {
    std::map<ByteView, std::size_t> hoards;
    for (const Guest& one : guests_) {
      hoards[one.network] += one.bytes;
    }
    // A small request is served even so.
    const auto can_go = [&](const Guest& one) {
      return is_waited_for(one) && one.bytes > small_bytes;
    };
    const auto largest = std::ranges::max_element(guests_, {}, [&](const Guest& one) {
      return std::tuple(can_go(one), hoards[one.network], one.bytes);
    });
    if (!can_go(*largest)) {
      return;
    }
    cut(*largest);
  }
}

void Doorman::patrol() {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  for (Guest& guest : guests_) {
    if (is_waited_for(guest) && now > guest.deadline) {
      cut(guest);
    }
  }
}

void Doorman::close() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  for (Guest& guest : guests_) {
    if (guest.stage == Stage::reading) {
      cut(guest);
    }
  }
}

std::size_t Doorman::count() const {
  const std::scoped_lock lock(mutex_);
  return present_;
}

}  // namespace mwif::server
