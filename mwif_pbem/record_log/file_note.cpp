#include "mwif_pbem/record_log/file_note.h"

#include <fmt/core.h>

namespace mwif {

std::string ModuleInfo::in_words() const {
  return (name.empty() ? "an unnamed module" : name) + (version.empty() ? "" : " " + version) +
         (vassal_version.empty() ? "" : ", saved by VASSAL " + vassal_version);
}

Strings FileNote::summary() const {
  if (!problem.empty()) {
    return {"Not read as a VASSAL file: " + problem + "."};
  }
  const std::string length = counted(static_cast<std::size_t>(step_count), "step");
  Strings sentences = {
      step_count == 0
          ? fmt::format("A VASSAL save of {}.", module.in_words())
          : fmt::format("A VASSAL log of {}: {}{}.", module.in_words(), length,
                        known_steps == 0 ? "" : fmt::format(", {} new", step_count - known_steps))};
  if (!follows.empty()) {
    sentences.push_back("It follows on from " + follows + ".");
  }
  if (!unchecked.empty()) {
    sentences.push_back("Not checked: " + unchecked + ".");
  }
  return sentences;
}

}  // namespace mwif
