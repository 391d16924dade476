#include "common/base/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/base/error.h"
#include "common/base/unicode.h"

namespace mwif {

void Json::write_string(std::string_view text, std::string& out) {
  // Nearly all text is plain. Without an early exit, the compiler checks many bytes at once.
  unsigned char odd = 0;
  for (const char c : text) {
    odd |= static_cast<unsigned char>(static_cast<signed char>(c) < 0x20 || c == '"' || c == '\\');
  }
  out += '"';
  if (odd == 0) {
    out += text;
  } else {
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    constexpr std::string_view escapes = "\"\\bfnrt";
    for (const char c : valid_utf8(text)) {
      if (static_cast<unsigned char>(c) >= 0x20 && c != '"' && c != '\\') {
        out += c;
      } else if (const std::size_t at = special.find(c); at != std::string_view::npos) {
        out += {'\\', escapes[at]};
      } else {
        out += fmt::format("\\u{:04x}", static_cast<int>(c));
      }
    }
  }
  out += '"';
}

void Json::write_integer(std::int64_t value, std::string& out) {
  const fmt::format_int digits(value);
  out.append(digits.data(), digits.size());
}

Json::Json() = default;
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json::Json(Type type) : type_(type) {}
Json::Json(std::string value) : type_(Type::string), string_(std::move(value)) {}
Json::Json(const char* value) : Json(std::string(value)) {}

Json Json::array() { return Json(Type::array); }

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json result(Type::object);
  for (const auto& [key, value] : members) {
    result.set(key, value);
  }
  return result;
}

void Json::expect(Type type) const {
  constexpr std::array names = {"null", "true or false", "a whole number",
                                "text", "a list",        "an object"};
  if (type_ != type) {
    refuse("malformed",
           fmt::format("expected {}, found {}", names.at(static_cast<std::size_t>(type)),
                       names.at(static_cast<std::size_t>(type_))));
  }
}

bool Json::boolean() const {
  expect(Type::boolean);
  return integer_ != 0;
}

std::int64_t Json::integer() const {
  expect(Type::integer);
  return integer_;
}

const std::string& Json::string() const {
  expect(Type::string);
  return string_;
}

const std::vector<Json>& Json::items() const {
  expect(Type::array);
  return items_;
}

const std::vector<std::string>& Json::keys() const {
  expect(Type::object);
  return keys_;
}

const Json* Json::find(std::string_view key) const {
  const auto place = std::ranges::lower_bound(keys(), key);
  if (place == keys_.end() || *place != key) {
    return nullptr;
  }
  return &items_[static_cast<std::size_t>(place - keys_.begin())];
}

const Json& Json::at(std::string_view key) const {
  const Json* value = find(key);
  if (value == nullptr) {
    refuse("malformed", in_quotes(key) + " is missing");
  }
  return *value;
}

Json& Json::push(Json item) {
  expect(Type::array);
  return items_.emplace_back(std::move(item));
}

Json& Json::set(std::string_view key, Json value) {
  if (keys().empty() || keys_.back() < key) {
    keys_.emplace_back(key);
    return items_.emplace_back(std::move(value));
  }
  const auto place = std::ranges::lower_bound(keys(), key);
  const auto slot = items_.begin() + (place - keys_.begin());
  if (place != keys_.end() && *place == key) {
    return *slot = std::move(value);
  }
  keys_.emplace(place, key);
  return *items_.insert(slot, std::move(value));
}

std::string Json::text() const {
  std::string out;
  write(out);
  return out;
}

void Json::write(std::string& out) const {
  switch (type_) {
    case Type::null:
      out += "null";
      return;
    case Type::boolean:
      out += integer_ != 0 ? "true" : "false";
      return;
    case Type::integer:
      write_integer(integer_, out);
      return;
    case Type::string:
      write_string(string_, out);
      return;
    case Type::array:
    case Type::object:
      break;
  }
  out += type_ == Type::array ? '[' : '{';
  for (std::size_t i = 0; i < items_.size(); ++i) {
    out += i == 0 ? "" : ",";
    if (type_ == Type::object) {
      write_string(keys_[i], out);
      out += ':';
    }
    items_[i].write(out);
  }
  out += type_ == Type::array ? ']' : '}';
}

}  // namespace mwif
