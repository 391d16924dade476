#include "mwif_pbem/app/practice.h"

#include <fmt/core.h>

#include "common/crypto/primitives.h"
#include "common/platform/text_file.h"

namespace mwif::app {
namespace {

constexpr int most_ports_tried = 5;

std::string practice_ini(const std::string& rules, const std::string& url) {
  if (rules != "wif" && rules != "skirmish") {
    refuse("no-rules", "practice is for wif or skirmish");
  }
  const bool wif = rules == "wif";
  return fmt::format(
      R"([game]
{}
delivery = server
[emwif]
url = {}
[player Anna]
email = anna@practice.invalid
{}
[player Boris]
email = boris@practice.invalid
{}
)",
      wif ? "name = World in Flames practice\nscenario = Global War\nturns = 2\npace = quick"
          : "name = Skirmish practice\nrules = skirmish",
      url, wif ? "side = Axis" : "", wif ? "side = Allies" : "");
}

Client sparring_client(const Path& home, const std::string& name) {
  Client client({.home = home});
  if (!client.profile().result) {
    client.init({name, lower(name) + "@practice.invalid"}).value();
  }
  return client;
}

}  // namespace

std::string Practice::serve() {
  const std::scoped_lock lock(mutex_);
  // A game's charter holds the port, so only the first start can choose one.
  const int kept = file_->read().practice_port;
  int port = kept;
  const Path log = folder_ / "server.log";
  for (int tries = 0; !server_ || !server_->is_running(); ++tries) {
    if (tries == (kept == 0 ? most_ports_tried : 1)) {
      try_later("no-practice", "the dice server for practice did not start",
                std::string(trim(read_text_file(log))));
    }
    port = kept == 0 ? random_port() : kept;
    make_folder(folder_, Access::owner_only);
    server_.emplace(
        Strings{programs::beside_this("emwif").string(), "serve", "--stop-with-input", "--data",
                (folder_ / "server").string(), "--listen", fmt::format("127.0.0.1:{}", port)},
        log);
  }
  file_->change([&](AppState& state) { state.practice_port = port; });
  return fmt::format("http://127.0.0.1:{}", port);
}

std::string Practice::begin(const std::string& rules) {
  const std::scoped_lock lock(mutex_);
  write_file(folder_ / "game.ini", practice_ini(rules, serve()));
  const std::string name = random_secret().brief();
  const Path anna = folder_ / "anna";
  const Path boris = folder_ / "boris";
  const api::Seated founded =
      sparring_client(anna, "Anna").new_game({folder_ / "game.ini", anna / name}).value();
  sparring_client(boris, "Boris")
      .join({.from = founded.invitations.at(0).code, .into = boris / name})
      .value();
  Client({.home = anna, .folder = anna / name}).fetch({}).value();
  desk_->add({(boris / name).string(), boris.string(), (anna / name).string()});
  return desk_->add({(anna / name).string(), anna.string(), (boris / name).string()});
}

void Practice::remove(const KnownGame& game) {
  file_->change([&](AppState& state) {
    std::erase_if(state.games, [&](const KnownGame& each) {
      return each.folder == game.folder || each.folder == game.twin;
    });
  });
  remove_tree(game.folder);
  remove_tree(game.twin);
}

}  // namespace mwif::app
