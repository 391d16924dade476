#include "mwif_pbem/rulebook/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <set>
#include <sstream>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

constexpr const char* shape_hint =
    "Check the indenting there and on the line before. Text with : # [ or { in it needs quotes.";

constexpr const char* too_much = "the file is too large, or nested too deeply";
constexpr std::size_t longest_yaml = 256 * limits::kib;
constexpr std::size_t most_yaml_values = 100'000;
constexpr std::size_t longest_list = 1000;
constexpr std::size_t most_expanded_bytes = 4 * limits::mib;

/// What word processors and habit do to YAML, undone without moving any line.
std::string as_meant(std::string_view text) {
  Strings lines = split(text, "\n");
  bool begun = false;
  for (std::string& line : lines) {
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    std::string rest(trim(line));
    if (!contains(rest, '"')) {
      rest = replace_all(replace_all(rest, "“", "\""), "”", "\"");
    }
    const bool title =
        !begun && rest.find_first_of(":[{#") == std::string::npos && !rest.starts_with('-');
    begun = begun || (!rest.empty() && !rest.starts_with('#'));
    line =
        title ? "" : replace_all(line.substr(0, indent), "\t", "  ") + replace_all(rest, "\t", " ");
  }
  return join(lines, "\n");
}

/// yaml-cpp takes a token that it cannot place, such as a stray comma, for the start of an empty
/// document, and does so again without end.
class Watchdog final : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos) {
      throw YAML::ParserException(mark, "something stands here that belongs to no list or key");
    }
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& /*value*/) override {}
  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {}
  void OnMapEnd() override {}

 private:
  int last_start_ = -1;
};

std::vector<YAML::Node> documents_in(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  for (Watchdog watchdog; parser.HandleNextDocument(watchdog);) {
  }
  return YAML::LoadAll(text);
}

class Converter {
 public:
  explicit Converter(std::string file) : file_(std::move(file)) {}

  [[nodiscard]] std::string place_of(const YAML::Mark& mark) const {
    return fmt::format("{}:{}", file_, std::max(mark.line, 0) + 1);
  }

  Yaml convert(const YAML::Node& node, std::size_t depth) {
    Yaml yaml;
    yaml.place = place_of(node.Mark());
    // The whole document is counted, since aliases can multiply a small one.
    bytes_ += node.IsScalar() ? node.Scalar().size() : 0;
    if (depth > limits::json_depth || ++values_ > most_yaml_values ||
        bytes_ > most_expanded_bytes) {
      yaml.refuse(too_much);
    }
    if (node.IsScalar()) {
      yaml.kind = Yaml::Kind::text;
      yaml.text = node.Scalar();
      yaml.quoted = node.Tag() != "?";
    } else if (node.IsSequence()) {
      yaml.kind = Yaml::Kind::list;
      for (const auto& item : node) {
        yaml.items.push_back(convert(item, depth + 1));
      }
    } else if (node.IsMap()) {
      yaml.kind = Yaml::Kind::map;
      yaml.items = members_of(node, depth);
    }
    return yaml;
  }

 private:
  std::vector<Yaml> members_of(const YAML::Node& map, std::size_t depth) {
    std::vector<Yaml> members;
    std::set<std::string> keys;
    for (const auto& pair : map) {
      Yaml& member = members.emplace_back(convert(pair.second, depth + 1));
      member.place = place_of(pair.first.Mark());
      if (!pair.first.IsScalar()) {
        member.refuse("a key must be plain text", shape_hint);
      }
      member.key = pair.first.Scalar();
      bytes_ += member.key.size();
      if (!keys.insert(member.key).second) {
        member.refuse(in_quotes(member.key) + " stands twice");
      }
    }
    return members;
  }

  std::string file_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
};

std::string named(const Yaml& yaml) { return yaml.key.empty() ? "this" : in_quotes(yaml.key); }

}  // namespace

Yaml Yaml::parse(std::string_view text, const std::string& file) {
  if (text.size() > longest_yaml) {
    mwif::refuse("too-large",
                 fmt::format("{} is larger than {} KiB", file, longest_yaml / limits::kib));
  }
  Converter converter(file);
  try {
    const std::vector<YAML::Node> documents = documents_in(as_meant(text));
    if (documents.size() > 1 && !documents[1].IsNull()) {
      converter.convert(documents[1], 0).refuse("a second document starts here", shape_hint);
    }
    return converter.convert(documents.empty() ? YAML::Node() : documents.front(), 0);
  } catch (const YAML::DeepRecursion& error) {
    mwif::refuse("bad-yaml", converter.place_of(error.mark) + ": " + too_much);
  } catch (const YAML::Exception& error) {
    mwif::refuse("bad-yaml", converter.place_of(error.mark) + ": " + error.msg, shape_hint);
  }
}

Json Yaml::json() const {
  if (kind == Kind::text) {
    if (!quoted && (text == "true" || text == "false")) {
      return text == "true";
    }
    const auto number = quoted ? std::nullopt : parse_int(text);
    return number && std::to_string(*number) == text ? Json(*number) : Json(text);
  }
  Json json = kind == Kind::map ? Json::object() : Json::array();
  for (const Yaml& item : items) {
    if (kind == Kind::map) {
      json.set(item.key, item.json());
    } else {
      json.push(item.json());
    }
  }
  return kind == Kind::nothing ? Json() : json;
}

const std::string& Yaml::as_text() const {
  if (kind != Kind::text) {
    refuse(named(*this) + (kind == Kind::nothing ? " has no value" : " must be one piece of text"),
           kind == Kind::nothing ? "" : "Text with : # [ or { in it needs quotes.");
  }
  return text;
}

int Yaml::as_number() const {
  const auto number = parse_int(trim(as_text()));
  if (!number) {
    refuse(in_quotes(text) + " is not a whole number");
  }
  return *number;
}

bool Yaml::as_yes_or_no() const {
  if (!contains(Strings{"yes", "true", "on", "no", "false", "off"}, fold(as_text()))) {
    refuse(in_quotes(text) + " is not yes or no");
  }
  return contains(Strings{"yes", "true", "on"}, fold(text));
}

std::string Yaml::as_one_of(const Strings& words) const {
  const auto found = std::ranges::find(words, fold(as_text()), fold);
  if (found == words.end()) {
    refuse(fmt::format("{} is not {}.{}", in_quotes(text), in_words(words, "or"),
                       did_you_mean(text, words)));
  }
  return *found;
}

std::vector<Yaml> Yaml::as_list() const {
  if (kind == Kind::nothing) {
    return {};
  }
  std::vector<Yaml> list;
  for (const Yaml& item : kind == Kind::list ? items : std::vector{*this}) {
    if (item.kind != Kind::text || (item.quoted && kind == Kind::list)) {
      list.push_back(item);
      continue;
    }
    for (const std::string& piece : split_list(item.text)) {
      list.push_back({item.kind, item.place, piece, item.quoted, item.key, {}});
    }
    if (list.size() > longest_list) {
      refuse(fmt::format("a list has at most {} items", longest_list));
    }
  }
  return list;
}

Strings Yaml::as_texts() const {
  Strings texts;
  for (const Yaml& item : as_list()) {
    texts.push_back(squeeze(item.as_text()));
  }
  return texts;
}

const std::vector<Yaml>& Yaml::as_map() const {
  if (kind != Kind::map && kind != Kind::nothing) {
    refuse(named(*this) + " must be lines of the form \"key: value\"",
           "There is a space after each colon.");
  }
  return items;
}

std::vector<Yaml> Yaml::as_map_of(const Strings& keys) const {
  std::vector<Yaml> members;
  for (Yaml member : as_map()) {
    const auto known = std::ranges::find(keys, fold(member.key), fold);
    if (known == keys.end()) {
      member.refuse(in_quotes(member.key) + " is not a key here." + did_you_mean(member.key, keys),
                    "The keys are " + in_words(keys) + ".");
    }
    if (std::ranges::count(members, *known, &Yaml::key) > 0) {
      member.refuse(in_quotes(member.key) + " stands twice");
    }
    member.key = *known;
    members.push_back(std::move(member));
  }
  return members;
}

void Yaml::refuse(const std::string& message, Prose hint) const {
  mwif::refuse("bad-yaml", place + ": " + message, std::move(hint));
}

}  // namespace mwif
