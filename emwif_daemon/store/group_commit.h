#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

namespace mwif::server {

class SqlConnection;

/// Lets the writes that arrive during one transaction share the next, and its sync. None waits for
/// company. Safe to use from several threads.
class GroupCommit {
 public:
  using Work = std::function<void(SqlConnection&)>;
  using Transact = std::function<void(const Work&)>;

  /// `transact` runs its work as one durable transaction.
  explicit GroupCommit(Transact transact) : transact_(std::move(transact)) {}

  /// Returns once `work` is durable, or throws what it met. It can run on another thread, and it
  /// runs once more by itself where a shared transaction is rolled back.
  void write(const Work& work);

 private:
  enum class Call : std::uint8_t { lead, done };
  struct Job;

  /// For the first of the waiting jobs. It runs a group, and hands the lead on.
  void lead();
  void run(const std::vector<Job*>& jobs) const;

  Transact transact_;
  std::mutex mutex_;
  std::vector<Job*> waiting_;
  bool busy_ = false;
};

}  // namespace mwif::server
