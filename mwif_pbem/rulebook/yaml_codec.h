#pragma once

// Typed structs from YAML as people write it. Every error names its line.

#include "common/base/codec.h"
#include "mwif_pbem/rulebook/yaml.h"

namespace mwif {

template <class T>
[[nodiscard]] T from_yaml(const Yaml& yaml);

namespace codec {

/// A record that has a `name` can be written as just that.
template <Record T>
T record_from(const Yaml& yaml) {
  T value{};
  if constexpr (requires { value.name = yaml.text; }) {
    if (yaml.kind == Yaml::Kind::text) {
      value.name = squeeze(yaml.text);
      return value;
    }
  }
  const Strings& keys = names_of<T>();
  for (const Yaml& given : yaml.as_map_of(keys)) {
    const auto place = static_cast<std::size_t>(std::ranges::find(keys, given.key) - keys.begin());
    visit_member(value.tied(), place,
                 [&]<class Member>(Member& member) { member = from_yaml<Member>(given); });
  }
  return value;
}

}  // namespace codec

template <class T>
T from_yaml(const Yaml& yaml) {
  if constexpr (std::same_as<T, bool>) {
    return yaml.as_yes_or_no();
  } else if constexpr (std::same_as<T, int>) {
    return yaml.as_number();
  } else if constexpr (std::same_as<T, std::string>) {
    return squeeze(yaml.as_text());
  } else if constexpr (std::same_as<T, Format>) {
    return within(yaml.place, [number = yaml.as_number()] { return from_json<Format>(number); });
  } else if constexpr (std::is_enum_v<T>) {
    const auto all = names(T{});
    return from_json<T>(yaml.as_one_of({all.begin(), all.end()}));
  } else if constexpr (codec::Textual<T>) {
    return within(yaml.place, [text = squeeze(yaml.as_text())] { return T::parse(text); });
  } else if constexpr (codec::Optional<T>) {
    return from_yaml<typename T::value_type>(yaml);
  } else if constexpr (codec::Record<T>) {
    return codec::record_from<T>(yaml);
  } else if constexpr (codec::Map<T>) {
    T map;
    for (const Yaml& item : yaml.as_map()) {
      map[squeeze(item.key)] = from_yaml<typename T::mapped_type>(item);
    }
    return map;
  } else {
    T list;
    for (const Yaml& item : yaml.as_list()) {
      list.push_back(from_yaml<typename T::value_type>(item));
    }
    return list;
  }
}

}  // namespace mwif
