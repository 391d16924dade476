#pragma once

#include <memory>
#include <utility>

namespace mwif {

/// A large value that never changes, so that its copies are one in memory. It is never null.
template <class Value>
class Shared {
 public:
  using shared_type = Value;

  Shared(Value value = {}) : value_(std::make_shared<const Value>(std::move(value))) {}

  operator const Value&() const { return *value_; }
  [[nodiscard]] const Value& operator*() const { return *value_; }
  [[nodiscard]] const Value* operator->() const { return value_.get(); }

 private:
  std::shared_ptr<const Value> value_;
};

}  // namespace mwif
