#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mwif {

/// A JSON value whose numbers are integers and whose objects keep their keys sorted, so that
/// `text()` is always canonical. It keeps the parser's heavy header out of every other file.
class Json {
 public:
  enum class Type : std::uint8_t { null, boolean, integer, string, array, object };

  Json();
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  Json(std::string value);
  Json(const char* value);
  template <std::integral Integer>
  Json(Integer value) : Json(std::same_as<Integer, bool> ? Type::boolean : Type::integer) {
    integer_ = static_cast<std::int64_t>(value);
  }

  [[nodiscard]] static Json array();
  [[nodiscard]] static Json object(
      std::initializer_list<std::pair<std::string_view, Json>> members = {});

  /// Refuses fractions, repeated keys, and input past the bounds in limits.h.
  [[nodiscard]] static Json parse(std::string_view text);
  /// The same, but a fraction or a number that is too large becomes a string.
  [[nodiscard]] static Json parse_any_numbers(std::string_view text);
  [[nodiscard]] std::string text() const;
  /// Appends that.
  void write(std::string& out) const;
  static void write_integer(std::int64_t value, std::string& out);
  static void write_string(std::string_view text, std::string& out);

  [[nodiscard]] Type type() const { return type_; }

  /// Each accessor refuses a value of another type.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] const std::vector<Json>& items() const;
  [[nodiscard]] const std::vector<std::string>& keys() const;
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] const Json& at(std::string_view key) const;

  Json& push(Json item);
  Json& set(std::string_view key, Json value);

 private:
  explicit Json(Type type);
  void expect(Type type) const;

  Type type_ = Type::null;
  std::int64_t integer_ = 0;
  std::string string_;
  std::vector<std::string> keys_;
  std::vector<Json> items_;  ///< An array's items, or an object's values in the order of keys_.
};

/// A JSON value that is carried far more often than it is read. As text it takes a tenth of the
/// memory.
class JsonText {
 public:
  JsonText(const Json& value = {}) : text_(value.text()) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Json parsed() const { return Json::parse(text_); }

 private:
  std::string text_;
};

}  // namespace mwif
