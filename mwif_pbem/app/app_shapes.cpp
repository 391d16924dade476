#include "mwif_pbem/app/app_shapes.h"

#include "mwif_pbem/app/vassal_search.h"

namespace mwif::app {
namespace {

std::optional<rpc::Problem> problem_of(const std::optional<Error>& error) {
  return error ? std::optional(rpc::problems_of({*error}).front()) : std::nullopt;
}

}  // namespace

void shape(rpc::Writer& out, const GameNamed& named) { out("game", named.game); }

void shape(rpc::Writer& out, const FolderNamed& named) { out("folder", named.folder); }

void shape(rpc::Writer& out, const FolderListing& listing) {
  out("folder", listing.folder);
  out("parent", listing.folder.parent_path());
  out("is_game", listing.is_game);
  out("folders", listing.folders);
  out("files", listing.files);
}

void shape(rpc::Writer& out, const StoredText& text) {
  rpc::shape(out, Prose());
  out.merge(text.json);
}

void shape(rpc::Writer& out, const Alert& alert) {
  out.is("Alert");
  out("grave", alert.grave, "Something signed was false or damaged.");
  out("message", StoredText{alert.message});
  out("hint", StoredText{alert.hint});
}

void shape(rpc::Writer& out, const Preferences& preferences) {
  out.is("Preferences");
  out("vassal", preferences.vassal);
  out.or_null("vassal_found", find_vassal().string(), "What is used while that is empty.");
  out("saves", preferences.saves);
  out("notify", preferences.notify);
  out("backed_up", preferences.backed_up);
}

void shape(rpc::Writer& out, const Card& card) {
  const KnownGame& game = card.game;
  out.is("Card");
  out("id", game.id());
  out("folder", game.folder);
  out.or_null("home", game.home);
  out.or_null("twin", game.twin.empty() ? "" : KnownGame{game.twin}.id(),
              "In practice: the other side's id.");
  out("status", card.status);
  out("problem", problem_of(card.problem), "Why it has none.");
  out("trouble", problem_of(card.trouble), "What kept the last fetch from its work.");
  out("alerts", game.alerts);
  out("unread", std::max<std::int64_t>(card.messages - game.messages_read, 0));
  out("revision", card.revision, "It rises whenever the game may have changed.");
}

void shape(rpc::Writer& out, const DeskView& view) {
  out.is("Desk");
  out("version", view.version);
  out("player", view.player, "Null before the first start.");
  out("problem", problem_of(view.problem), "Why player.ini cannot be read.");
  out("preferences", view.preferences);
  out("cards", view.cards);
}

void shape(rpc::Writer& out, const NewSave& save) {
  out.is("NewSave");
  out("file", save.file);
  out("changed", save.changed, "In milliseconds since 1970.");
}

void shape(rpc::Writer& out, const NewSaves& saves) {
  out("folder", saves.folder);
  out("files", saves.files);
}

}  // namespace mwif::app
