#include "mwif_pbem/settings/profile_changes.h"

#include "common/platform/text_file.h"

namespace mwif {
namespace {

/// Quotes keep a value from being read as a comment, or from losing quotes of its own.
std::string ini_line(const std::string& key, const std::string& value) {
  if ((key + value).find_first_of("\r\n") != std::string::npos) {
    refuse("bad-ini", "a setting must be one line");
  }
  const std::string quote = contains(value, '"') ? "'" : "\"";
  return key + " = " + (value.empty() || has_text(value, quote) ? value : quote + value + quote);
}

bool is_heading(const std::string& line) { return trim(line).starts_with('['); }

void set_line(Strings& lines, const std::string& section, const std::string& key,
              const std::string& value) {
  auto heading = std::ranges::find_if(lines, [&](const std::string& line) {
    return is_heading(line) && fold(line.substr(0, line.find(']'))) == fold(section);
  });
  if (heading == lines.end()) {
    heading = lines.insert(lines.end(), "[" + squeeze(section) + "]");
  }
  const auto end = std::find_if(heading + 1, lines.end(), is_heading);
  const auto old = std::find_if(heading + 1, end, [&](const std::string& line) {
    return trim(line).find_first_of("#;") != 0 && fold(split(line, "=:").front()) == fold(key);
  });
  if (old != end) {
    *old = ini_line(key, value);
  } else if (!value.empty()) {
    lines.insert(heading + 1, ini_line(key, value));
  }
}

}  // namespace

Profile change_profile(const Path& path, const IniChanges& changes) {
  Strings lines = split(trim(read_private_text_file(path)), "\n");
  for (const auto& [section, values] : changes) {
    for (const auto& [key, value] : values) {
      set_line(lines, section, key, value);
    }
  }
  const std::string text = join(lines, "\n") + "\n";
  const ScratchFolder scratch(path.parent_path());
  const Path trial = scratch.path() / path.filename();
  write_file(trial, text, Access::owner_only);
  try {
    static_cast<void>(read_profile(trial));
  } catch (const Error& error) {
    refuse(error.code(), replace_all(error.what(), trial.string(), path.filename().string()),
           "Nothing was changed.");
  }
  write_file(path, text, Access::owner_only);
  return read_profile(path);
}

}  // namespace mwif
