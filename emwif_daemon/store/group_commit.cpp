#include "emwif_daemon/store/group_commit.h"

#include <algorithm>
#include <future>
#include <span>
#include <utility>

namespace mwif::server {
namespace {

constexpr std::ptrdiff_t small_group = 8;

}  // namespace

struct GroupCommit::Job {
  const Work* work;
  std::exception_ptr failure{};
  std::promise<Call> call{};
};

void GroupCommit::write(const Work& work) {
  Job job{&work};
  std::future<Call> call = job.call.get_future();
  std::unique_lock lock(mutex_);
  waiting_.push_back(&job);
  const bool has_leader = std::exchange(busy_, true);
  lock.unlock();
  if (!has_leader || call.get() == Call::lead) {
    lead();
  }
  if (job.failure) {
    std::rethrow_exception(job.failure);
  }
}

void GroupCommit::lead() {
  std::unique_lock lock(mutex_);
  // While half of a crowd waits for the disk, the other half keeps the cores busy.
  const auto end = waiting_.begin() + std::clamp(std::ssize(waiting_) / 2,
                                                 std::min(std::ssize(waiting_), small_group),
                                                 std::ssize(waiting_));
  const std::vector<Job*> jobs(waiting_.begin(), end);
  waiting_.erase(waiting_.begin(), end);
  lock.unlock();
  run(jobs);
  lock.lock();
  Job* next = waiting_.empty() ? nullptr : waiting_.front();
  busy_ = next != nullptr;
  lock.unlock();
  // A job can be gone as soon as it is called, so its promise is taken out first.
  const auto wake = [](Job& job, Call call) { std::promise(std::move(job.call)).set_value(call); };
  if (next != nullptr) {
    wake(*next, Call::lead);
  }
  for (Job* job : std::span(jobs).subspan(1)) {
    wake(*job, Call::done);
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
