#include "tests/fuzz/mutator.h"

#include "common/base/unicode.h"

namespace mwif::fuzz {
namespace {

constexpr std::array<std::int64_t, 14> edge_numbers = {
    0,   1,    -1,        2,          3,         8,         100,
    999, 1001, 1'000'000, -1'000'000, INT32_MAX, INT32_MIN, (1LL << 53) - 1};

bool is_nest(const Json& json) {
  return json.type() == Json::Type::array || json.type() == Json::Type::object;
}

/// How many values it is. A larger member is changed more often.
std::size_t weight_of(const Json& json) {
  std::size_t weight = 1;
  if (json.type() == Json::Type::array) {
    for (const Json& item : json.items()) {
      weight += weight_of(item);
    }
  } else if (json.type() == Json::Type::object) {
    for (const std::string& key : json.keys()) {
      weight += weight_of(json.at(key));
    }
  }
  return weight;
}

/// Whether the value number `place` is in `json`. If not, counts past it.
bool holds_place(const Json& json, std::size_t& place) {
  const std::size_t weight = weight_of(json);
  const bool inside = place < weight;
  place = inside ? SIZE_MAX : place - weight;
  return inside;
}

}  // namespace

Mutator::Mutator(Strings seeds) : seeds_(std::move(seeds)) {
  for (const std::string& seed : seeds_) {
    passes([&] { learn(Json::parse(seed), ""); });
  }
}

void Mutator::learn(const Json& json, const std::string& key) {
  values_[key].push_back(json);
  if (json.type() == Json::Type::array) {
    for (const Json& item : json.items()) {
      learn(item, key + "[]");
    }
  } else if (json.type() == Json::Type::object) {
    for (const std::string& name : json.keys()) {
      learn(json.at(name), name);
    }
  } else if (json.type() == Json::Type::string && !contains(words_, json.string())) {
    words_.push_back(json.string());
  }
}

bool Mutator::has_structure(ByteView input) const {
  return !words_.empty() && input.starts_with('{') && passes([&] { return Json::parse(input); });
}

Bytes Mutator::mutated(ByteView input, std::uint32_t seed) {
  random_.seed(seed);
  return has_structure(input) ? changed(Json::parse(input), "").text()
                              : changed_bytes(Bytes(input));
}

Bytes Mutator::changed_bytes(Bytes bytes) {
  const std::size_t at = below(bytes.size() + 1);
  const std::size_t length = 1 + below(below(4) == 0 ? 40 : 3);
  const Bytes& other = any_of(seeds_);
  switch (below(6)) {
    case 0:
      return bytes.erase(at, length);
    case 1:
      return bytes.replace(at, 1, 1, static_cast<char>(below(256)));
    case 2:
      return bytes.insert(at, 1, any_of(ByteView("\n\r\t \"',;:=#&*-/\\[]{}<>09")));
    case 3:
      return bytes.insert(at, bytes.substr(at, length));
    case 4:
      return bytes.insert(at, std::to_string(any_of(edge_numbers)));
    default:
      return bytes.insert(at, other.substr(below(other.size() + 1), length));
  }
}

Json Mutator::changed(const Json& json, const std::string& key) {
  if (values_.contains(key) && below(is_nest(json) ? 2 * weight_of(json) : 2) == 0) {
    return any_of(values_.at(key));
  }
  switch (json.type()) {
    case Json::Type::array:
      return changed_list(json, key);
    case Json::Type::object:
      return changed_object(json, key);
    case Json::Type::string:
      return below(3) == 0 ? any_of(words_) : valid_utf8(changed_bytes(json.string()));
    case Json::Type::integer:
      return below(2) == 0 ? any_of(edge_numbers) : static_cast<std::int64_t>(below(12));
    default:
      return below(2) == 0;
  }
}

Json Mutator::changed_list(const Json& json, const std::string& key) {
  const std::string inner = key + "[]";
  Json list = Json::array();
  std::size_t place = below(weight_of(json));
  for (const Json& item : json.items()) {
    if (!holds_place(item, place)) {
      list.push(item);
    } else if (const std::size_t how = below(4 + weight_of(item)); how == 0) {
      list.push(item);
      list.push(changed(item, inner));
    } else if (how > 1) {
      list.push(changed(item, inner));
    }
  }
  if (place == 0 && values_.contains(inner)) {
    list.push(any_of(values_.at(inner)));
  }
  return list;
}

Json Mutator::changed_object(const Json& json, const std::string& key) {
  Json object = Json::object();
  std::size_t place = below(weight_of(json) + 1);
  for (const std::string& name : json.keys()) {
    const Json& member = json.at(name);
    if (!holds_place(member, place)) {
      object.set(name, member);
    } else if (below(3 + weight_of(member)) != 0) {
      object.set(name, changed(member, name));
    }
  }
  if (place <= 1 && values_.contains(key)) {
    const Json& like = any_of(values_.at(key));
    if (like.type() == Json::Type::object && !like.keys().empty()) {
      const std::string& name = any_of(like.keys());
      object.set(name, like.at(name));
    }
  }
  return object;
}

}  // namespace mwif::fuzz
