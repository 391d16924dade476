#include <nlohmann/json.hpp>

#include "common/base/error.h"
#include "common/base/json.h"
#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

/// The largest integer that every JSON reader holds exactly.
constexpr std::int64_t largest = (std::int64_t{1} << 53) - 1;

constexpr std::size_t longest_json = 32 * limits::mib;

[[noreturn]] void malformed(const std::string& cause) { refuse("malformed", "bad JSON: " + cause); }

/// Builds a Json from the parser's calls, and stops at the first bound that is passed.
class Builder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit Builder(bool any_numbers) : any_numbers_(any_numbers) {}

  [[nodiscard]] Json result() && { return std::move(root_); }

  bool null() override { return add(Json()); }
  bool boolean(bool value) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }

  bool number_integer(number_integer_t value) override {
    return value < -largest || value > largest
               ? add_odd(std::to_string(value), "a number is too large")
               : add(value);
  }
  bool number_unsigned(number_unsigned_t value) override {
    return value > largest ? add_odd(std::to_string(value), "a number is too large") : add(value);
  }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return add_odd(text, in_quotes(text) + " is not a whole number");
  }
  bool binary(binary_t& /*value*/) override { malformed("binary data"); }

  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& value) override {
    if (open_.back()->find(value) != nullptr) {
      malformed("the key " + in_quotes(value) + " stands twice");
    }
    if (open_.back()->keys().size() >= limits::json_members) {
      malformed("an object has too many members");
    }
    key_ = std::move(value);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    malformed("syntax error at byte " + std::to_string(position));
  }

 private:
  Json& place(Json value) {
    if (++values_ > limits::json_values) {
      malformed("too many values");
    }
    if (open_.empty()) {
      return root_ = std::move(value);
    }
    Json& parent = *open_.back();
    return parent.type() == Json::Type::array ? parent.push(std::move(value))
                                              : parent.set(key_, std::move(value));
  }

  bool add(Json value) {
    place(std::move(value));
    return true;
  }

  bool add_odd(const std::string& number, const std::string& fault) {
    if (!any_numbers_) {
      malformed(fault);
    }
    return add(number);
  }

  bool open(Json container) {
    if (open_.size() >= limits::json_depth) {
      malformed("nested too deeply");
    }
    open_.push_back(&place(std::move(container)));
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  bool any_numbers_;
  Json root_;
  std::vector<Json*> open_;  ///< Only the innermost grows, so these stay valid.
  std::string key_;
  std::size_t values_ = 0;
};

Json parsed(std::string_view text, bool any_numbers) {
  if (text.size() > longest_json) {
    malformed("it is larger than " + std::to_string(longest_json / limits::mib) + " MiB");
  }
  Builder builder(any_numbers);
  nlohmann::json::sax_parse(text, &builder);
  return std::move(builder).result();
}

}  // namespace

Json Json::parse(std::string_view text) { return parsed(text, false); }

Json Json::parse_any_numbers(std::string_view text) { return parsed(text, true); }

}  // namespace mwif
