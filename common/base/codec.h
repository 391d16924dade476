#pragma once

// Typed structs to and from JSON.
//
// A struct lists its members with MWIF_FIELDS, and their names are its JSON keys. A member that
// is empty (false, 0, "", an empty list or map, an absent optional) is left out, so a member
// added later changes no earlier document's bytes. Such a member's default must be its empty
// value. An unknown key is refused.

#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "common/base/error.h"
#include "common/base/json.h"
#include "common/base/text.h"

#define MWIF_FIELDS(...)                                        \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  [[nodiscard]] auto tied() { return std::tie(__VA_ARGS__); }   \
  [[nodiscard]] auto tied() const { return std::tie(__VA_ARGS__); }

/// With `extern` in a header and `template` alone in one source file, a large type's codec is
/// compiled once.
#define MWIF_CODEC(how, Type)    \
  how Json to_json(const Type&); \
  how Type from_json(const Json&)

namespace mwif {

/// A document's format version. It comes first among the fields, so that a newer document gets
/// "upgrade" before anything in it is misread.
struct Format {
  static constexpr int current = 1;
};

namespace codec {

template <class T>
concept Record = requires { T::field_names; };

/// A value that is written as one string.
template <class T>
concept Textual = requires(const T& value, std::string_view text) {
  { value.text() } -> std::same_as<std::string>;
  { T::parse(text) } -> std::same_as<T>;
};

template <class T>
concept Map = requires { typename T::mapped_type; };

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept Required = !std::same_as<T, Json> && (Textual<T> || std::same_as<T, Format>);

[[nodiscard]] Strings split_names(std::string_view names);
void refuse_unknown_keys(const Json& json, const Strings& names);
void check_format(const Json& json);
void check_canonical(std::string_view read, std::string_view written);
[[nodiscard]] int read_int(const Json& json);
[[nodiscard]] std::string read_string(const Json& json);
[[nodiscard]] std::size_t read_name(const Json& json, std::span<const std::string_view> names);

template <Record T>
const Strings& names_of() {
  static const Strings names = split_names(T::field_names);
  return names;
}

template <class T>
bool is_empty(const T& value) {
  if constexpr (std::same_as<T, Json>) {
    return value.type() == Json::Type::null;
  } else if constexpr (std::integral<T> || Optional<T>) {
    return !value;
  } else if constexpr (requires { value.begin(); }) {
    return value.empty();
  } else {
    return false;
  }
}

}  // namespace codec

/// An enum is written by name. Beside it stands `names(Enum)`, an array in the enum's order.
template <class Enum>
  requires std::is_enum_v<Enum>
[[nodiscard]] std::string name_of(Enum value) {
  return std::string(names(value).at(static_cast<std::size_t>(value)));
}

template <class T>
[[nodiscard]] Json to_json(const T& value) {
  if constexpr (std::same_as<T, Json> || std::integral<T> || std::same_as<T, std::string>) {
    return value;
  } else if constexpr (std::same_as<T, Format>) {
    return Format::current;
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (codec::Textual<T>) {
    return value.text();
  } else if constexpr (codec::Optional<T>) {
    return value ? to_json(*value) : Json();
  } else if constexpr (codec::Record<T>) {
    Json json = Json::object();
    auto name = codec::names_of<T>().begin();
    const auto write = [&](const auto& member) {
      if (!codec::is_empty(member)) {
        json.set(*name, to_json(member));
      }
      ++name;
    };
    std::apply([&](const auto&... members) { (write(members), ...); }, value.tied());
    return json;
  } else if constexpr (codec::Map<T>) {
    Json json = Json::object();
    for (const auto& [key, item] : value) {
      json.set(key, to_json(item));
    }
    return json;
  } else {
    Json json = Json::array();
    for (const auto& item : value) {
      json.push(to_json(item));
    }
    return json;
  }
}

template <class T>
[[nodiscard]] T from_json(const Json& json);

namespace codec {

template <class T>
void read_member(const Json& json, const std::string& name, T& member) {
  const Json* value = Required<T> ? &json.at(name) : json.find(name);
  if (value != nullptr) {
    member = within(name, [&] { return from_json<T>(*value); });
  }
}

}  // namespace codec

template <class T>
T from_json(const Json& json) {
  if constexpr (std::same_as<T, Json>) {
    return json;
  } else if constexpr (std::same_as<T, bool>) {
    return json.boolean();
  } else if constexpr (std::same_as<T, int>) {
    return codec::read_int(json);
  } else if constexpr (std::same_as<T, std::int64_t>) {
    return json.integer();
  } else if constexpr (std::same_as<T, std::string>) {
    return codec::read_string(json);
  } else if constexpr (std::same_as<T, Format>) {
    codec::check_format(json);
    return {};
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(codec::read_name(json, names(T{})));
  } else if constexpr (codec::Textual<T>) {
    return T::parse(json.string());
  } else if constexpr (codec::Optional<T>) {
    return from_json<typename T::value_type>(json);
  } else if constexpr (codec::Record<T>) {
    T value{};
    auto name = codec::names_of<T>().begin();
    std::apply([&](auto&... members) { (codec::read_member(json, *name++, members), ...); },
               value.tied());
    codec::refuse_unknown_keys(json, codec::names_of<T>());
    return value;
  } else if constexpr (codec::Map<T>) {
    T map;
    for (const std::string& key : json.keys()) {
      codec::read_member(json, key, map[key]);
    }
    return map;
  } else {
    T list;
    for (const Json& item : json.items()) {
      list.push_back(from_json<typename T::value_type>(item));
    }
    return list;
  }
}

/// The canonical bytes of `value`.
template <class T>
[[nodiscard]] std::string encode(const T& value) {
  return to_json(value).text();
}

/// The reverse of `encode`. Refuses bytes that would not be written back identically.
template <class T>
[[nodiscard]] T decode(std::string_view text) {
  T value = from_json<T>(Json::parse(text));
  codec::check_canonical(text, encode(value));
  return value;
}

}  // namespace mwif
