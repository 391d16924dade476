#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "emwif_daemon/mailer/courier.h"
#include "emwif_daemon/mailer/schedule.h"
#include "emwif_daemon/monitor/metrics.h"

namespace mwif::server {

/// Delivers the emails that the store owes, on a thread of its own, so that mail never holds up a
/// roll. What it cannot deliver stays owed, and is tried again.
class Mailer {
 public:
  /// Starts with whatever an earlier run left owing. The store and the metrics must outlive the
  /// mailer.
  Mailer(const Store& store, Secrets secrets, MailRoute route, Schedule schedule, Metrics& metrics);
  Mailer(const Mailer&) = delete;
  Mailer(Mailer&&) = delete;
  Mailer& operator=(const Mailer&) = delete;
  Mailer& operator=(Mailer&&) = delete;
  /// Writes what is due to a folder, but waits for no SMTP server.
  ~Mailer();

  /// Call it once a new result is owed.
  void wake();
  /// The same for an email that is not gathered.
  void hurry();

 private:
  void run();
  /// Returns when there will be more to do.
  [[nodiscard]] Time deliver_due();
  /// Queues what is ripe. Returns when more will be: now, if it has queued any.
  [[nodiscard]] Time gather();
  /// Returns whether any game was due one.
  bool queue_reminders();
  void deliver(Courier& courier, QueuedMailing queued);
  [[nodiscard]] bool must_stop() const { return stopping_ && route_.smtp; }

  const Store* store_;
  MailQueue queue_;
  Secrets secrets_;
  MailRoute route_;
  Schedule schedule_;
  Metrics* metrics_;
  int failures_ = 0;  ///< In a row, of the whole route.
  std::mutex mutex_;
  std::condition_variable signal_;
  bool woken_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace mwif::server
