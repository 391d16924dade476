#include "common/journal/charter.h"

#include <fmt/core.h>

#include <set>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/throw_text.h"

namespace mwif {
namespace {

constexpr std::size_t address_bytes = 254;
constexpr int last_period = 100'000;

void need(bool holds, const std::string& message) {
  if (!holds) {
    refuse("bad-charter", message);
  }
}

bool is_made_of(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(lower(text), [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || contains(punctuation, c);
  });
}

/// A name stands in emails' text, where it must not pass for a roll.
void check_name(std::string_view what, std::string_view name) {
  check_label(what, name, limits::name_bytes);
  if (mentions_throw(name)) {
    refuse("bad-text",
           fmt::format("{} must not look like a line of dice: {}", what, in_quotes(name)));
  }
}

void check_seats(const Charter& charter) {
  need(charter.seats.size() >= limits::min_players && charter.seats.size() <= limits::max_players,
       fmt::format("a game has {} to {} players, not {}", limits::min_players, limits::max_players,
                   charter.seats.size()));
  need(charter.founder.index() < charter.seats.size() && charter.seats[charter.founder.index()].key,
       "the founder must hold a seat, with a pinned key");
  std::set<std::string> names;
  std::set<std::string> powers;
  std::set<std::string> sides;
  for (const SeatTerms& seat : charter.seats) {
    check_player_name(seat.name);
    if (seat.open) {
      need(seat.email.empty() && !seat.key, "an open seat has no address or key");
    } else {
      check_email_address(seat.email);
    }
    need(names.insert(fold(seat.name)).second, "two players are named " + seat.name);
    need(seat.seat_key.has_value() !=
             (seat.open || &seat == &charter.seats[charter.founder.index()]),
         "every seat but the founder's and the open ones has a seat key");
    need(!seat.powers.empty(), seat.name + " holds no power");
    const std::string& side = charter.ruleset->side_of(seat.powers.front()).name;
    sides.insert(side);
    for (const std::string& power : seat.powers) {
      need(charter.ruleset->side_of(power).name == side, seat.name + " holds powers of two sides");
      need(powers.insert(power).second, power + " is held twice");
    }
  }
  for (const Side& side : charter.ruleset->sides) {
    need(sides.contains(side.name), "nobody plays the " + side.name);
  }
}

void check_setup(const Charter& charter) {
  const Setup& setup = charter.setup;
  check_label("the scenario", setup.scenario, limits::name_bytes);
  need(setup.turns >= 1 && setup.turns <= limits::turns && setup.start >= 0 &&
           setup.start <= last_period,
       "the start or the number of turns is out of range");
  std::vector<Strings> lots;
  std::ranges::transform(charter.seats, std::back_inserter(lots), &SeatTerms::powers);
  need(setup.lots.empty() || (setup.lots == lots && charter.ruleset->phases.front().auction),
       "bidding needs an auction, and the seats' powers as its lots");
  static_cast<void>(charter.ruleset->side_index(setup.first_side));
  for (const Strings& group : setup.order) {
    for (const std::string& power : group) {
      static_cast<void>(charter.ruleset->side_of(power));
    }
  }
}

}  // namespace

MWIF_CODEC(template, Charter);

Terms::Terms(Signed<Charter> charter) : signed_(std::move(charter)) {
  const Charter& document = signed_.document;
  if (document.semantics > current_semantics) {
    refuse_newer_format("this game");
  }
  const std::string bytes = encode(document);
  need(document.semantics >= 1, "the charter names no semantics");
  need(bytes.size() <= limits::charter_bytes, "the charter is too large");
  check_game_name(document.name);
  check_server_pin(document.server);
  check_ruleset(document.ruleset);
  check_seats(document);
  check_setup(document);
  need(document.remind_days >= 0 && document.remind_days <= limits::remind_days,
       "the days before a reminder are out of range");
  need(document.notice_days >= 1 && document.notice_days <= limits::notice_days,
       "the days of a proposal's notice are out of range");
  need(document.spectators >= 0 && document.spectators <= limits::spectators,
       "the number of spectators is out of range");
  need(!document.server_delivery || document.semantics >= 2,
       "delivery by the server needs semantics 2");
  need(document.listed || !admits_strangers(), "a game with open seats or spectators is public");
  const PublicKey& founder = document.seats[document.founder.index()].key.value();
  if (!founder.verifies(Charter::name_space, bytes, signed_.signature.bytes)) {
    reject("bad-signature", "the charter does not bear its founder's signature");
  }
  id_ = {sha256(bytes)};
}

bool Terms::admits_strangers() const {
  return charter().spectators > 0 || std::ranges::any_of(charter().seats, &SeatTerms::open);
}

std::string Terms::page() const {
  return sha256(fmt::format("mwif-pbem/1 page {} {}", id_.text(), charter().nonce.text()))
      .text()
      .substr(0, 32);
}

std::string parse_server_url(std::string url) {
  while (url.ends_with('/')) {
    url.pop_back();
  }
  const std::size_t scheme = std::min(url.find(':'), url.size());
  url = lower(url.substr(0, scheme)) + url.substr(scheme);
  check_server_url(url);
  return url;
}

void check_server_pin(const ServerPin& server) {
  check_name("the server's name", server.name);
  check_server_url(server.url);
}

std::string game_title(const Charter& charter) {
  const std::string& rules = charter.ruleset->name;
  return rules == charter.setup.scenario ? rules : rules + ", " + charter.setup.scenario;
}

void check_game_name(std::string_view name) { check_name("a game's name", name); }

void check_player_name(std::string_view name) {
  check_name("a player's name", name);
  if (name.find_first_of("=,;[]\"") != std::string_view::npos || fold(name).empty()) {
    refuse("bad-text", "a player's name needs a letter, and cannot hold = , ; [ ] or a quote: " +
                           in_quotes(name));
  }
}

void check_email_address(std::string_view address) {
  const Strings parts = split(address, "@");
  if (address.size() > address_bytes || parts.size() != 2 ||
      !is_made_of(parts[0], ".!#$%&'*+-/=?^_`{|}~") || !is_made_of(parts[1], ".-") ||
      contains(split(address, ".@"), "")) {
    refuse("bad-address", in_quotes(address) + " is not an email address",
           "Write one plain address, such as anna@example.org.");
  }
}

void check_server_url(std::string_view url) {
  const bool known = url.starts_with("http://") || url.starts_with("https://");
  const std::string_view rest = known ? url.substr(url.find("//") + 2) : "";
  if (url.size() > address_bytes || !is_made_of(rest, ".-_~:/[]%") || rest.starts_with('/') ||
      rest.ends_with('/')) {
    refuse("bad-url", in_quotes(url) + " is not a dice server's address",
           "Write it as in https://dice.example.org or http://127.0.0.1:8750.");
  }
}

}  // namespace mwif
