#include "common/base/unicode.h"
#include "common/platform/places.h"
#include "mwif_pbem/app/app.h"
#include "mwif_pbem/app/app_shapes.h"

namespace mwif::app {
namespace {

constexpr std::size_t most_names_listed = 500;

/// Each method takes a few of these.
struct Params {
  std::string game;
  std::string text;
  Path path;
  std::int64_t number = 0;
  std::optional<std::string> vassal;
  std::optional<std::string> saves;
  std::optional<bool> notify;
  std::optional<bool> backed_up;
};

using ParamReader = void (*)(rpc::Reader&, Params&);

void no_params(rpc::Reader& /*in*/, Params& /*params*/) {}
void read_game(rpc::Reader& in, Params& params) { in.needs("game", params.game); }
void read_path(rpc::Reader& in, Params& params) { in.needs("path", params.path); }

template <class Result>
rpc::Method own_method(App* app, const char* name, const char* about,
                       Result (*work)(App&, const Params&), ParamReader read) {
  using Shown = std::conditional_t<std::is_void_v<Result>, api::Nothing, Result>;
  const auto ready = [=](rpc::Reader& in) -> rpc::ReadyCall {
    Params params;
    read(in, params);
    return [=](Client& /*client*/, const rpc::Listener& /*listener*/) -> rpc::Answer {
      if constexpr (std::is_void_v<Result>) {
        work(*app, params);
        return {};
      } else {
        return {{}, rpc::json_of(work(*app, params), rpc::Dialect::rpc)};
      }
    };
  };
  return {name, "", about, ready, [](rpc::Writer& out) { shape(out, Shown{}); }};
}

DeskView view_desk(App& app, const Params& params) { return app.desk.view(params.text); }

void hurry_game(App& app, const Params& params) {
  app.postman.hurry(app.file.game(params.game).folder);
}

GameNamed add_game(App& app, const Params& params) {
  return {app.desk.add({.folder = params.path.string()})};
}

void remove_game(App& app, const Params& params) {
  if (const KnownGame game = app.file.game(params.game); !game.twin.empty()) {
    app.practice.remove(game);
    return;
  }
  app.file.change_game(params.game, [](KnownGame& game) { game.hidden = true; });
}

FolderNamed place_for(App& app, const Params& params) {
  constexpr std::size_t longest = 40;
  const std::string short_name = slug(valid_utf8(params.text.substr(0, longest)));
  const std::string name = short_name.empty() ? "game" : portable_name(short_name);
  Path folder = app.places.games / name;
  for (int number = 2; path_exists(folder); ++number) {
    folder = app.places.games / (name + "-" + std::to_string(number));
  }
  return {folder};
}

GameNamed practise(App& app, const Params& params) { return {app.practice.begin(params.text)}; }

void mark_read(App& app, const Params& params) {
  app.file.change_game(params.game, [&](KnownGame& game) { game.messages_read = params.number; });
}

void dismiss_alerts(App& app, const Params& params) {
  app.file.change_game(params.game, [&](KnownGame& game) {
    game.alerts.erase(
        game.alerts.begin(),
        game.alerts.begin() + std::clamp<std::int64_t>(params.number, 0, std::ssize(game.alerts)));
  });
}

NewSaves new_saves(App& app, const Params& params) {
  return app.saves.look(app.file.game(params.game), app.file.read());
}

void pass_save(App& app, const Params& params) {
  constexpr std::size_t most_remembered = 500;
  app.file.change([&](AppState& state) {
    Strings& used = state.used_saves;
    used.insert(used.begin(), NewSave{params.path, params.number}.mark());
    used.resize(std::min(used.size(), most_remembered));
  });
}

void set_preferences(App& app, const Params& params) {
  if (const std::string folder = params.saves.value_or(""); !folder.empty() && !is_folder(folder)) {
    refuse("file", folder + " is not a folder");
  }
  if (const std::string file = params.vassal.value_or("");
      !file.empty() && size_of_file(file) == 0) {
    refuse("file", "there is no program at " + file);
  }
  app.file.change([&](AppState& state) {
    Preferences& set = state.preferences;
    set = {params.vassal.value_or(set.vassal), params.saves.value_or(set.saves),
           params.notify.value_or(set.notify), params.backed_up.value_or(set.backed_up)};
  });
}

FolderListing browse(App& /*app*/, const Params& params) {
  const Path folder = params.path.empty() ? home_folder() : params.path;
  FolderListing listing{folder, path_exists(folder / "game.db"), {}, {}};
  for (const Path& entry : list_folder(folder)) {
    const std::string name = entry.filename().string();
    Strings& names = is_folder(entry) ? listing.folders : listing.files;
    if (!name.starts_with('.') && name == valid_utf8(name) && names.size() < most_names_listed) {
      names.push_back(name);
    }
  }
  return listing;
}

FolderNamed new_transfer(App& app, const Params& /*params*/) { return {app.transfers.open()}; }

void start_vassal(App& app, const Params& params) {
  open_in_vassal(app.file.read().preferences, params.path);
}

void show_folder(App& /*app*/, const Params& params) { show_folder_of(params.path); }

void quit(App& /*app*/, const Params& /*params*/) { programs::ask_to_stop(); }

}  // namespace

std::vector<rpc::Topic> topics_of(App* app) {
  using rpc::Reader;
  std::vector<rpc::Topic> all = rpc::topics();
  all.push_back(
      {"The app",
       {own_method(app, "desk", "Every game. With `version` it waits for a change.", view_desk,
                   [](Reader& in, Params& params) { in("version", params.text); }),
        own_method(app, "hurry", "Fetches that game next.", hurry_game, read_game),
        own_method(app, "add_game", "Lists a game's folder among the player's.", add_game,
                   read_path),
        own_method(app, "remove_game", "Takes it off that list. Only a practice game is deleted.",
                   remove_game, read_game),
        own_method(app, "place_for", "Where a new game can go.", place_for,
                   [](Reader& in, Params& params) { in.needs("name", params.text); }),
        own_method(app, "practise", "Starts a game of wif or skirmish with both sides here.",
                   practise, [](Reader& in, Params& params) { in.needs("rules", params.text); }),
        own_method(app, "mark_read", "So many of the others' messages have been read.", mark_read,
                   [](Reader& in, Params& params) {
                     read_game(in, params);
                     in.needs("count", params.number);
                   }),
        own_method(app, "dismiss_alerts", "Forgets the oldest of them.", dismiss_alerts,
                   [](Reader& in, Params& params) {
                     read_game(in, params);
                     in.needs("count", params.number);
                   }),
        own_method(app, "new_saves", "The files to offer for attaching.", new_saves, read_game),
        own_method(app, "pass_save", "Offers that version of the file no more.", pass_save,
                   [](Reader& in, Params& params) {
                     read_path(in, params);
                     in.needs("changed", params.number);
                   }),
        own_method(app, "set_preferences", "Changes those that are given.", set_preferences,
                   [](Reader& in, Params& params) {
                     in("vassal", params.vassal);
                     in("saves", params.saves);
                     in("notify", params.notify);
                     in("backed_up", params.backed_up);
                   }),
        own_method(app, "browse", "What is in a folder. By default, the user's.", browse,
                   [](Reader& in, Params& params) { in("path", params.path); }),
        own_method(app, "new_transfer", "A folder for uploads or downloads.", new_transfer,
                   no_params),
        own_method(app, "open_in_vassal", "Starts VASSAL on a log or save.", start_vassal,
                   read_path),
        own_method(app, "show_folder", "Opens a folder, or a file's.", show_folder, read_path),
        own_method(app, "quit", "Stops the app.", quit, no_params)}});
  return all;
}

}  // namespace mwif::app
