#include "mwif_pbem/cli/vassal_view.h"

#include <fmt/core.h>

#include "mwif_pbem/play/turn/draft_files.h"
#include "mwif_pbem/vassal/chat.h"

namespace mwif::cli {
namespace {

/// The bar keeps another player's text from passing for a line of this program's, such as a roll.
std::string chat_line(int step, const std::string& line) {
  return fmt::format("{:>4} | {}", step, line);
}

Strings folded_chat(const FileNote& note) {
  Strings lines;
  bool folded = false;
  for (const vassal::ChatRun& run : vassal::fold_chat(note.steps)) {
    folded = folded || run.folded;
    if (run.folded) {
      lines.push_back("     : " + counted(run.lines.size(), "more line"));
      continue;
    }
    for (const vassal::ChatLine& line : run.lines) {
      lines.push_back(chat_line(line.step, *line.text));
    }
  }
  if (folded) {
    lines.push_back("To read them all: mwif-pbem view " +
                    (note.saved.empty() ? "FILE" : note.saved));
  }
  return lines;
}

Json steps_json(const ChatSteps& steps) {
  Json list = Json::array();
  for (const ChatStep& step : steps) {
    list.push(Json::object({{"step", step.step}, {"lines", to_json(step.lines)}}));
  }
  return list;
}

Json module_json(const ModuleInfo& module) {
  return Json::object({{"module", text_or_null(module.name)},
                       {"module_version", text_or_null(module.version)},
                       {"vassal_version", text_or_null(module.vassal_version)}});
}

}  // namespace

void view_file(const Path& file, News& news, Output& out) {
  const vassal::Reading reading = read_vassal_file(file, news.progress);
  out.line(FileNote{.module = reading.module, .step_count = static_cast<int>(reading.steps.size())}
               .summary()
               .front());
  ChatSteps steps;
  for (const vassal::LogStep& step : reading.steps) {
    steps.push_back({static_cast<int>(steps.size()) + 1, step.lines()});
    for (const std::string& line : steps.back().lines) {
      out.line(chat_line(steps.back().step, line));
    }
  }
  const Json module = module_json(reading.module);
  for (const std::string& key : module.keys()) {
    out.set(key, module.at(key));
  }
  out.set("steps", steps_json(steps));
}

Strings note_lines(const FileNote& note) {
  Strings lines = note.summary();
  std::ranges::move(folded_chat(note), std::back_inserter(lines));
  return lines;
}

Json note_json(const FileNote& note) {
  Json json = module_json(note.module);
  json.set("problem", text_or_null(note.problem));
  json.set("step_count", note.step_count);
  json.set("steps", steps_json(note.steps));
  json.set("follows", text_or_null(note.follows));
  json.set("not_checked", text_or_null(note.unchecked));
  json.set("file", note.saved.empty() ? Json() : Json(full_path(note.saved)));
  return json;
}

}  // namespace mwif::cli
