#include "emwif_daemon/admin/people.h"

#include <fmt/core.h>

#include <set>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/system.h"
#include "emwif_daemon/http/network.h"
#include "emwif_daemon/store/addresses.h"
#include "emwif_daemon/store/bans.h"

namespace mwif::server {
namespace {

constexpr std::size_t shortest_id = 8;

const char* usual_width(const std::string& address) {
  return contains(address, '.') ? "/32" : "/64";
}

std::size_t delete_emails_to(const Path& outbox, const std::string& tag) {
  std::size_t count = 0;
  for (const Path& file : list_folder(outbox)) {
    // The tag is in each email's unsubscribe link.
    if (file.extension() == ".eml" && has_text(read_file(file, limits::email_bytes), tag)) {
      count += remove_file(file) ? 1U : 0U;
    }
  }
  return count;
}

}  // namespace

BanTarget ban_target(const OpenServer& server, const std::string& typed) {
  const std::string text = lower(trim(typed));
  if (contains(text, '@')) {
    check_email_address(text);
    return {server.secrets.address_tag(text), text};
  }
  const std::size_t tag_size = server.secrets.client_tag("").size();
  if (text.starts_with("client-") && text.size() == tag_size) {
    return {text, text};
  }
  if (Network::parse(text)) {
    // One customer has a whole /64.
    const std::string range = text + (contains(text, '/') ? "" : usual_width(text));
    return {range, range};
  }
  std::set<std::string> games;
  for (const GameRow& game : server.store.games()) {
    games.insert(game.id.text());
  }
  // A deleted game's ban stays.
  for (const auto& [target, shown] : bans::all(server.store.database())) {
    games.insert(shown.starts_with("game ") ? target : "");
  }
  std::erase_if(games, [&](const std::string& game) {
    return text.size() < shortest_id || !game.starts_with(text);
  });
  if (games.size() != 1) {
    refuse(
        "bad-target",
        in_quotes(typed) + " is not a game of this server, an email address, a client or a network",
        "Give a game's id as `emwif games` shows it, a client-... from the log, or an address such "
        "as 192.0.2.0/24.");
  }
  return {*games.begin(), "game " + GameId::parse(*games.begin()).digest.brief(), true};
}

Forgotten forget_address(OpenServer& server, const Place& place, const Limits& limits,
                         const std::string& address, bool delete_games) {
  check_email_address(address);
  Store& store = server.store;
  const std::string tag = server.secrets.address_tag(address);
  addresses::set_wish(store.database(), tag, Wish::no);
  if (bans::has(store.database(), tag)) {
    bans::add(store.database(), tag, "a forgotten address");
  }
  Forgotten result;
  result.files = delete_emails_to(place.data / "outbox", tag);
  for (const GameRow& game : store.games()) {
    if (std::ranges::none_of(store.state(game.id).value().roster, [&](const Member& member) {
          return server.secrets.address_tag(member.email) == tag;
        })) {
      continue;
    }
    if (limits.is_under_way(game, now()) && !bans::has(store.database(), game.id.text())) {
      result.under_way.push_back(game.id);
    } else if (delete_games) {
      store.erase(game.id);
      result.deleted.push_back(game.id);
    } else {
      result.deletable.push_back(game.id);
    }
  }
  store.database().read([](SqlConnection& connection) { connection.scrub(); });
  return result;
}

}  // namespace mwif::server
