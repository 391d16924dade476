#pragma once

// Keeps slow and idle clients from using the server up. It knows nothing of sockets.

#include <chrono>
#include <functional>
#include <list>
#include <mutex>

#include "common/base/bytes.h"

namespace mwif::server {

/// Safe to use from several threads.
class Doorman {
 public:
  using Clock = std::chrono::steady_clock;

  enum class Stage : std::uint8_t { reading, working, writing, cut };

  struct Guest {
    Bytes network;
    std::function<void()> cut_off;  ///< Makes its thread's reads and writes fail.
    Stage stage = Stage::reading;
    Clock::time_point since = Clock::now();
    Clock::time_point deadline{};
    std::size_t bytes = 0;
  };
  using Ticket = std::list<Guest>::iterator;

  /// For a request's headers, from the connection's start or the last answer. A body or an answer
  /// has as long again, and then a second for each `slowest_rate` bytes that move.
  static constexpr std::chrono::seconds patience{10};
  static constexpr std::size_t slowest_rate = 4096;
  /// For all large bodies and answers together.
  static constexpr std::size_t memory_bytes = std::size_t{96} << 20U;

  explicit Doorman(std::size_t places) : places_(places) {}

  /// When all places are taken, it makes room: out goes the longest waiting guest of the network
  /// that has the most. So a newcomer is turned away only while all others are being worked for.
  [[nodiscard]] std::optional<Ticket> admit(Bytes network, std::function<void()> cut_off);
  /// After this `cut_off` is not called.
  void leave(Ticket guest);

  /// Starts the clock anew. Returns false once the guest is to go.
  bool enter(Ticket guest, Stage stage);
  void note_progress(Ticket guest, std::size_t bytes);
  /// Notes that it holds this much memory. Past the limit, out goes the largest of the network that
  /// holds the most.
  void hold(Ticket guest, std::size_t bytes);

  /// Cuts off those whose time is up.
  void patrol();
  /// Cuts off those who are owed no answer.
  void close();

  [[nodiscard]] std::size_t count() const;

 private:
  void cut(Guest& guest);

  mutable std::mutex mutex_;
  std::list<Guest> guests_;
  std::size_t places_;
  std::size_t present_ = 0;  ///< Those not yet cut off.
  std::size_t bytes_ = 0;
  bool closing_ = false;
};

}  // namespace mwif::server
