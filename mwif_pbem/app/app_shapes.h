#pragma once

// The results of the app's own methods. Only its page reads them, so they can change with it.

#include "mwif_pbem/app/desk.h"
#include "mwif_pbem/app/saves.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::app {

struct GameNamed {
  std::string game;
};

struct FolderNamed {
  Path folder;
};

struct FolderListing {
  Path folder;
  bool is_game = false;
  Strings folders;
  Strings files;
};

/// A `Prose` that is JSON already.
struct StoredText {
  Json json = Json::object();
};

void shape(rpc::Writer& out, const GameNamed& named);
void shape(rpc::Writer& out, const FolderNamed& named);
void shape(rpc::Writer& out, const FolderListing& listing);
void shape(rpc::Writer& out, const StoredText& text);
void shape(rpc::Writer& out, const Alert& alert);
void shape(rpc::Writer& out, const Preferences& preferences);
void shape(rpc::Writer& out, const Card& card);
void shape(rpc::Writer& out, const DeskView& view);
void shape(rpc::Writer& out, const NewSave& save);
void shape(rpc::Writer& out, const NewSaves& saves);

}  // namespace mwif::app
