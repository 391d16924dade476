#pragma once

// Disputes, proposals, and other changes to a game.

#include "mwif_pbem/api/overview.h"
#include "mwif_pbem/api/turn.h"

namespace mwif::api {

struct DisputeRequest {
  std::string message{};
  Path evidence{};
};

struct ProposeRequest {
  Cure cure{};
  std::string message{};
  Strings missing{};
  Entries entries{};  ///< For an amendment, like the next two.
  std::vector<Path> attach{};
  bool as_is = false;
  std::string phase{};  ///< A rewind takes this or `event`.
  Serial event = 0;
  std::string player{};  ///< Whose seat is handed on or removed.
  std::string keys{};    ///< Of its new holder, as text or as a file.
  std::string name{};
  std::string email{};
  std::string server{};  ///< For a move, like the next two.
  std::string server_key{};
  bool allow_http = false;
  bool keep_dice = false;  ///< For a rewind.
  std::string turn{};      ///< For a skip, like the next three.
  int impulse = 0;
  std::string first{};
  std::string initiative{};
};

struct ConsentRequest {
  Serial number = 0;  ///< By default, the proposal that the folder has already shown.
  bool decline = false;
};

struct PhaseStart {
  Serial event = 0;
  std::string title;
};

struct Changed {
  Serial serial = 0;
  Pause pause;
  std::optional<Serial> dispute{};                  ///< The number of a new one.
  std::optional<std::vector<PhaseStart>> phases{};  ///< Those that a rewind can reach.
  bool answered_before = false;
  std::string accepted_server{};  ///< The one to which the game was moved without this player.
};

struct AddressRequest {
  std::string email{};
};

struct Enacted {
  Serial serial = 0;
  bool now = false;  ///< False where it was so already.
  std::optional<std::string> email{};
  Strings players{};
};

}  // namespace mwif::api
