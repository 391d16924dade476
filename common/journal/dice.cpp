#include "common/journal/dice.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/pool.h"

namespace mwif {
namespace {

void check_items(const Strings& items, std::size_t fewest, std::size_t most) {
  if (items.size() < fewest || items.size() > most) {
    refuse("bad-draw",
           fmt::format("this takes a list of {} to {} items, not {}", fewest, most, items.size()));
  }
  for (const std::string& item : items) {
    check_label("an item of the list", item, limits::label_bytes);
    if (contains(item, ';')) {
      refuse("bad-draw", "an item of the list cannot hold a semicolon: " + in_quotes(item));
    }
  }
}

void check_draw(const Purpose& purpose) {
  const bool listed = purpose.pool.empty() || !purpose.from.empty();
  check_items(purpose.from, listed ? 1 : 0, listed ? limits::draw_list : 0);
  const std::size_t most = listed ? purpose.from.size() : limits::pool_chits;
  if (purpose.count < 1 || std::cmp_greater(purpose.count, most)) {
    const char* source = listed ? "list" : "pool";
    source = purpose.draws_from_hand() ? "hand" : source;
    refuse("bad-draw", fmt::format("cannot draw {} from a {} of {}", purpose.count, source, most));
  }
}

/// Whether it has just the members that its kind of throw has.
bool is_shaped(Kind kind, const Purpose& purpose) {
  const bool pooled = !purpose.pool.empty();
  if (purpose.dice.has_value() != (kind == Kind::roll) ||
      (purpose.count != 0 && kind != Kind::draw) || (purpose.live && kind != Kind::ask) ||
      purpose.power.empty() == (kind == Kind::ask) ||
      purpose.title.empty() == (purpose.secret || kind == Kind::ask) ||
      purpose.faces.size() !=
          (kind == Kind::pool && turns_face_up(purpose.step) ? purpose.from.size() : 0) ||
      (!purpose.pile.empty() && (kind == Kind::pool ? purpose.step != move_chits : !pooled))) {
    return false;
  }
  if (kind == Kind::pool) {
    return pooled && !purpose.secret && purpose.subject.empty() && purpose.round == 1 &&
           purpose.stated.empty() &&
           (turns_face_up(purpose.step) ||
            contains(
                std::array{make_pool, add_to_pool, return_to_pool, move_chits, shuffle_discards},
                purpose.step));
  }
  if (kind == Kind::draw) {
    return !pooled || purpose.secret;
  }
  if (kind == Kind::roll) {
    return !pooled && (purpose.from.empty() || purpose.dice->count % std::ssize(purpose.from) == 0);
  }
  return !pooled && kind == Kind::ask && !purpose.secret;
}

void check_stated(const Stated& stated) {
  if (stated.size() > limits::stated_values) {
    refuse("bad-number", fmt::format("at most {} values can be stated", limits::stated_values));
  }
  for (const auto& [name, value] : stated) {
    check_label("a stated value's name", name, limits::name_bytes);
    check_label("the value of " + name, value, limits::name_bytes);
  }
}

void check_short_word(std::string_view what, const std::string& name, std::string_view example) {
  if (name != slug(name) || name.size() > limits::name_bytes) {
    refuse("bad-pool", fmt::format("a {}'s name is a short word such as {}, not {}", what, example,
                                   in_quotes(name)));
  }
}

}  // namespace

Digest dice_value(const Digest& secret, const GameId& game, Seat seat, std::int64_t number) {
  return hmac_sha256(secret.bytes(),
                     fmt::format("mwif-pbem/1 value {} {} {}", game.text(), seat.text(), number));
}

Digest commitment(const Digest& value) { return sha256(value.bytes()); }

DiceStream::DiceStream(const Digest& player_value, const Digest& server_value)
    : seed_(Bytes("mwif-pbem/1 dice").append(player_value.bytes()).append(server_value.bytes())) {}

std::uint32_t DiceStream::next_word() {
  if (unread_.empty()) {
    unread_ = sha256(seed_ + big_endian(block_++)).bytes();
  }
  std::uint32_t word = 0;
  for (const char byte : unread_.substr(0, sizeof word)) {
    word = (word << 8U) | static_cast<unsigned char>(byte);
  }
  unread_.erase(0, sizeof word);
  return word;
}

std::uint32_t DiceStream::below(std::uint32_t bound) {
  constexpr std::uint64_t words = std::uint64_t{1} << 32U;
  const std::uint64_t fair = words - (words % bound);
  while (true) {
    if (const std::uint32_t word = next_word(); word < fair) {
      return word % bound;
    }
  }
}

void check_purpose(Kind kind, const Purpose& purpose) {
  check_label("the step", purpose.step, 2 * limits::name_bytes);
  if (!purpose.subject.empty()) {
    check_label("the subject", purpose.subject, limits::label_bytes);
  }
  if (purpose.round < 1 || purpose.round > limits::rounds) {
    refuse("bad-round",
           fmt::format("a round is from 1 to {}, not {}", limits::rounds, purpose.round));
  }
  check_stated(purpose.stated);
  if (!is_shaped(kind, purpose)) {
    refuse("malformed", fmt::format("its purpose does not have what a request of the kind {} has",
                                    name_of(kind)));
  }
  for (const std::string& label : {purpose.power, purpose.title}) {
    if (!label.empty()) {
      check_label("a power or title", label, 3 * limits::label_bytes);
    }
  }
  check_short_word("pool", purpose.pool, "entry-1939");
  check_short_word("pile", purpose.pile, "tension");
  check_items(purpose.faces, 0, limits::pool_chits);
  if (kind == Kind::draw) {
    check_draw(purpose);
  } else if (kind == Kind::pool) {
    check_items(purpose.from, 1, limits::pool_chits);
  } else {
    check_items(purpose.from, 0, limits::ask_options);
  }
}

Result resolve(const Purpose& purpose, std::string title, const Digest& player_value,
               const Digest& server_value) {
  Result result{server_value, std::move(title), {}, {}};
  DiceStream stream(player_value, server_value);
  for (int die = 0; purpose.dice && die < purpose.dice->count; ++die) {
    const auto faces = static_cast<std::uint32_t>(purpose.dice->faces);
    result.dice.push_back(1 + static_cast<int>(stream.below(faces)));
  }
  Strings left = purpose.from;
  for (int drawn = 0; drawn < purpose.count && !left.empty(); ++drawn) {
    const auto item = left.begin() + stream.below(static_cast<std::uint32_t>(left.size()));
    result.drawn.push_back(*item);
    left.erase(item);
  }
  return result;
}

void check_result(const Purpose& purpose, const Result& result, const Digest& player_value,
                  const Digest& server_hash) {
  if (commitment(result.value) != server_hash) {
    reject("biased-dice", "the server's dice value is not the one that it had committed to");
  }
  const Result expected = resolve(purpose, result.title, player_value, result.value);
  const bool drawn = purpose.pool.empty() ? result.drawn == expected.drawn
                                          : std::ssize(result.drawn) <= purpose.count;
  if (result.dice != expected.dice || !drawn) {
    reject("biased-dice", "the result does not follow from the two dice values");
  }
}

}  // namespace mwif
