#pragma once

// Typed structs to and from JSON.
//
// A struct lists its members with MWIF_FIELDS, and their names are its JSON keys. A member that
// is empty (false, 0, "", an empty list or map, an absent optional) is left out, so a member
// added later changes no earlier document's bytes. Such a member's default must be its empty
// value. An unknown key is refused.

#include <algorithm>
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
#include "common/base/skim.h"
#include "common/base/text.h"

#define MWIF_FIELDS(...)                                        \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  [[nodiscard]] auto tied() { return std::tie(__VA_ARGS__); }   \
  [[nodiscard]] auto tied() const { return std::tie(__VA_ARGS__); }

// NOLINTBEGIN(bugprone-macro-parentheses): they are a keyword and a type
/// With `extern` in a header and `template` in one source file, a type's codec is compiled once.
#define MWIF_CODEC(how, Type)                     \
  how Json to_json(const Type&);                  \
  how void write_json(const Type&, std::string&); \
  how void skim_json(codec::Skim&, Type&);        \
  how Type from_json(const Json&)
// NOLINTEND(bugprone-macro-parentheses)
namespace mwif {

/// A document's format version. It comes first among the fields, so that a newer document gets
/// "upgrade" before anything in it is misread.
struct Format {
  static constexpr int current = 1;
};

/// The version of a document that has several. A writer gives the oldest that can say it all, so
/// that earlier releases read whatever they can.
template <int newest>
struct FormatUpTo : Format {
  static constexpr int current = newest;
  int number = 1;
};

namespace codec {

template <class T>
concept Record = requires { T::field_names; };

template <class T>
concept Version = std::derived_from<T, Format>;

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
concept Boxed = requires { typename T::shared_type; };

/// Stands for a struct's members, as types.
template <Record T>
using Tied = decltype(std::declval<T&>().tied())*;

/// It has no empty value. Nor has a struct with such a member, or `{}` could stand for a large one.
template <class T>
consteval bool is_required() {
  if constexpr (Record<T>) {
    return []<class... Members>(std::tuple<Members&...>* /*tied*/) {
      return (is_required<Members>() || ...);
    }(Tied<T>());
  } else {
    return !std::same_as<T, Json> && (Textual<T> || Version<T>);
  }
}

template <class... Members>
std::vector<bool> required_members(std::tuple<Members&...>* /*tied*/) {
  return {is_required<Members>()...};
}

/// No text this short can pass the parser's limits on values and members.
inline constexpr std::size_t longest_skimmed = 50'000;
/// In bytes, for a list whose items have yet to prove sound.
inline constexpr std::size_t most_reserved = 1 << 20;

[[nodiscard]] Strings split_names(std::string_view names);
void refuse_unknown_keys(const Json& json, const Strings& names);
void check_format(const Json& json, int newest = Format::current);
void check_canonical(std::string_view read, std::string_view written);
[[nodiscard]] int read_int(const Json& json);
[[nodiscard]] std::string read_string(const Json& json);
[[nodiscard]] std::size_t read_name(const Json& json, std::span<const std::string_view> names);

/// A member's place in its struct, and its key as it is written: `"name":`.
struct Key {
  std::size_t member = 0;
  std::string text;
  bool required = false;
};

[[nodiscard]] std::vector<Key> sorted_keys(const Strings& names, const std::vector<bool>& required);

/// Ends a list or an object, each of whose parts has a comma after it.
void close(char bracket, std::string& out);

template <Record T>
const Strings& names_of() {
  static const Strings names = split_names(T::field_names);
  return names;
}

template <Record T>
const std::vector<Key>& keys_of() {
  static const std::vector<Key> keys = sorted_keys(names_of<T>(), required_members(Tied<T>()));
  return keys;
}

template <class Members, class Visitor>
void visit_member(const Members& members, std::size_t wanted, const Visitor& visit) {
  std::size_t place = 0;
  std::apply([&](auto&... member) { ((place++ == wanted ? visit(member) : void()), ...); },
             members);
}

template <class T>
bool is_empty(const T& value) {
  if constexpr (std::same_as<T, Json>) {
    return value.type() == Json::Type::null;
  } else if constexpr (std::same_as<T, JsonText>) {
    return value.text() == "null";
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
  } else if constexpr (std::same_as<T, JsonText>) {
    return value.parsed();
  } else if constexpr (codec::Boxed<T>) {
    return to_json(*value);
  } else if constexpr (std::same_as<T, Format>) {
    return Format::current;
  } else if constexpr (codec::Version<T>) {
    return value.number;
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

/// Appends `to_json(value).text()`, without building that.
template <class T>
void write_json(const T& value, std::string& out);

/// Fills an empty `value` with a guess.
template <class T>
void skim_json(codec::Skim& text, T& value);

template <class T>
[[nodiscard]] T from_json(const Json& json);

namespace codec {

template <Record T>
void write_record(const T& value, std::string& out) {
  out += '{';
  for (const Key& key : keys_of<T>()) {
    visit_member(value.tied(), key.member, [&](const auto& member) {
      if (!is_empty(member)) {
        out += key.text;
        write_json(member, out);
        out += ',';
      }
    });
  }
  close('}', out);
}

template <Record T>
void skim_record(Skim& text, T& value) {
  if (!text.take("{")) {
    text.give_up();
  }
  for (const Key& key : keys_of<T>()) {
    if (text.take(key.text)) {
      visit_member(value.tied(), key.member, [&](auto& member) { skim_json(text, member); });
      text.take(",");
    } else if (key.required) {
      text.give_up();
    }
  }
  if (!text.take("}")) {
    text.give_up();
  }
}

/// Returns whether it was there.
template <class T>
bool read_member(const Json& json, const std::string& name, T& member) {
  const Json* value = is_required<T>() ? &json.at(name) : json.find(name);
  if (value != nullptr) {
    member = within(name, [&] { return from_json<T>(*value); });
  }
  return value != nullptr;
}

}  // namespace codec

template <class T>
void write_json(const T& value, std::string& out) {
  if constexpr (std::same_as<T, Json>) {
    value.write(out);
  } else if constexpr (std::same_as<T, JsonText>) {
    out += value.text();
  } else if constexpr (codec::Boxed<T>) {
    write_json(*value, out);
  } else if constexpr (std::same_as<T, std::string>) {
    Json::write_string(value, out);
  } else if constexpr (std::same_as<T, bool> || codec::Version<T> || std::is_enum_v<T>) {
    to_json(value).write(out);
  } else if constexpr (std::integral<T>) {
    Json::write_integer(static_cast<std::int64_t>(value), out);
  } else if constexpr (requires { value.append_text(out); }) {
    out += '"';
    value.append_text(out);
    out += '"';
  } else if constexpr (codec::Textual<T>) {
    Json::write_string(value.text(), out);
  } else if constexpr (codec::Optional<T>) {
    value ? write_json(*value, out) : Json().write(out);
  } else if constexpr (codec::Record<T>) {
    codec::write_record(value, out);
  } else if constexpr (codec::Map<T>) {
    out += '{';
    for (const auto& [key, item] : value) {
      Json::write_string(key, out);
      out += ':';
      write_json(item, out);
      out += ',';
    }
    codec::close('}', out);
  } else {
    out += '[';
    for (const auto& item : value) {
      write_json(item, out);
      out += ',';
    }
    codec::close(']', out);
  }
}

template <class T>
T from_json(const Json& json) {
  if constexpr (std::same_as<T, Json> || std::same_as<T, JsonText>) {
    return json;
  } else if constexpr (codec::Boxed<T>) {
    return from_json<typename T::shared_type>(json);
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
  } else if constexpr (codec::Version<T>) {
    codec::check_format(json, T::current);
    return {{}, codec::read_int(json)};
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(codec::read_name(json, names(T{})));
  } else if constexpr (codec::Textual<T>) {
    return T::parse(json.string());
  } else if constexpr (codec::Optional<T>) {
    return from_json<typename T::value_type>(json);
  } else if constexpr (codec::Record<T>) {
    T value{};
    auto name = codec::names_of<T>().begin();
    std::size_t found = 0;
    std::apply(
        [&](auto&... members) {
          ((found += codec::read_member(json, *name++, members) ? 1U : 0U), ...);
        },
        value.tied());
    if (found != json.keys().size()) {
      codec::refuse_unknown_keys(json, codec::names_of<T>());
    }
    return value;
  } else if constexpr (codec::Map<T>) {
    T map;
    for (const std::string& key : json.keys()) {
      codec::read_member(json, key, map[key]);
    }
    return map;
  } else {
    T list;
    list.reserve(
        std::min(json.items().size(), codec::most_reserved / sizeof(typename T::value_type)));
    for (const Json& item : json.items()) {
      list.push_back(from_json<typename T::value_type>(item));
    }
    return list;
  }
}

template <class T>
void skim_json(codec::Skim& text, T& value) {
  if constexpr (std::same_as<T, Json> || std::same_as<T, JsonText> || codec::Boxed<T>) {
    text.give_up();
  } else if constexpr (std::same_as<T, bool>) {
    value = text.take("true");
  } else if constexpr (std::integral<T>) {
    value = static_cast<T>(text.integer());
  } else if constexpr (std::same_as<T, std::string>) {
    value = text.string();
  } else if constexpr (codec::Version<T>) {
    static_cast<void>(text.integer());
  } else if constexpr (std::is_enum_v<T>) {
    value = from_json<T>(std::string(text.string()));
  } else if constexpr (codec::Textual<T>) {
    value = T::parse(text.string());
  } else if constexpr (codec::Optional<T>) {
    skim_json(text, value.emplace());
  } else if constexpr (codec::Record<T>) {
    codec::skim_record(text, value);
  } else if constexpr (codec::Map<T>) {
    for (bool more = text.take("{") && !text.take("}"); more;
         more = text.take(",") || !text.take("}")) {
      auto& item = value[std::string(text.string())];
      if (!text.take(":")) {
        return;
      }
      skim_json(text, item);
    }
  } else if (text.take("[") && !text.take("]")) {
    for (bool more = true; more && value.size() * sizeof(value.front()) < codec::most_reserved;
         more = text.take(",")) {
      skim_json(text, value.emplace_back());
    }
    text.take("]");
  }
}

/// The canonical bytes of `value`.
template <class T>
[[nodiscard]] std::string encode(const T& value) {
  constexpr std::size_t usual_bytes = 500;
  std::string text;
  text.reserve(usual_bytes);
  write_json(value, text);
  return text;
}

/// The reverse of `encode`. Refuses bytes that would not be written back identically.
template <class T>
[[nodiscard]] T decode(std::string_view text) {
  if (text.size() <= codec::longest_skimmed) {
    try {
      T guess{};
      codec::Skim skim(text);
      skim_json(skim, guess);
      if (encode(guess) == text) {
        return guess;
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // The parser says what is wrong, and where.
    }
  }

  T value = from_json<T>(Json::parse(text));
  codec::check_canonical(text, encode(value));
  return value;
}

}  // namespace mwif
