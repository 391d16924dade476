#pragma once

// Standing orders.

#include "mwif_pbem/api/turn.h"
#include "mwif_pbem/rulebook/orders_file.h"

namespace mwif::api {

struct Lodged {
  Serial serial = 0;      ///< 0 where none were ever lodged.
  bool in_force = false;  ///< Otherwise they count from the next phase.
  std::string summary;
};

struct OrdersRequest {
  std::string step{};
  std::string player{};  ///< Once the game is over, another's.
  Path file{};           ///< Shows these, and lodges nothing.
};

struct OrderedQuestion {
  std::string step;
  std::string title;
  Question question;
  std::string answers;  ///< What an answer is, in words.
  Strings rules;
  std::string usual;  ///< The default, in words.
  bool used = false;
  int option = 0;  ///< The optional rule that it needs.
  Strings attributes{};
  std::vector<WrittenRule> written{};
};

struct OrderBook {
  std::string player;
  std::optional<Lodged> lodged;  ///< For the player's own.
  Strings given_facts;           ///< Those that every rule can test.
  std::vector<OrderedQuestion> questions;
  std::vector<Fact> facts{};
};

struct SetOrdersRequest {
  Path file{};
};

struct TryOrdersRequest {
  ThrowRequest ask{};
  Path file{};  ///< By default, the orders that are lodged.
};

struct Rehearsed {
  std::string step;
  std::string title;
  Strings answer;
  std::string answer_in_words;
  std::size_t rule = 0;  ///< From 1. The default is 0.
  std::string reason;
  bool live = false;  ///< That rule says "ask me".
};

}  // namespace mwif::api
