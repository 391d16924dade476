#pragma once

// Where a game stands for one player. None of it needs the network.

#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/post/out/server_delivery.h"

namespace mwif {

/// A call that moves the game on, as it stands.
struct Move {
  Strings arguments;  ///< The same call on the command line.
  std::string about;
  Act act{};  ///< `roll`, `done`, `answer` or `fetch`.
  std::string step{};
  std::string subject{};
  std::string choice{};
  std::vector<std::pair<std::string, int>> stated{};
  Serial ask = 0;  ///< For `answer`, with the next.
  Strings answer{};
};

struct GameStatus {
  Strings waiting_for;
  bool my_move = false;
  std::vector<Move> next;
  Digest log_head;
  Strings missing;                   ///< The emails that have yet to be received.
  std::vector<WrittenEmail> unsent;  ///< Those that someone may still be waiting for.
  Strings notices;                   ///< The text of each of `noted`.
  std::size_t final_items = 0;       ///< In the draft.
  std::size_t loose_items = 0;
  int chits_owed = 0;
  std::vector<Path> saves;  ///< The newest attachments.
  Strings save_authors{};   ///< Who attached each.
  bool forked = false;      ///< Several players did, in one simultaneous phase.
  Notices noted{};
  std::vector<CarriedEmail> carried{};
  int chits_lost = 0;  ///< Those that the player has yet to give up.
  bool can_reopen = false;

  void tell(std::string code, Prose message) {
    notices.push_back(message.text());
    noted.push_back({std::move(code), std::move(message)});
  }
};

[[nodiscard]] GameStatus status_of(const Folder& folder);

/// Reasons to ask the player before `done`, which cannot be taken back.
[[nodiscard]] Notices reasons_to_ask(const Folder& folder, const GameStatus& status);

}  // namespace mwif
