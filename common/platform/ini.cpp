// inih is not used: it cuts long lines and section names short, reads an indented key as a
// continuation, and reports neither empty sections nor a value's line.

#include "common/platform/ini.h"

#include <fmt/core.h>

#include <array>

#include "common/base/unicode.h"
#include "common/platform/text_file.h"

namespace mwif {
namespace {

constexpr std::size_t most_sections = 100;

using Pair = std::pair<std::string, std::string>;

[[noreturn]] void bad(const std::string& message, std::string hint = {}) {
  refuse("bad-ini", message, std::move(hint));
}

std::string unquoted(std::string_view text) {
  using Marks = std::pair<std::string_view, std::string_view>;
  for (const auto& [open, close] : std::array<Marks, 3>{{{"\"", "\""}, {"'", "'"}, {"“", "”"}}}) {
    if (text.size() >= open.size() + close.size() && text.starts_with(open) &&
        text.find(close, open.size()) == text.size() - close.size()) {
      return std::string(trim(text.substr(open.size(), text.size() - open.size() - close.size())));
    }
  }
  return std::string(text);
}

/// `text` for a message. Where a password may stand, a mistyped line is likely to hold it.
std::string shown(std::string_view text, bool secret) {
  return secret ? "this line" : in_quotes(text);
}

Pair read_pair(std::string_view line, bool secret) {
  const std::size_t separator = line.find_first_of("=:");
  if (separator == std::string_view::npos) {
    bad(shown(line, secret) + " is neither a [section] nor a \"key = value\" line",
        "A comment starts with #.");
  }
  return {std::string(trim(line.substr(0, separator))), std::string(line.substr(separator + 1))};
}

/// Drops a comment after the value. A `#` starts one only with a space on both sides, so that
/// "War #2" stays whole.
std::string_view without_comment(std::string_view value) {
  const std::string_view text = trim(value);
  const std::size_t quoted = text.starts_with('"') ? text.find('"', 1) : 0;
  if (text.starts_with(';') || text.starts_with("# ")) {
    return {};
  }
  const std::size_t from = quoted == std::string_view::npos ? 0 : quoted;
  return trim(text.substr(0, std::min(text.find(" ;", from), text.find(" # ", from))));
}

class Reader {
 public:
  explicit Reader(const std::vector<IniShape>& shapes) : shapes_(&shapes) {}

  void read_line(std::string_view line, const std::string& place) {
    if (line.starts_with('[')) {
      start_section(without_comment(line), place);
    } else if (!line.empty() && !line.starts_with('#') && !line.starts_with(';')) {
      add_value(read_pair(line, may_be_secret(line)), place);
    }
  }

  [[nodiscard]] std::vector<IniSection> sections() && { return std::move(sections_); }

 private:
  [[nodiscard]] bool may_be_secret(std::string_view line) const {
    return fold(line).starts_with("passw") || has_text(line, "postgres") ||
           (shape_ != nullptr && contains(shape_->keys, "password"));
  }

  [[nodiscard]] const IniShape& shape_of(const std::string& kind, bool named) const {
    Strings kinds;
    const IniShape* close = nullptr;
    for (const IniShape& shape : *shapes_) {
      if (shape.kind == fold(kind) && shape.named == named) {
        return shape;
      }
      close = shape.kind == fold(kind) ? &shape : close;
      kinds.push_back("[" + shape.kind + "]");
    }
    if (close != nullptr) {
      bad(named ? fmt::format("[{}] takes no name here", close->kind)
                : fmt::format("[{0}] needs a name, as in [{0} NAME]", close->kind));
    }
    bad("unknown section " + in_quotes(kind) + "." + did_you_mean(kind, kinds),
        "This file takes " + in_words(kinds) + ".");
  }

  void start_section(std::string_view line, const std::string& place) {
    if (!line.ends_with(']')) {
      bad(shown(line, may_be_secret(line)) + " does not end with ]");
    }
    if (sections_.size() == most_sections) {
      bad(fmt::format("a file has at most {} sections", most_sections));
    }
    const std::string title = squeeze(line.substr(1, line.size() - 2));
    const std::size_t space = title.find(' ');
    const std::string name = space == std::string::npos ? "" : unquoted(title.substr(space + 1));
    shape_ = &shape_of(title.substr(0, space), !name.empty());
    for (const IniSection& earlier : sections_) {
      if (earlier.kind == shape_->kind && fold(earlier.name) == fold(name)) {
        bad(fmt::format("[{}] stands twice; the first is at {}", title, earlier.place));
      }
    }
    sections_.push_back({shape_->kind, name, place, {}});
  }

  void add_value(const Pair& pair, const std::string& place) {
    if (shape_ == nullptr) {
      bad(in_quotes(pair.first) + " comes before any [section]",
          "The file should start with [" + shapes_->front().kind + "].");
    }
    const auto key = std::ranges::find(shape_->keys, fold(pair.first), fold);
    if (key == shape_->keys.end()) {
      const std::string guess = did_you_mean(pair.first, shape_->keys);
      // A second word can be a password that lacks its equals sign, however like a setting it is.
      const bool hidden = may_be_secret(pair.first) && fold(pair.first) != "password" &&
                          (guess.empty() || contains(squeeze(pair.first), ' '));
      bad(fmt::format("[{}] has no setting {}.{}", shape_->kind,
                      hidden ? "of this name" : in_quotes(pair.first), guess),
          "It takes " + in_words(shape_->keys) + ".");
    }
    std::vector<IniValue>& values = sections_.back().values;
    if (const auto earlier = std::ranges::find(values, *key, &IniValue::key);
        earlier != values.end()) {
      bad(fmt::format("{} is set twice; the first is at {}", *key, earlier->place));
    }
    // A password or a command can hold anything, so no comment follows one.
    const bool verbatim = key->starts_with("password") || key->ends_with("_command");
    values.push_back(
        {*key, unquoted(verbatim ? trim(pair.second) : without_comment(pair.second)), place});
  }

  const std::vector<IniShape>* shapes_;
  const IniShape* shape_ = nullptr;
  std::vector<IniSection> sections_;
};

}  // namespace

int IniValue::number(int min, int max) const {
  const auto value = parse_int(text);
  if (!value || *value < min || *value > max) {
    bad(fmt::format("{}: {} must be a whole number from {} to {}, not {}", place, key, min, max,
                    in_quotes(text)));
  }
  return *value;
}

bool IniValue::yes_or_no() const {
  const Strings words = {"yes", "no", "true", "false", "on", "off", "1", "0", "y", "n"};
  const auto found = std::ranges::find(words, lower(text));
  if (found == words.end()) {
    bad(fmt::format("{}: {} must be yes or no, not {}", place, key, in_quotes(text)));
  }
  return (found - words.begin()) % 2 == 0;
}

std::size_t IniValue::one_of(const Strings& words) const {
  const auto found = std::ranges::find(words, fold(text), fold);
  if (found == words.end()) {
    bad(fmt::format("{}: {} cannot be {}.{}", place, key, in_quotes(text),
                    did_you_mean(text, words)),
        "It can be " + in_words(words, "or") + ".");
  }
  return static_cast<std::size_t>(found - words.begin());
}

const IniValue* IniSection::find(std::string_view key) const {
  const auto found = std::ranges::find(values, key, &IniValue::key);
  return found == values.end() || found->text.empty() ? nullptr : &*found;
}

const IniValue& IniSection::require(std::string_view key) const {
  const IniValue* value = find(key);
  if (value == nullptr) {
    bad(fmt::format("{}: [{}] needs a line \"{} = ...\"", place, trim(kind + " " + name), key));
  }
  return *value;
}

std::vector<IniSection> read_ini(const Path& path, const std::vector<IniShape>& shapes) {
  Reader reader(shapes);
  int number = 0;
  const bool has_secrets = std::ranges::any_of(
      shapes, [](const IniShape& shape) { return contains(shape.keys, "password"); });
  for (const std::string& line :
       split(has_secrets ? read_private_text_file(path) : read_text_file(path), "\n")) {
    const std::string place = fmt::format("{}:{}", path.string(), ++number);
    within(place, [&] { reader.read_line(trim(replace_all(line, "\t", " ")), place); });
  }
  return std::move(reader).sections();
}

}  // namespace mwif
