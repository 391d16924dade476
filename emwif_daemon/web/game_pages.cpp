#include <fmt/core.h>

#include <set>

#include "common/base/html.h"
#include "common/charts/dice_chart.h"
#include "emwif_daemon/service/listing.h"
#include "emwif_daemon/web/roll_list.h"
#include "emwif_daemon/web/views.h"

namespace mwif::server {
namespace {

constexpr std::size_t rolls_a_page = 50;
constexpr std::size_t most_charts = 8;
constexpr const char* all_sides = "All sides";

std::string status_words(Status status) {
  constexpr std::array<const char*, 3> words = {"Waiting for players", "Playing", "Finished"};
  return words.at(static_cast<std::size_t>(status));
}

std::string turn_words(const Situation& now) {
  const Charter& charter = now.terms().charter();
  return charter.ruleset->calendar.empty()
             ? fmt::format("{} (of {} turns)", players_text(now.moment()), charter.setup.turns)
             : fmt::format("{} (turn {} of {})", players_text(now.moment()), now.position().turn,
                           charter.setup.turns);
}

std::string phase_words(const Phase& phase) { return players_text(phase.title()); }

std::string due_words(const Situation& now) {
  if (now.state().is_paused()) {
    return "nobody: " + players_text(now.who_is_due());
  }
  const bool each = now.phase().owed.value().each;
  return players_text(in_words(now.table().names_of(now.due()), each ? "and" : "or"));
}

std::string lacking_words(const Situation& now) { return players_text(now.who_is_due()); }

/// How a stranger gets in, where one can.
std::string welcome(const About& about, const Situation& now) {
  const bool seats = !now.open_seats().empty();
  if (!seats && now.room_to_watch() <= 0) {
    return "";
  }
  return fmt::format("<p>To {}:</p>\n<pre>mwif-pbem join {} war --game {}{}</pre>\n",
                     seats ? "take a seat" : "watch", html(about.url),
                     now.terms().id().digest.brief(), seats ? "" : " --watch");
}

Strings players_named(const Situation& now) {
  Seats seats = now.table().seats();
  std::erase_if(seats, [open = now.open_seats()](Seat seat) { return contains(open, seat); });
  return now.table().names_of(seats);
}

/// How a game has ended, as far as its journal says.
std::string result_words(const Store& store, const Situation& now) {
  if (now.survivors() || !now.state().conceded.empty()) {
    return "T" + now.who_is_due().substr(1) + ".";
  }
  const Event last = store.record(now.terms().id(), now.state().serial()).event;
  if (last.outcome().enacts != 0) {
    return "The players agreed to end the game.";
  }
  const Phase* phase = now.table().ruleset->phase_labelled(
      store.record(now.terms().id(), last.serial() - 1).event.receipt.document.position.phase);
  Strings sentences = {"It was played to the end."};
  for (const Choice& choice :
       phase != nullptr && phase->bare ? phase->choices : std::vector<Choice>()) {
    if (contains(last.body().decision.value_or(Decision()).picks,
                 Pick{std::nullopt, choice.name})) {
      sentences.push_back(
          fmt::format("{} states that {}.", last.receipt.document.player, choice.about));
    }
  }
  return join(sentences, " ");
}

std::string game_card(const About& about, const Store& store, const Situation& now) {
  const Status status = now.state().status;
  std::string where;
  if (status == Status::playing) {
    where = fmt::format("<p>{} · {}</p><p>Due: <b>{}</b></p>", turn_words(now),
                        phase_words(now.phase()), due_words(now));
  } else if (status == Status::awaiting) {
    where = "<p>" + lacking_words(now) + "</p>";
  } else {
    where = "<p>" + players_text(result_words(store, now)) + "</p>";
  }
  return fmt::format(
      R"(<article class="card{}"><h2><a href="{}">{}</a></h2>{}<p class="dim">{} · {} · {} · last event {}</p></article>)"
      "\n",
      status == Status::playing ? " good" : "",
      about.link(std::string(wire::pages_route) + now.terms().page()),
      players_text(now.terms().charter().name), where, status_words(status),
      players_text(now.terms().charter().setup.scenario), players_text(join(players_named(now))),
      now.state().time.day());
}

std::string standing_facts(const Store& store, const Situation& now) {
  const Charter& charter = now.terms().charter();
  std::vector<std::pair<std::string, std::string>> facts = {
      {"Status", status_words(now.state().status)}};
  if (now.state().status == Status::playing) {
    facts.insert(facts.end(), {{"Turn", turn_words(now)},
                               {"Phase", phase_words(now.phase())},
                               {"Due", "<b>" + due_words(now) + "</b>"}});
  } else if (now.state().status == Status::awaiting) {
    facts.emplace_back("Seats", lacking_words(now));
  } else {
    facts.emplace_back("Result", "<b>" + players_text(result_words(store, now)) + "</b>");
  }
  facts.emplace_back("Game", players_text(game_title(charter)));
  facts.emplace_back("Last event",
                     fmt::format("#{}, on {}", now.state().serial(), now.state().time.day()));
  for (const Seat seat : now.table().seats()) {
    const Member& member = now.state().member(seat);
    const Role role = now.state().role_of(seat);
    facts.emplace_back(
        contains(now.open_seats(), seat) ? "Open seat" : players_text(member.name),
        (now.phase().auction ? "bids for powers" : players_text(join(member.powers))) +
            (role == Role::active ? "" : ", " + name_of(role)));
  }
  if (charter.spectators > 0) {
    facts.emplace_back(
        "Spectators", fmt::format("{} of {}", now.state().spectators().size(), charter.spectators));
  }
  return facts_table(facts);
}

/// A phase that has several forms is listed once.
std::string sequence_list(const Situation& now) {
  std::string items;
  Strings listed;
  for (const Phase& phase : now.terms().charter().ruleset->phases) {
    const std::string words = phase_words(phase);
    const bool current = now.state().status == Status::playing && words == phase_words(now.phase());
    if ((phase.owed || !phase.announce.empty()) && !contains(listed, words)) {
      items += fmt::format("<li{}>{}</li>\n", current ? R"( aria-current="step")" : "",
                           listed.emplace_back(words));
    }
  }
  return "<h2>Sequence of play</h2>\n<ol class=\"sequence\">\n" + items + "</ol>\n";
}

/// Only a referee knows whose each of its dice is. Its single dice set the game up.
std::vector<DiceTally> tallies_from(const Store& store, const Situation& now, Serial first) {
  const Charter& charter = now.terms().charter();
  const bool pooled = charter.referee.has_value();
  DiceTallies tallies;
  std::set<Serial> disclosed;
  // Backwards, since a run is as long either way.
  store.each_roll(now.terms().id(), first, now.state().serial(), [&](ShownRoll roll) {
    std::ranges::reverse(roll.dice);
    std::ranges::reverse(roll.sides);
    if ((!roll.disclosed || disclosed.insert(roll.serial).second) &&
        (!pooled || roll.dice.size() > 1)) {
      tallies.add(charter.ruleset, roll.faces, roll.dice,
                  pooled ? Strings{charter.ruleset->sides.front().name} : roll.sides);
    }
    return true;
  });
  std::vector<DiceTally> all = tallies.all();
  for (DiceTally& tally : all) {
    tally.side = pooled ? all_sides : tally.side;
  }
  return all;
}

std::string dice_charts(const Store& store, const Situation& now) {
  const Ruleset& ruleset = now.terms().charter().ruleset;
  const Serial first = now.state().serial() - events_read + 1;
  std::vector<DiceTally> all = tallies_from(store, now, first);
  if (all.size() > most_charts) {
    std::ranges::sort(all, std::greater(), &DiceTally::dice);
    all.resize(most_charts);
  }
  std::string charts;
  for (const DiceTally& tally : all) {
    charts += dice_chart(tally, tally.side == all_sides ? 0 : ruleset.side_index(tally.side));
  }
  return all.empty()
             ? ""
             : fmt::format(
                   "<h2>How the dice have fallen</h2>\n<p class=\"dim\">The dashed line is what "
                   "fair dice give on average.{}</p>\n"
                   "<div class=\"charts\">\n{}</div>\n",
                   first > 1
                       ? fmt::format(" These are the rolls of the last {} events.", events_read)
                       : "",
                   charts);
}

std::string limit_of_disclosure(const Situation& now) {
  if (!now.has_semantics(2)) {
    return " In this game, a secret one stays so here even once it is disclosed.";
  }
  return now.state().moved == 0
             ? ""
             : " A secret one from before the game moved may stay so here once it is disclosed.";
}

std::string rolls_table(const Store& store, const Situation& now, std::optional<int> before) {
  const Serial last = std::min<Serial>(now.state().serial(), before.value_or(INT32_MAX) - 1);
  std::vector<ShownRoll> rolls = rolls_up_to(store, now, last, rolls_a_page + 1);
  const bool more = rolls.size() > rolls_a_page;
  rolls.resize(std::min(rolls.size(), rolls_a_page));
  return fmt::format(
      "<h2 id=\"rolls\">Rolls</h2>\n<p class=\"dim\">{} Those of a simultaneous phase appear when "
      "it ends.{}</p>\n{}{}",
      rolls.empty() ? "There are none yet." : "The newest come first.", limit_of_disclosure(now),
      rolls_in_html(store, now, rolls),
      more ? fmt::format(R"(<p class="more"><a href="?before={}#rolls">Older rolls</a></p>)",
                         rolls.back().serial)
           : "");
}

}  // namespace

HttpResponse games_page(const About& about, const Store& store, Service& service,
                        const HttpRequest& request) {
  const std::int64_t number = number_in_query(request, "page").value_or(1);
  std::vector<GameRow> games = store.listed_games((number - 1) * games_a_page, games_a_page + 1);
  const bool more = std::ssize(games) > games_a_page;
  games.resize(games.size() - (more ? 1 : 0));
  std::string body = fmt::format(
      "<p class=\"dim\">{} A game is listed here if its game.ini has <code>public = "
      "yes</code>.</p>\n",
      games.empty() ? "There are none to show." : "The most recently played come first.");
  for (const GameRow& game : games) {
    if (const std::optional<State> state = store.state(game.id)) {
      const auto terms = service.terms_of(game.id);
      body += game_card(about, store, Situation(*terms, *state));
    }
  }
  body += more ? fmt::format(R"(<p class="more"><a href="?page={}">More games</a></p>)", number + 1)
               : "";
  return page(about, "Public games", body);
}

HttpResponse game_page(const About& about, const Store& store, const Terms& terms,
                       const HttpRequest& request) {
  const State state = store.state(terms.id()).value();
  const Situation now(terms, state);
  if (now.server().key != about.key) {
    const std::string url = html(now.server().url + std::string(wire::pages_route) + terms.page());
    return page(about, terms.charter().name,
                fmt::format(R"(<p class="card">With event #{0} this game moved to another dice )"
                            R"(server. Its page is now <a href="{1}" rel="nofollow">{1}</a></p>)",
                            state.moved, url));
  }
  return page(about, terms.charter().name,
              (terms.charter().listed ? ""
                                      : "<p class=\"dim\">This game is not listed. Only those who "
                                        "have this link can see it.</p>\n") +
                  standing_facts(store, now) + welcome(about, now) + sequence_list(now) +
                  dice_charts(store, now) +
                  rolls_table(store, now, number_in_query(request, "before")));
}

}  // namespace mwif::server
