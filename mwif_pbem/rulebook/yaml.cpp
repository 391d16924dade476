#include "mwif_pbem/rulebook/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

[[noreturn]] void bad(const YAML::Mark& mark, const std::string& message) {
  refuse("bad-yaml", fmt::format("line {}: {}", mark.line + 1, message));
}

Json scalar(const YAML::Node& node) {
  const std::string& text = node.Scalar();
  if (node.Tag() != "?") {
    return text;
  }
  if (text == "true" || text == "false") {
    return text == "true";
  }
  const auto number = parse_int(text);
  return number && std::to_string(*number) == text ? Json(*number) : Json(text);
}

/// `values` counts across the whole document, since aliases can multiply a small one.
Json convert(const YAML::Node& node, std::size_t depth, std::size_t& values) {
  if (depth > limits::json_depth || ++values > limits::json_values) {
    bad(node.Mark(), "the file is too large, or nested too deeply");
  }
  if (node.IsScalar()) {
    return scalar(node);
  }
  if (node.IsNull()) {
    return {};
  }
  Json json = node.IsMap() ? Json::object() : Json::array();
  for (const auto& member : node) {
    if (node.IsSequence()) {
      json.push(convert(member, depth + 1, values));
    } else if (json.find(member.first.Scalar()) == nullptr) {
      json.set(member.first.Scalar(), convert(member.second, depth + 1, values));
    } else {
      bad(member.first.Mark(), in_quotes(member.first.Scalar()) + " stands twice");
    }
  }
  return json;
}

}  // namespace

Json parse_yaml(std::string_view text) {
  try {
    std::size_t values = 0;
    return convert(YAML::Load(std::string(text)), 0, values);
  } catch (const YAML::Exception& error) {
    bad(error.mark, error.msg);
  }
}

}  // namespace mwif
