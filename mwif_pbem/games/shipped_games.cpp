#include "mwif_pbem/games/shipped_games.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/games/skirmish/skirmish.h"

namespace mwif {
namespace {

/// The rules and codes that this release would have put into that charter, if it knows the game.
std::optional<Rulebook> usual_book(const Charter& charter) {
  if (charter.referee) {
    Rulebook book = skirmish::rulebook();
    book.ruleset = skirmish::usual_ruleset(charter);
    return book;
  }
  for (const Rulebook* book : {&world_in_flames(), &skirmish::rulebook()}) {
    if (fold(book->ruleset.name) == fold(charter.ruleset->name)) {
      return *book;
    }
  }
  return std::nullopt;
}

/// Takes those that `usual` lacks out of `catalog`, and describes them.
Strings take_own_codes(Catalog& catalog, const Catalog& usual) {
  Strings added;
  for (const std::string& name : catalog.names()) {
    if (usual.find(name) == nullptr) {
      added.push_back(fmt::format("{} ({})", name, catalog.find(name)->about));
      catalog.codes.erase(name);
    }
  }
  return added;
}

}  // namespace

Rulebook rulebook_named(const std::string& typed, const Path& file) {
  if (fold(typed) == "wif" || fold(typed) == "worldinflames") {
    return world_in_flames();
  }
  if (fold(typed) == skirmish::referee_name) {
    return skirmish::rulebook();
  }
  if (!path_exists(file)) {
    refuse("no-rules",
           fmt::format("there are no rules {}.{}", in_quotes(typed),
                       did_you_mean(typed, {"wif", "skirmish"})),
           how_to_name_rules);
  }
  return read_rulebook(read_text_file(file), file.string());
}

const Strings& referee_keys() {
  static const Strings keys = {"map", "armies", "pieces"};
  return keys;
}

std::optional<RefereeTerms> engage_referee(Rulebook& book, const IniSection& game,
                                           const Path& ini) {
  const bool refereed = !book.referee.empty();
  for (const std::string& key :
       refereed ? Strings{"units", "codes", "free_rolls", "first_side"} : referee_keys()) {
    if (const IniValue* value = game.find(key)) {
      refuse(
          "bad-ini",
          fmt::format("{}: {} has no use for {}", value->place, book.ruleset.name, in_quotes(key)),
          refereed ? "Take the line out." : "It goes with \"rules = skirmish\".");
    }
  }
  return refereed ? std::optional(skirmish::prepare(game, ini, book.ruleset)) : std::nullopt;
}

std::unique_ptr<const Referee> referee_of(const Charter& charter) {
  if (charter.referee && charter.referee->name != skirmish::referee_name) {
    refuse_newer_format("this game's referee, " + in_quotes(charter.referee->name) + ",");
  }
  return charter.referee ? skirmish::referee(charter) : nullptr;
}

Notices notices_on_rules(const Charter& charter) {
  static_cast<void>(referee_of(charter));
  const std::optional<Rulebook> book = usual_book(charter);
  Catalog catalog = Catalog::from(charter.catalog.parsed());
  Catalog usual = book ? Catalog::from(book->catalog) : shipped_codes("catalog.yaml");
  usual.aliases = book ? usual.aliases : catalog.aliases;
  const Strings added = take_own_codes(catalog, usual);

  Notices remarks;
  if (!book) {
    remarks.push_back(
        {"own-rules", prose("This game has the founder's own rules, {}. {} prints them.",
                            in_quotes(charter.ruleset->name), Act::show_rules)});
  }
  if (encode(catalog) != encode(usual) ||
      (book && (encode(charter.ruleset) != encode(book->ruleset) ||
                book->referee.empty() == charter.referee.has_value()))) {
    remarks.push_back(
        {"other-rules",
         "Warning: this game's sequence of play or entry codes differ from this release's own. The "
         "founder has another release, or has changed them. Ask which, before you play."});
  }
  if (const Strings parts = charter.referee ? skirmish::own_parts(charter) : Strings();
      !parts.empty()) {
    remarks.push_back({"own-pieces", "This game has the founder's own " + join(parts, ", and ") +
                                         ". They need not be even."});
  }
  if (!added.empty()) {
    remarks.push_back({"own-codes", "This game has entry codes of its own: " + join(added) + "."});
  }
  return remarks;
}

Strings remarks_on_rules(const Charter& charter) { return texts_of(notices_on_rules(charter)); }

}  // namespace mwif
