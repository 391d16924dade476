#include "mwif_pbem/rpc/pipe_server.h"

#include <fmt/core.h>

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "common/base/limits.h"
#include "common/platform/line_pipe.h"
#include "mwif_pbem/rpc/dispatch.h"

namespace mwif::rpc {
namespace {

constexpr std::size_t longest_line = 4 * limits::mib;
constexpr std::size_t most_watches = 100;

struct Job {
  Json message;
  std::size_t bytes = 0;
  std::stop_source stop{};
  std::atomic<bool> ended = false;
  std::jthread thread{};  ///< A watch's.
};

bool has_id(const Json& message, const std::string& id) {
  if (message.type() == Json::Type::array) {
    return std::ranges::any_of(message.items(), [&](const Json& each) { return has_id(each, id); });
  }
  return !method_in(message).empty() && message.find("id") != nullptr &&
         message.at("id").text() == id;
}

/// One thread reads, so that `cancel` is heard at once. Another runs the calls in their order. A
/// watch gets a thread of its own when its turn comes.
class PipeServer {
 public:
  explicit PipeServer(api::Settings defaults) : defaults_(std::move(defaults)) {}

  bool serve() {
    std::jthread worker([this] { work(); });
    while (const auto line = pipe_.read_line(longest_line + 1)) {
      if (!trim(*line).empty()) {
        take(*line);
      }
    }
    {
      const std::scoped_lock lock(mutex_);
      closed_ = true;
      changed_.notify_all();
    }
    worker.join();
    for (Job& watch : watches_) {
      watch.stop.request_stop();
    }
    watches_.clear();
    return !broken_;
  }

 private:
  bool send(const Json& message) {
    const std::scoped_lock lock(writing_);
    broken_ = broken_ || !pipe_.write_line(message.text());
    return !broken_;
  }

  void take(const std::string& line) {
    Json message;
    try {
      if (line.size() > longest_line) {
        refuse("too-large",
               fmt::format("the line is longer than {} MiB", longest_line / limits::mib));
      }
      message = Json::parse_any_numbers(line);
    } catch (const Error& error) {
      send(refusal({}, Refusal::not_json, error));
      return;
    }
    if (method_in(message) == "cancel") {
      const Json answer = cancel(message);
      if (message.find("id") != nullptr) {
        send(answer);
      }
      return;
    }
    std::unique_lock lock(mutex_);
    // The calls that wait hold as much as one line may, and only then is no further line read.
    changed_.wait(lock, [&] { return waiting_bytes_ < longest_line; });
    waiting_bytes_ += line.size();
    Job& job = waiting_.emplace_back();
    job.message = std::move(message);
    job.bytes = line.size();
    changed_.notify_all();
  }

  Json cancel(const Json& message) {
    const Json id = message.find("id") == nullptr ? Json() : message.at("id");
    const Json* params = message.find("params");
    if (params == nullptr || params->type() != Json::Type::object ||
        params->find("id") == nullptr) {
      return refusal(id, Refusal::bad_params,
                     {Fault::usage, "malformed", "the parameter \"id\" is required"});
    }
    bool found = false;
    const std::scoped_lock lock(mutex_);
    for (std::list<Job>* jobs : {&waiting_, &watches_}) {
      for (Job& job : *jobs) {
        if (!job.ended && has_id(job.message, params->at("id").text())) {
          job.stop.request_stop();
          found = true;
        }
      }
    }
    return response(id, Json::object({{"found", found}}));
  }

  void run(Job& job) {
    api::Settings settings = defaults_;
    settings.cancel = job.stop.get_token();
    // Once nobody can hear of it, nothing more is done.
    if (!broken_) {
      dispatch(job.message, topics(), settings,
               [this](const Json& message) { return send(message); });
    }
    job.ended = true;
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
      if (waiting_.empty()) {
        return;
      }
      Job& job = waiting_.front();
      waiting_bytes_ -= job.bytes;
      watches_.remove_if([](const Job& watch) { return watch.ended.load(); });
      if (method_in(job.message) != "watch") {
        lock.unlock();
        run(job);
        lock.lock();
        waiting_.pop_front();
      } else if (watches_.size() < most_watches) {
        watches_.splice(watches_.end(), waiting_, waiting_.begin());
        job.thread = std::jthread([this, &job] { run(job); });
      } else {
        send(refusal(job.message.find("id") == nullptr ? Json() : job.message.at("id"),
                     Refusal::no_request,
                     {Fault::usage, "too-large",
                      fmt::format("{} watches are running already", most_watches)}));
        waiting_.pop_front();
      }
      changed_.notify_all();
    }
  }

  api::Settings defaults_;
  LinePipe pipe_;
  std::mutex writing_;
  std::atomic<bool> broken_ = false;
  std::mutex mutex_;  ///< For all below.
  std::condition_variable changed_;
  std::list<Job> waiting_;  ///< The first may be running.
  std::size_t waiting_bytes_ = 0;
  std::list<Job> watches_;
  bool closed_ = false;
};

}  // namespace

bool serve_pipe(const api::Settings& defaults) { return PipeServer(defaults).serve(); }

}  // namespace mwif::rpc
