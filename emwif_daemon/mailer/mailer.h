#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "emwif_daemon/mailer/carrier.h"
#include "emwif_daemon/mailer/schedule.h"

namespace mwif::server {

/// Delivers the emails that the store owes, on a thread of its own, so that mail never holds up a
/// roll. What it cannot deliver stays owed, and is tried again.
class Mailer {
 public:
  /// Starts with whatever an earlier run left owing. The store must outlive the mailer.
  Mailer(Store& store, SigningKey key, MailRoute route, Schedule schedule);
  Mailer(const Mailer&) = delete;
  Mailer(Mailer&&) = delete;
  Mailer& operator=(const Mailer&) = delete;
  Mailer& operator=(Mailer&&) = delete;
  /// Writes what is due to a folder, but waits for no SMTP server.
  ~Mailer();

  /// Call it once something new is owed.
  void wake();

 private:
  void run();
  /// Returns when there will be more to do.
  [[nodiscard]] Time deliver_due();
  /// Queues what is ripe. Returns when more will be: now, if it has queued any.
  [[nodiscard]] Time gather();
  void deliver(Carrier& carrier, QueuedMailing queued);
  [[nodiscard]] bool must_stop() const { return stopping_ && route_.smtp; }

  Store* store_;
  SigningKey key_;
  MailRoute route_;
  Schedule schedule_;
  int failures_ = 0;  ///< In a row, of the whole route.
  std::mutex mutex_;
  std::condition_variable signal_;
  bool woken_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace mwif::server
