#pragma once

// Start here. The app is these parts, which `Site` puts before its page, along with the player's
// API.

#include "mwif_pbem/app/postman.h"
#include "mwif_pbem/app/saves.h"
#include "mwif_pbem/app/transfers.h"
#include "mwif_pbem/rpc/methods.h"

namespace mwif::app {

struct App {
  explicit App(Places given) : places(std::move(given)) {}

  Places places;
  AppFile file{places.own / "app.json"};
  Desk desk{places, file};
  Practice practice{places, file, desk};
  Postman postman{file, desk, practice};
  SaveWatch saves;
  Transfers transfers{places.own / "transfers"};
};

/// The player's methods, and the app's own. With no app they can only be described.
[[nodiscard]] std::vector<rpc::Topic> topics_of(App* app);

}  // namespace mwif::app
