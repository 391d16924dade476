#pragma once

#include <map>
#include <random>

#include "common/base/json.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {

/// Changes an input a little. JSON mostly stays JSON, with members and values from the seeds.
class Mutator {
 public:
  explicit Mutator(Strings seeds);

  [[nodiscard]] Bytes mutated(ByteView input, std::uint32_t seed);
  /// Whether it knows more of this input than its bytes.
  [[nodiscard]] bool has_structure(ByteView input) const;

 private:
  [[nodiscard]] std::size_t below(std::size_t bound) { return random_() % bound; }
  template <class List>
  [[nodiscard]] const auto& any_of(const List& list) {
    return list.at(below(list.size()));
  }

  void learn(const Json& json, const std::string& key);
  [[nodiscard]] Bytes changed_bytes(Bytes bytes);
  /// `key` is the member that holds `json`, with "[]" after it for each list in between.
  [[nodiscard]] Json changed(const Json& json, const std::string& key);
  [[nodiscard]] Json changed_list(const Json& json, const std::string& key);
  [[nodiscard]] Json changed_object(const Json& json, const std::string& key);

  Strings seeds_;
  std::map<std::string, std::vector<Json>> values_;  ///< All that the seeds hold, by key.
  Strings words_;
  std::mt19937 random_;
};

}  // namespace mwif::fuzz
