#include "common/base/codec.h"

#include <limits>

#include "common/base/unicode.h"

namespace mwif::codec {

Strings split_names(std::string_view names) { return split_list(names); }

std::vector<Key> sorted_keys(const Strings& names, const std::vector<bool>& required) {
  std::vector<Key> keys;
  for (const std::string& name : names) {
    keys.push_back({keys.size(), Json(name).text() + ":", required.at(keys.size())});
  }
  std::ranges::sort(keys, {}, [&](const Key& key) { return names[key.member]; });
  return keys;
}

void close(char bracket, std::string& out) {
  if (out.back() == ',') {
    out.pop_back();
  }
  out += bracket;
}

void refuse_unknown_keys(const Json& json, const Strings& names) {
  for (const std::string& key : json.keys()) {
    if (!contains(names, key)) {
      refuse("malformed", "unknown key " + in_quotes(key) + "." + did_you_mean(key, names));
    }
  }
}

void check_format(const Json& json, int newest) {
  if (json.integer() > newest) {
    refuse_newer_format("this document");
  }
  if (json.integer() < 1) {
    refuse("malformed", "format versions start at 1");
  }
}

void check_canonical(std::string_view read, std::string_view written) {
  if (read != written) {
    const auto at = std::ranges::mismatch(read, written).in1 - read.begin();
    refuse("malformed", "not canonical JSON from byte " + std::to_string(at),
           "Keys are sorted, there is no white space, and empty members are left out.");
  }
}

int read_int(const Json& json) {
  const std::int64_t value = json.integer();
  if (value < std::numeric_limits<int>::min() || value > std::numeric_limits<int>::max()) {
    refuse("malformed", "the number is too large");
  }
  return static_cast<int>(value);
}

// In YAML a step's number needs no quotes. In a signed document `decode` still refuses that.
std::string read_string(const Json& json) {
  return json.type() == Json::Type::integer ? json.text() : json.string();
}

std::size_t read_name(const Json& json, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, json.string());
  if (found == names.end()) {
    refuse("malformed", in_quotes(json.string()) + " is not " +
                            in_words(Strings(names.begin(), names.end()), "or"));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace mwif::codec
