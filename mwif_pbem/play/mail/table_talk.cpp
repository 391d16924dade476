#include "mwif_pbem/play/mail/table_talk.h"

#include "common/base/error.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/draft_files.h"
#include "mwif_pbem/post/out/message_mail.h"

namespace mwif {
namespace {

/// A seat may have been taken or handed on. But a server that is dead or lies is the very thing to
/// talk about. Returns why the roster could be out of date.
std::optional<Error> learn_roster(Session& session) {
  try {
    session.refresh();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.is_of_storage()) {
      throw;
    }
    return error;
  }
}

void check_may_speak(const Folder& folder) {
  if (folder.is_retired()) {
    changes::check_may_request(folder);
  }
  if (journal::first_own(folder) == 0) {
    try_later("fetch-first", "you have yet to take your seat", prose("Run {}.", Act::fetch));
  }
  if (folder.me().is_spectator()) {
    refuse("spectator", "you only watch this game, and spectators send no messages");
  }
}

Seats teammates_of(const Folder& folder) {
  if (folder.now().phase().auction) {
    refuse("no-readers", "there are no sides until the bids are in");
  }
  Seats team = outbox::table_of(folder);
  const Seats side = folder.now().audience(folder.seat(), Audience::side);
  std::erase_if(team, [&](Seat seat) { return !contains(side, seat); });
  if (team.empty()) {
    refuse("no-readers",
           side.size() > 1 ? "no teammate of yours has joined yet" : "you have no teammate",
           prose("Without {} it goes to all players.", Act::with_to));
  }
  return team;
}

Seat reader_named(const Folder& folder, const std::string& typed) {
  const Seat seat = seat_named(folder, typed);
  const Member& member = folder.state().member(seat);
  if (seat == folder.seat()) {
    refuse("no-readers", "you cannot send a message to yourself");
  }
  if (!member.keys || member.removed != 0) {
    refuse("no-readers",
           member.name + (member.keys ? " is no longer in the game"
                                      : " has not joined, and so has no key to encrypt it to"));
  }
  return seat;
}

void address_message(const Folder& folder, const Strings& typed, PlayerMessage& message) {
  const std::string only = typed.size() == 1 ? lower(trim(typed.front())) : "";
  if (typed.empty() || only == name_of(Readers::all)) {
    message.to = outbox::table_of(folder);
    if (message.to.empty()) {
      refuse("no-readers", "no other player has joined yet");
    }
    return;
  }
  const bool side =
      only == name_of(Readers::side) ||
      (!only.empty() && fold(only) == fold(folder.now().table().side_of(folder.seat())));
  message.readers = side ? Readers::side : Readers::named;
  message.to = side ? teammates_of(folder) : Seats();
  for (const std::string& name : side ? Strings() : typed) {
    if (const Seat seat = reader_named(folder, name); !contains(message.to, seat)) {
      message.to.push_back(seat);
    }
  }
}

}  // namespace

ShownMessage say(Session& session, const SayWish& wish) {
  Folder& folder = session.folder();
  if (!is_utf8(wish.text)) {
    refuse("bad-text", "the message is not UTF-8 text");
  }
  PlayerMessage message{
      .nonce = random_secret(),
      .time = now(),
      .text = std::string(trim(replace_all(replace_all(wish.text, "\r\n", "\n"), "\t", " ")))};
  std::map<Digest, Bytes> files;
  Items items;
  for (const Path& path : wish.attach) {
    FileToAttach file = FileToAttach::read(path, folder.identity());
    items.push_back(file.item);
    check_size(items);
    files[message.files.emplace_back(file.item.file.value()).hash] = std::move(file.content);
  }
  const std::optional<Error> unheard = learn_roster(session);
  check_may_speak(folder);
  try {
    address_message(folder, wish.to, message);
  } catch (const Error& error) {
    // They may well have joined since this folder last heard.
    const bool stale =
        unheard && error.code() == "no-readers" && folder.state().status == Status::awaiting;
    throw Error(stale ? *unheard : error);
  }
  outbox::write_message(folder, message, std::move(files), session.news());
  if (message.readers != Readers::named && folder.state().status == Status::awaiting) {
    session.news().tell("not-joined", "Those who have yet to join do not get it.");
  }
  if (!folder.now().has_semantics(2)) {
    session.news().tell("upgrade-needed",
                        "A player who still has mwif-pbem 0.1.0 must upgrade to read it.");
  }
  ShownMessage said = messages::newest(folder);
  session.tidy();
  return said;
}

}  // namespace mwif
