#pragma once

#include "mwif_pbem/folder/section.h"
#include "mwif_pbem/vassal/chat.h"

namespace mwif::api {

/// A roll, draw or ask, as far as this player may see it.
struct LineThrow {
  std::string step;
  std::string subject;
  std::string label;  ///< "Land combat, Lodz".
  Stated stated;
  std::vector<int> dice;
  int faces = 0;
  std::string result;  ///< In words.
  Strings targets{};   ///< Those that share the dice evenly.
};

/// One entry of the record log, as this player may see it.
struct Line {
  LogLine numbered;  ///< Its `text()` is the published form.
  std::string words;
  Flags flags;
  std::string secret;           ///< What it hides, where this player can open that.
  bool secret_is_file = false;  ///< `Client::secrets` saves it.
  std::shared_ptr<const FileNote> vassal;
  Strings asides;             ///< What it has to do with this player's standing orders.
  std::vector<Serial> rolls;  ///< The throw that it is, or those that it reports.
  Source source{};
  std::string title;   ///< Of its section: "Sep/Oct 1939 impulse 1, L1 Land action, by Anna".
  std::string player;  ///< "" in the charter, like `phase`.
  int turn = 0;
  int impulse = 0;
  std::string phase;
  std::string phase_name{};
  std::optional<LineThrow> thrown{};
};

}  // namespace mwif::api
