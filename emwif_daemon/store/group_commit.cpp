#include "emwif_daemon/store/group_commit.h"

#include <algorithm>

namespace mwif::server {
namespace {

constexpr std::ptrdiff_t small_group = 8;

}  // namespace

void GroupCommit::write(const Work& work) {
  Job job{&work};
  std::unique_lock lock(mutex_);
  waiting_.push_back(&job);
  job.woken.wait(lock, [&] { return job.done || (!busy_ && waiting_.front() == &job); });
  if (!job.done) {
    busy_ = true;
    // While half of a crowd waits for the disk, the other half keeps the cores busy.
    const auto end = waiting_.begin() + std::clamp(std::ssize(waiting_) / 2,
                                                   std::min(std::ssize(waiting_), small_group),
                                                   std::ssize(waiting_));
    const std::vector<Job*> jobs(waiting_.begin(), end);
    waiting_.erase(waiting_.begin(), end);
    lock.unlock();
    run(jobs);
    lock.lock();
    busy_ = false;
    if (!waiting_.empty()) {
      waiting_.front()->woken.notify_one();
    }
    for (Job* each : jobs) {
      each->done = true;
      each->woken.notify_one();
    }
  }
  if (job.failure) {
    std::rethrow_exception(job.failure);
  }
}

void GroupCommit::run(const std::vector<Job*>& jobs) const {
  try {
    transact_([&](SqlConnection& connection) {
      for (const Job* job : jobs) {
        (*job->work)(connection);
      }
    });
  } catch (...) {
    if (jobs.size() == 1) {
      jobs.front()->failure = std::current_exception();
      return;
    }
    for (Job* job : jobs) {
      run({job});
    }
  }
}

}  // namespace mwif::server
