#pragma once

// The questions that standing orders answer, and orders as the server gets them. docs/orders.md
// describes the language that players write them in.

#include <array>

#include "common/base/codec.h"

namespace mwif {

/// A condition on one fact. It holds if the fact is stated and meets all that is set.
struct Test {
  std::string fact{};
  Strings is{};  ///< Any of these.
  std::string at_least{};
  std::string at_most{};
  std::string over{};
  std::string under{};

  MWIF_FIELDS(fact, is, at_least, at_most, over, under)
};

/// An order among options by one of their attributes: "lowest cost", "highest strength".
struct Sort {
  bool highest = false;
  std::string attribute;

  [[nodiscard]] static Sort parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

struct Rule {
  std::string name{};
  int line = 0;  ///< In its owner's file.
  std::vector<Test> when{};
  std::vector<Test> unless{};
  /// Choices or options by preference, or an amount, or a list. An option is meant by its name, by
  /// its type, or as ATTRIBUTE=VALUE.
  Strings answer{};
  std::vector<Sort> by{};  ///< Orders the other options, and breaks ties.
  bool rest = false;       ///< Where none need be picked: go on to the other options.
  Strings spare{};         ///< These come last, and never where none need be picked.
  std::optional<int> at_most{};
  bool live = false;  ///< "ask me": the question goes to the owner, in place of any answer.

  MWIF_FIELDS(name, line, when, unless, answer, by, rest, spare, at_most, live)
};

using Rules = std::vector<Rule>;

/// One player's rules, by step id.
struct Orders {
  Format format;
  std::map<std::string, Rules> rules;

  /// Empty where they have none for it.
  [[nodiscard]] const Rules& for_step(const std::string& id) const;

  MWIF_FIELDS(format, rules)
};

enum class AnswerKind : std::uint8_t {
  choice,  ///< One of the question's choices.
  pick,    ///< Just `count` of the asker's options, by default one.
  some,    ///< Any of the options, or none, up to `count`.
  order,   ///< All the options.
  amount,  ///< A whole number from 0 to `most`.
  list,    ///< Lines of the owner's own.
};
constexpr std::array<std::string_view, 6> names(AnswerKind /*tag*/) {
  return {"choice", "pick", "some", "order", "amount", "list"};
}

constexpr bool takes_options(AnswerKind kind) {
  return kind == AnswerKind::pick || kind == AnswerKind::some || kind == AnswerKind::order;
}

struct Question {
  std::string asks;
  AnswerKind kind{};
  Strings choices;
  std::string options;  ///< What the asker lists, in words.
  Strings facts;        ///< Those that the asker should state.
  std::string gives;    ///< The fact that the answer is from then on.
  Rules defaults;       ///< Tried after the owner's. With none that holds, the answer is the least.

  MWIF_FIELDS(asks, kind, choices, options, facts, gives, defaults)
};

/// Something that an asker can state.
struct Fact {
  std::string name;
  std::string about;
  bool number = false;  ///< A number, or odds such as 3:1.
  bool fresh = false;   ///< It can change from one step of a combat to the next.
  Strings usual;        ///< Its usual values, to tell a misspelling by.

  MWIF_FIELDS(name, about, number, fresh, usual)
};

/// The facts that the server adds to those stated.
inline constexpr std::array<std::string_view, 6> given_facts = {"hex",     "power", "round",
                                                                "impulse", "turn",  "mission"};

MWIF_CODEC(extern template, Orders);

}  // namespace mwif
