#include "common/platform/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace mwif {
namespace {

/// More would only wait for the sequels.
constexpr std::size_t most_threads = 16;

class Pipeline {
 public:
  Pipeline(std::size_t count, std::size_t lead, const std::function<Sequel(std::size_t)>& prepare)
      : count_(count), prepare_(&prepare), ready_(lead) {}

  void help() {
    for (std::unique_lock lock(mutex_); claimed_ < count_;) {
      work_or_wait(lock);
    }
  }

  [[nodiscard]] Sequel next() {
    std::unique_lock lock(mutex_);
    Sequel& slot = ready_[taken_ % ready_.size()];
    while (!slot) {
      work_or_wait(lock);
    }
    ++taken_;
    changed_.notify_all();
    return std::exchange(slot, {});
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    claimed_ = count_;
    changed_.notify_all();
  }

 private:
  void work_or_wait(std::unique_lock<std::mutex>& lock) {
    if (claimed_ == std::min(count_, taken_ + ready_.size())) {
      changed_.wait(lock);
      return;
    }
    const std::size_t job = claimed_++;
    lock.unlock();
    Sequel sequel;
    try {
      sequel = (*prepare_)(job);
    } catch (...) {
      sequel = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    lock.lock();
    ready_[job % ready_.size()] = sequel ? std::move(sequel) : [] {};
    changed_.notify_all();
  }

  std::size_t count_;
  const std::function<Sequel(std::size_t)>* prepare_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Sequel> ready_;
  std::size_t claimed_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace

void run_ahead(std::size_t count, std::size_t lead,
               const std::function<Sequel(std::size_t)>& prepare) {
  Pipeline pipeline(count, lead, prepare);
  std::vector<std::jthread> helpers;
  try {
    while (helpers.size() + 1 < std::min({usable_cores(), count, most_threads})) {
      helpers.emplace_back([&] { pipeline.help(); });
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
  }
  try {
    for (std::size_t job = 0; job < count; ++job) {
      pipeline.next()();
    }
  } catch (...) {
    pipeline.stop();
    throw;
  }
}

}  // namespace mwif
