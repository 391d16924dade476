#pragma once

#include <condition_variable>
#include <thread>

#include "common/mail/mime.h"
#include "emwif_daemon/store/store.h"

namespace mwif::server {

/// Writes the emails that the store owes into a folder, on a thread of its own, so that mail
/// never holds up a roll. What it cannot write stays owed, and is tried again.
class Mailer {
 public:
  /// Starts with whatever an earlier run left owing. The store must outlive the mailer.
  Mailer(Store& store, SigningKey key, mail::Address from, Path outbox);
  Mailer(const Mailer&) = delete;
  Mailer(Mailer&&) = delete;
  Mailer& operator=(const Mailer&) = delete;
  Mailer& operator=(Mailer&&) = delete;
  /// Writes what is still owed.
  ~Mailer();

  /// Call it once something new is owed.
  void wake();

 private:
  void run();
  [[nodiscard]] bool write_owed();
  void write(const Notice& notice);

  Store* store_;
  SigningKey key_;
  mail::Address from_;
  Path outbox_;
  std::mutex mutex_;
  std::condition_variable signal_;
  bool woken_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace mwif::server
