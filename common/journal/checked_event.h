#pragma once

#include "common/journal/event.h"

namespace mwif {

/// An event that holds up by itself: both signatures are good, the receipt answers the request,
/// and open dice follow from the two committed values. Only `check` can make one. Whether it
/// fits a game's history is for `apply` to say.
class CheckedEvent {
 public:
  [[nodiscard]] static CheckedEvent check(Event event, const PublicKey& server_key);

  [[nodiscard]] const Event& operator*() const { return event_; }
  [[nodiscard]] const Event* operator->() const { return &event_; }
  /// The same as the event's own, with no work.
  [[nodiscard]] const Mark& mark() const { return mark_; }

 private:
  CheckedEvent(Event event, const Mark& mark) : event_(std::move(event)), mark_(mark) {}

  Event event_;
  Mark mark_;
};

}  // namespace mwif
