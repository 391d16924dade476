#include "mwif_pbem/cli/doctor_command.h"

#include <fmt/core.h>

#include "mwif_pbem/play/start/doctor.h"

namespace mwif::cli {

void run_doctor(const Home& home, const Path& folder, Output& out) {
  constexpr std::array<std::string_view, 3> marks = {"ok", "off", "FAILED"};
  Json checks = Json::array();
  Strings failed;
  std::vector<Error> errors;
  for (const Diagnosis& found : diagnose(home, folder)) {
    out.line(fmt::format("{:<7}{:<10}{}", marks.at(static_cast<std::size_t>(found.health)),
                         found.part, found.finding));
    if (!found.remedy.empty()) {
      out.line(fmt::format("{:<17}{}", "", found.remedy));
    }
    checks.push(Json::object({{"part", found.part},
                              {"result", name_of(found.health)},
                              {"code", found.error ? Json(found.error->code()) : Json()},
                              {"message", found.finding},
                              {"hint", found.remedy}}));
    if (found.error) {
      failed.push_back(found.part);
      errors.push_back(*found.error);
    }
  }
  out.set("checks", std::move(checks));
  if (!errors.empty()) {
    throw Error(gravest(errors).fault(), "unwell", in_words(failed) + " failed");
  }
}

}  // namespace mwif::cli
