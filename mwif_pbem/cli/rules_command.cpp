#include "mwif_pbem/cli/rules_command.h"

#include <fmt/core.h>

#include <algorithm>

#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/rulebook/outline.h"
#include "mwif_pbem/rulebook/review.h"

namespace mwif::cli {
namespace {

Rulebook rules_meant(const Home& home, const Options& options) {
  if (!options.file.empty()) {
    return rulebook_named(options.file, options.file);
  }
  if (!Folder::holds_game(options.folder)) {
    refuse("no-rules", "there is no game in this folder, so name the rules", how_to_name_rules);
  }
  const Folder folder(options.folder, home.identity(), Use::read);
  Rulebook book;
  book.ruleset = folder.terms().charter().ruleset;
  book.scenarios.emplace_back().turns = folder.terms().charter().setup.turns;
  return book;
}

std::string summary_of(const Rulebook& book) {
  Strings sides;
  std::ranges::transform(book.ruleset.sides, std::back_inserter(sides), &Side::name);
  return fmt::format("{}: {}, {}, {}", book.ruleset.name,
                     book.side_each ? "a side for each player" : in_words(sides),
                     counted(book.ruleset.phases.size(), "phase"),
                     counted(static_cast<std::size_t>(book.scenarios.front().turns), "turn"));
}

void check_rules(const Rulebook& book, News& news, Output& out) {
  Json findings = Json::array();
  for (const RulesFinding& finding : review(book)) {
    if (finding.is_fault()) {
      news.problems.emplace_back(Fault::refused, name_of(finding.flaw), finding.message);
    } else {
      news.notices.push_back("Warning: " + finding.message + ".");
    }
    findings.push(Json::object({{"kind", name_of(finding.flaw)},
                                {"fault", finding.is_fault()},
                                {"phases", to_json(finding.phases)},
                                {"message", finding.message}}));
  }
  out.line(summary_of(book) + ".");
  out.line(news.problems.empty()
               ? "Every phase can be reached, and the game can end from each."
               : counted(news.problems.size(), "fault was", "faults were") + " found.");
  out.set("findings", std::move(findings));
}

}  // namespace

void run_rules(const Home& home, const Options& options, News& news, Output& out) {
  const Rulebook book = rules_meant(home, options);
  out.set("name", book.ruleset.name);
  if (options.action == "check") {
    check_rules(book, news, out);
    return;
  }
  const Strings graph = as_graphviz(book.ruleset);
  if (!options.dot) {
    out.line(summary_of(book) + ". Play starts with the first.");
  }
  for (const std::string& line : options.dot ? graph : outline(book.ruleset)) {
    out.line(line);
  }
  out.set("ruleset", to_json(book.ruleset));
  out.set("dot", join(graph, "\n") + "\n");
}

}  // namespace mwif::cli
