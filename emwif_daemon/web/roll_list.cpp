#include "emwif_daemon/web/roll_list.h"

#include <fmt/core.h>

#include "emwif_daemon/web/layout.h"

namespace mwif::server {
namespace {

/// A stored moment ends with its phase's label.
std::string moment_with_title(const Ruleset& ruleset, const std::string& moment) {
  const std::size_t label = moment.rfind(", ") + 2;
  return moment.substr(0, label) + ruleset.phase_title(moment.substr(label));
}

}  // namespace

std::vector<ShownRoll> rolls_up_to(const Store& store, const Situation& now, Serial last,
                                   std::size_t most) {
  std::vector<ShownRoll> rolls;
  std::map<Serial, std::string> disclosed;
  // A sealed roll is listed with the event that opens it, which can be any later one.
  store.each_roll(now.terms().id(), last - events_read,
                  std::min(now.state().serial(), last + events_read), [&](const ShownRoll& roll) {
                    if (roll.disclosed) {
                      disclosed[roll.serial] = roll.result;
                    } else if (roll.serial <= last) {
                      rolls.push_back(roll);
                    }
                    return rolls.size() < most;
                  });
  for (ShownRoll& roll : rolls) {
    if (const auto found = disclosed.find(roll.serial); found != disclosed.end()) {
      roll.result = found->second;
      roll.label += " (secret, and disclosed later)";
    }
  }
  return rolls;
}

std::string rolls_in_html(const Store& store, const Situation& now,
                          const std::vector<ShownRoll>& rolls) {
  if (rolls.empty()) {
    return "";
  }
  const std::vector<Undoing> rewinds =
      store.rewinds(now.terms().id(), std::ranges::min(rolls, {}, &ShownRoll::serial).serial);
  std::string rows;
  std::string moment;
  for (const ShownRoll& roll : rolls) {
    if (std::exchange(moment, roll.moment) != roll.moment) {
      rows += fmt::format(R"(<tr><th colspan="3">{}</th></tr>)",
                          players_text(moment_with_title(now.terms().charter().ruleset, moment)));
    }
    const Serial rewind = undone_by(rewinds, roll.serial);
    const std::string result = players_text(roll.result);
    rows += fmt::format(
        "<tr><td>#{}</td><td>{}: {}</td><td>{}</td></tr>\n", roll.serial, players_text(roll.player),
        players_text(roll.label),
        rewind == 0 ? result
                    : fmt::format(R"(<s>{}</s> <span class="flag">undone by the rewind #{}</span>)",
                                  result, rewind));
  }
  return "<table class=\"rolls\">\n" + rows + "</table>\n";
}

}  // namespace mwif::server
